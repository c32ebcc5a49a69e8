# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The last uruk
description: Evil leads by three points, and its last model has charged the elf.
board: [18, 10]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 3}
sides:
  good:
    models:
      - {name: elf, profile: wood_elf, at: [9, 6.015748]}
      - {name: guard1, profile: minas_tirith_warrior, at: [2.7, 4.1]}
      - {name: guard2, profile: minas_tirith_warrior, at: [15.3, 4.1]}
  evil:
    models:
      - {name: uruk, profile: uruk_hai, at: [9, 7], engaged: [elf]}
goal: {kind: hold, markers: [[2, 2], [16, 2]], radius: 1}
