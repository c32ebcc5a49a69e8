# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The last three
description: Good is Broken, and needs both guards to stay on their markers.
rules: 2018
board: [16, 14]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1.5}
sides:
  good:
    models:
      - {name: west, profile: minas_tirith_warrior, at: [2, 10]}
      - {name: east, profile: minas_tirith_warrior, at: [14, 10]}
      - {name: captain, profile: minas_tirith_captain, at: [8, 2.5]}
      - {name: fallen, profile: minas_tirith_warrior, count: 4, status: slain}
  evil:
    models:
      - {name: orc, profile: orc, at: [15, 1]}
goal: {kind: hold, markers: [[2, 10], [14, 10]], radius: 1}
