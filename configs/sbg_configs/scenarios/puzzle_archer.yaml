# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The last arrow
description: Good wins only by shooting the orc, which the crag hides.
rules: 2018
board: [12, 18]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
terrain:
  - {kind: impassable, name: crag, rect: [4.5, 4, 7.5, 6]}
  - {kind: difficult, type: wood, circle: [4, 10, 1.5]}
sides:
  good:
    models:
      - {name: elf, profile: wood_elf, wargear: [elf_bow], at: [5.8, 2]}
  evil:
    models:
      - {name: orc, profile: orc, at: [6, 16]}
