format: 1
name: Melee
description: Part of the champion's training. No task has a fight with no goal, or so many heroes.
board: [18, 18]
turns: 8
sides:
  good: {deploy: {rect: [0, 0, 18, 4]}}
  evil: {deploy: {rect: [0, 14, 18, 18]}}
generate:
  forces:
    - count: [1, 4]
      good: [minas_tirith_warrior, dwarf_warrior, wood_elf, hobbit_militia, rohan_rider, boromir]
      evil: [orc, uruk_hai, moria_goblin, orc, warg_rider, cave_troll]
  features:
    - {kind: wall, count: [0, 2], within: [3, 5, 15, 13], length: [4, 8], height: [0.7, 1.1]}
    - {kind: platform, count: [0, 1], within: [4, 7, 14, 11], length: [3.5, 4.5], width: [3.5, 4.5],
       height: [1, 2.2], ladders: [1, 2], climbable: 0.5}
    - {kind: wood, count: [0, 1], within: [2, 5, 16, 13], length: [3, 4.5]}
