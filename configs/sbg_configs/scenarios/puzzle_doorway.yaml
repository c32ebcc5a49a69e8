# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: After you
description: Evil leads by a point, and has moved. Sam holds the marker in the doorway.
board: [12, 12]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
terrain:
  - {kind: impassable, name: west wall, rect: [0, 3.7, 5.3, 4.3]}
  - {kind: impassable, name: east wall, rect: [6.7, 3.7, 12, 4.3]}
sides:
  good:
    models:
      - {name: elf, profile: wood_elf, at: [6, 2.8]}
      - {name: sam, profile: hobbit_militia, at: [6, 4]}
  evil:
    models:
      - {name: orc, profile: orc, at: [11, 11]}
goal: {kind: hold, markers: [[6, 4.5], [6, 10.2]], radius: 1.2}
