# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The rider on the road
description: Good leads, and wins if Frodo lives through the turn. He cannot outrun a warg.
rules: classic  # Its answer rests on a place where these differ from the editions.
board: [10, 11]
turns: 1
priority: good
score: {good: 1, evil: 0}
terrain:
  - {kind: obstacle, name: log, rect: [4.5, 3, 7.5, 3.5], height: 0.5}
sides:
  good:
    models:
      - {name: frodo, profile: frodo, at: [4, 2]}
  evil:
    models:
      - {name: warg, profile: warg_rider, at: [5, 9.3]}
