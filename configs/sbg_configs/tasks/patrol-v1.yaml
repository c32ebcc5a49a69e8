format: 1
name: Patrol
description: Skirmish, with three to ten models a side, of mixed profiles, drawn for each level.
board: [24, 24]
turns: 6
sides:
  good: {deploy: {rect: [0, 0, 24, 3]}}
  evil: {deploy: {rect: [0, 21, 24, 24]}}
goal: {kind: hold, radius: 1.5, scored: each_turn}
generate:
  mirrored: true
  forces:
    - count: [3, 10]
      good: [minas_tirith_warrior, minas_tirith_warrior, dwarf_warrior, wood_elf, hobbit_militia, rohan_rider]
      evil: [orc, orc, uruk_hai, moria_goblin, moria_goblin, warg_rider]
  features:
    - {kind: platform, central: true, marker: true, length: [4.5, 5.5], width: [4.5, 5.5],
       height: [1.5, 2.2], ladders: 2, climbable: 0.6}
    - {kind: wall, count: [1, 2], within: [3, 4, 21, 9], angle: [-35, 35], length: [5, 9], height: [0.7, 1.1]}
    - {kind: wood, within: [2, 4, 22, 20], length: [3, 4.5]}
  one_of:
    - - {kind: platform, marker: true, within: [3, 8, 6, 13], length: [3.5, 5], width: [3.5, 5], height: [0.7, 1.1]}
    - - {kind: clearing, marker: true, within: [3, 8, 6, 13], length: 2}
hard:
  board: [30, 30]
  turns: 7
  sides:
    good: {deploy: {rect: [0, 0, 30, 4]}}
    evil: {deploy: {rect: [0, 26, 30, 30]}}
  generate:
    mirrored: true
    forces:
      - {good: [boromir], evil: [cave_troll]}
      - {count: [10, 14], good: [dwarf_warrior, wood_elf, rohan_rider], evil: [uruk_hai, orc, warg_rider]}
    features:
      - {kind: ruin, central: true, marker: true, length: [6, 8], width: [5, 6], height: [0.7, 1.1],
         openings: 2, opening: [1.8, 2.4]}
      - {kind: platform, marker: true, within: [4, 10, 7, 18], length: [4, 5], width: [4, 5],
         height: [2, 3], ladders: 2, climbable: 0.5}
      - {kind: clearing, marker: true, within: [13, 7, 24, 10], length: 2}
      - {kind: chasm, within: [4, 6, 26, 14], length: [5, 8], width: [1.2, 2], height: [2, 3]}
      - {kind: rocks, count: [1, 2], within: [2, 5, 28, 15], length: [3, 4]}
