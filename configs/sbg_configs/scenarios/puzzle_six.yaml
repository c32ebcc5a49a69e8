# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The messenger
description: The messenger is worth two points, and is one move from the north edge.
board: [14, 13]
turns: 1
priority: good
terrain:
  - {kind: obstacle, name: wall, rect: [0, 5, 14, 5.4], height: 0.9}
sides:
  good:
    models:
      - {name: boromir, profile: boromir, at: [6, 3.5]}
  evil:
    models:
      - {name: messenger, profile: orc, at: [7, 9.8], worth: 2}
      - {name: straggler, profile: orc, at: [10, 2]}
goal: {kind: escape, exits: {evil: north}}
