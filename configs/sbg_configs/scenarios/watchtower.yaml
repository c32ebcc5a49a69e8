# yaml-language-server: $schema=../scenario.schema.json
# A full game for two sides, with every kind of terrain. Copy it to start a scenario of your own.
format: 1
name: The old watchtower
description: Boromir's scouts and a band of orcs fight for a ruined tower and the ground beside it.
board: [24, 24]             # Inches. (0, 0) is the south-west corner.
turns: 6
profiles:                   # These are added to the built-in profiles.
  scout: {move: 6, height: 1.2, base: 25mm, fight: 3, strength: 3, defence: 4, attacks: 1, wounds: 1}
terrain:
  - {kind: obstacle, name: tower, rect: [10, 10, 14, 14], height: 3, climbable: true, ladders: [[12, 10], [12, 14]]}
  - {kind: difficult, type: wood, circle: [5, 12, 3]}
  - {kind: obstacle, name: wall, polygon: [[16, 8], [21, 9], [21, 9.4], [16, 8.4]], height: 0.9}
  - {kind: pit, name: ditch, rect: [17, 14, 22, 16], depth: 2, climbable: true}
  - {kind: impassable, name: crag, rect: [1, 18, 3, 20]}    # With no height, it blocks all sight.
  - {kind: water, deep: true, name: pool, rect: [0, 5, 8, 7]}
sides:
  good:
    deploy: {rect: [0, 0, 24, 3]}                           # For the models that have no `at`.
    models:
      - {name: boromir, profile: boromir, at: [12, 2]}
      - {profile: scout, count: 4}                          # scout1 to scout4.
      - {name: rider, profile: rohan_rider, arrives: {turn: 2, edge: south, roll: 4}}
  evil:
    deploy: {rect: [0, 21, 24, 24]}
    models:
      - {name: uruk, profile: uruk_hai, count: 2}
      - {profile: orc, count: 7}
goal:
  kind: hold
  markers: [[12, 12], [5, 12], [19, 12]]                    # The first is on top of the tower.
  radius: 1.5
  scored: each_turn
