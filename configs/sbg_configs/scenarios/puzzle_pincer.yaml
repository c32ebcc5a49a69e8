# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: Hammer and anvil
description: Evil leads, and its last model has charged the dwarf.
board: [12, 10]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
sides:
  good:
    models:
      - {name: dwarf, profile: dwarf_warrior, at: [7, 4.015748]}
      - {name: guard, profile: minas_tirith_warrior, at: [2.5, 3.5]}
  evil:
    models:
      - {name: orc, profile: orc, at: [7, 5], engaged: [dwarf]}
