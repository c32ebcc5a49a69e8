# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The sentry
description: Evil has moved. Only Frodo's escape counts, and an uruk stands in the pass.
board: [10, 8]
turns: 1
priority: evil
to_move: good
terrain:
  - {kind: impassable, name: west cliff, rect: [0, 5.5, 3.2, 8]}
  - {kind: impassable, name: east cliff, rect: [6.8, 5.5, 10, 8]}
sides:
  good:
    models:
      - {name: frodo, profile: frodo, at: [3.9, 4.3]}
      - {name: guard, profile: minas_tirith_warrior, at: [7.5, 1.5], worth: 0}
  evil:
    models:
      - {name: uruk, profile: uruk_hai, at: [5, 6.3]}
goal: {kind: escape, exits: {good: north}}
