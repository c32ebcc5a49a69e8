format: 1
name: Assault
description: Under the 2024 rules, orcs storm a wall by its ladders and its gate, and an eagle helps to hold it.
rules: 2024
board: [24, 24]
turns: 6
terrain:
  - {kind: obstacle, name: west wall, rect: [0, 8, 11.1, 11], height: 2, climbable: true,
     ladders: [[3, 11], [7.5, 11], [9, 8]]}
  - {kind: obstacle, name: east wall, rect: [12.9, 8, 24, 11], height: 2, climbable: true,
     ladders: [[16.5, 11], [21, 11], [15, 8]]}
  - {kind: doorway, name: gate, line: [[11.1, 10.5], [12.9, 10.5]]}
sides:
  good:
    deploy: {rect: [4, 0, 20, 5]}
    models:
      - {name: captain, profile: minas_tirith_captain, leader: true}
      - {name: eagle, profile: great_eagle}
      - {name: shield, profile: minas_tirith_warrior, count: 2}
      - {name: spear, profile: minas_tirith_spearman}
      - {name: archer, profile: minas_tirith_archer}
  evil:
    deploy: {rect: [2, 16, 22, 18]}
    models:
      - {name: chief, profile: orc_captain, leader: true}
      - {name: uruk, profile: uruk_hai, count: 8}
      - {name: goad, profile: orc_spearman, count: 3}
      - {name: tracker, profile: orc, wargear: [orc_bow], count: 2}
goal: {kind: hold, markers: [[5, 9.5], [12, 13], [19, 9.5]], radius: 2.5, scored: at_end}
victory: {broken: [1, 2]}
generate:
  spacing: 1.2
  features:
    - {kind: wall, count: [1, 2], within: [3, 13, 21, 15.5], angle: [-20, 20], length: [3, 5], height: [0.7, 1]}
    - {kind: wood, count: [1, 2], within: [2, 13, 22, 15], length: [2, 3]}
    - {kind: rocks, count: [0, 1], within: [2, 13, 22, 15], length: [2, 3]}
hard:
  turns: 7
  sides:
    good:
      deploy: {rect: [2, 0, 22, 5]}
      models:
        - {name: boromir, profile: boromir, leader: true}
        - {name: eagle, profile: great_eagle}
        - {name: banner, profile: minas_tirith_banner}
    evil:
      deploy: {rect: [1, 16, 23, 21]}
      models:
        - {name: chief, profile: orc_captain, leader: true}
        - {name: troll, profile: cave_troll, count: 2}
        - {name: goblin, profile: moria_goblin, count: 8}
  generate:
    spacing: 1.2
    forces:
      - {count: [4, 7], good: [dwarf_warrior, minas_tirith_archer, wood_elf], evil: [uruk_hai, orc_spearman, warg_rider]}
    features:
      - {kind: chasm, count: [1, 2], within: [3, 13, 21, 15], angle: [-10, 10], length: [4, 6], width: [1.2, 1.6], height: 2}
      - {kind: crag, count: [1, 2], within: [2, 13, 22, 15], length: [2, 3]}
