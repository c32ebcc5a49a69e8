# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: With me
description: Evil has priority, and the warg can catch the messenger before he reaches the north edge.
rules: 2018
board: [16, 13]
turns: 1
priority: evil
sides:
  good:
    models:
      - {name: captain, profile: minas_tirith_captain, at: [6, 3], might: 1, worth: 0}
      - {name: messenger, profile: minas_tirith_warrior, at: [6, 8]}
  evil:
    models:
      - {name: warg, profile: warg_rider, at: [13, 9]}
goal: {kind: escape, exits: {good: north}}
