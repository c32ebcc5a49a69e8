# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: Wolves below
description: Good leads, and wins if Frodo lives through the turn.
board: [12, 10]
turns: 1
priority: good
score: {good: 1, evil: 0}
terrain:
  - {kind: obstacle, name: crag, rect: [0, 7.5, 12, 10], height: 2, climbable: true, ladders: [[7.5, 7.5]]}
sides:
  good:
    models:
      - {name: frodo, profile: frodo, at: [6, 6.2]}
  evil:
    models:
      - {name: warg1, profile: warg_rider, at: [2, 1.5]}
      - {name: warg2, profile: warg_rider, at: [10, 1.5]}
