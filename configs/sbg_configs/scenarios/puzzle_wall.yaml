# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The wall across the lane
description: A captain of the Uruk-hai is coming down the lane, to the marker behind the wall.
rules: classic  # Its answer rests on a place where these differ from the editions.
board: [10, 12]
turns: 1
priority: good
profiles:
  uruk_captain:
    {move: 6, height: 1.2, base: 25mm, fight: 5, strength: 4, defence: 5, attacks: 2, wounds: 2}
terrain:
  - {kind: impassable, name: inn, rect: [0, 4.5, 3.75, 10]}
  - {kind: impassable, name: stable, rect: [6.25, 4.5, 10, 10]}
  - {kind: obstacle, name: wall, rect: [3.75, 7, 6.25, 7.5], height: 0.9}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [4.4, 0.9]}
  evil:
    models:
      - {name: captain, profile: uruk_captain, at: [5, 11]}
goal: {kind: hold, markers: [[5, 5.2]], radius: 1.8}
