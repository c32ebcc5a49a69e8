# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: Sam and the troll
description: Frodo has moved, and holds one marker. The other is Sam's for the taking.
board: [14, 13]
turns: 1
priority: good
sides:
  good:
    models:
      - {name: frodo, profile: frodo, at: [5, 2], move_left: 0}
      - {name: sam, profile: hobbit_militia, at: [8.4, 10.9]}
  evil:
    models:
      - {name: troll, profile: cave_troll, at: [5, 7]}
goal: {kind: hold, markers: [[5, 2], [11.5, 10.5]], radius: 1}
