# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The wall across the lane
description: The guard holds the marker. A captain of the Uruk-hai is coming down the lane.
board: [10, 12]
turns: 1
priority: good
profiles:
  uruk_captain:
    {move: 6, height: 1.2, base: 25mm, fight: 5, strength: 4, defence: 5, attacks: 2, wounds: 2}
terrain:
  - {kind: impassable, name: inn, rect: [0, 4, 3.25, 9]}
  - {kind: impassable, name: stable, rect: [6.75, 4, 10, 9]}
  - {kind: obstacle, name: wall, rect: [3.25, 6, 6.75, 6.5], height: 0.9}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [4.2, 2.8]}
  evil:
    models:
      - {name: captain, profile: uruk_captain, at: [5, 10]}
goal: {kind: hold, markers: [[5, 4.2]], radius: 1.8}
