# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The alley
description: Good is behind on points, and wins only by slaying the uruk. One base fills the alley.
rules: 2018
board: [10, 12]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 3}
terrain:
  - {kind: impassable, name: inn, rect: [0, 5, 4.35, 12]}
  - {kind: impassable, name: stable, rect: [5.65, 5, 10, 12]}
sides:
  good:
    models:
      - {name: spear, profile: minas_tirith_spearman, at: [3.7, 4.2]}
      - {name: guard, profile: minas_tirith_warrior, at: [5, 2.6]}
  evil:
    models:
      - {name: uruk, profile: uruk_hai, at: [5, 8]}
