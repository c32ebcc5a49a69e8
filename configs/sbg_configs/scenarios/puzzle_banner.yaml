# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The colours
description: The guard must win his fight to stay on the marker. The bearer can reach neither.
rules: 2018
board: [12, 16]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 0.5}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [6, 4.8]}
      - {name: bearer, profile: minas_tirith_banner, at: [6, 14.3]}
  evil:
    models:
      - {name: uruk, profile: uruk_hai, at: [6.984252, 4.8], engaged: [guard], this_turn: {charged: true}}
goal: {kind: hold, markers: [[6, 6]], radius: 1}
