# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The far side
description: Evil leads by a point, and has moved. One marker is near, and two are over the chasm.
board: [14, 11]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
terrain:
  - {kind: pit, name: chasm, rect: [0, 5, 14, 6.5], depth: 4}
sides:
  good:
    models:
      - {name: boromir, profile: boromir, at: [5.5, 2.5]}
  evil:
    models:
      - {name: orc, profile: orc, at: [1.5, 9.5]}
goal: {kind: hold, markers: [[3.5, 2], [7, 7.8], [8.6, 7.8]], radius: 1}
