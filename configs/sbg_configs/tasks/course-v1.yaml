format: 1
name: Course
description: "Get a hobbit, a man, a troll or a rider past a wall, a chasm and a tower, to the marker behind them."
board: [24, 32]
turns: 11
sides:
  good: {deploy: {rect: [6, 0.5, 18, 3]}}
goal: {kind: hold, radius: 1, scored: each_turn}
generate:
  spacing: 1.2
  forces:
    - good: [hobbit_militia, minas_tirith_warrior, cave_troll, rohan_rider]
  features:
    - {kind: wall, overhangs: true, within: [12, 6, 12, 7], angle: [-5, 5], length: 26, width: 1.2,
       height: [0.8, 1.8], climbable: 0.6, openings: [1, 2], opening: [2.3, 3]}
    - {kind: chasm, overhangs: true, within: [12, 13, 12, 14], angle: [-5, 5], length: 26,
       width: [1.2, 4], height: [2.5, 3.5], openings: [1, 2], opening: [2.3, 3]}
    - {kind: platform, overhangs: true, within: [10, 22, 14, 23], angle: [-10, 10], length: [10, 14],
       width: [3.5, 4.5], height: [2.3, 3], ladders: 2, climbable: 0.5}
    - {kind: clearing, marker: true, within: [9, 28, 15, 29], length: 1}
hard:
  board: [32, 44]
  turns: 12
  sides:
    good: {deploy: {rect: [8, 0.5, 24, 3]}}
  generate:
    spacing: 1.2
    forces:
      - good: [dwarf_warrior, moria_goblin, wood_elf, warg_rider]
    features:
      - {kind: chasm, overhangs: true, within: [16, 8, 16, 9], angle: [-5, 5], length: 34,
         width: [1.2, 4], height: [2.5, 3.5], openings: 2, opening: [2, 3]}
      - {kind: platform, overhangs: true, within: [13, 17, 19, 18], angle: [-10, 10], length: [12, 18],
         width: [3.5, 4.5], height: [2.3, 4], ladders: 2, climbable: 0.5}
      - {kind: river, overhangs: true, within: [16, 26, 16, 27], angle: [-5, 5], length: 34,
         width: [2, 3], openings: 2, opening: [2.5, 4]}
      - {kind: wall, overhangs: true, within: [16, 34, 16, 35], angle: [-5, 5], length: 34,
         height: [0.8, 1.8], openings: 2, opening: [2, 3]}
      - {kind: clearing, marker: true, within: [10, 39, 22, 41], length: 1}
