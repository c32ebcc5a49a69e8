# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The chief behind the line
description: Only the wounded chief's death wins the game, and a line of orcs stands before him.
rules: 2024
board: [12, 18]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1.5}
terrain:
  - {kind: difficult, type: wood, circle: [6, 10.4, 1.3]}
sides:
  good:
    models:
      - {name: eagle, profile: great_eagle, at: [6, 2]}
  evil:
    models:
      - {name: chief, profile: orc_captain, at: [6, 13], wounds: 1, might: 0, fate: 0, leader: true}
      - {name: orc1, profile: orc, at: [2, 7]}
      - {name: orc2, profile: orc, at: [6, 7]}
      - {name: orc3, profile: orc, at: [10, 7]}
