format: 1
name: Leap
description: "Reach the marker in time: leap the chasm if this model can, or go round by a bridge."
board: [28, 24]
turns: 5
sides:
  good: {deploy: {rect: [6, 0.5, 22, 3]}}
goal: {kind: hold, radius: 1, scored: each_turn}
generate:
  spacing: 1.2
  forces:
    - good: [minas_tirith_warrior, wood_elf, orc, dwarf_warrior, moria_goblin]
  features:
    - {kind: clearing, marker: true, within: [5, 17, 23, 21], length: 2}
    - {kind: wood, count: [0, 2], length: [2, 3.5]}
  one_of:
    - - {kind: chasm, overhangs: true, within: [14, 9, 14, 12], angle: [-8, 8], length: 30,
         width: [1.2, 1.7], height: [1.3, 3]}
    - - {kind: chasm, overhangs: true, within: [14, 9, 14, 12], angle: [-8, 8], length: 30,
         width: [1.9, 3], height: [1.3, 3], openings: 1, opening: [1.8, 2.8]}
    - - {kind: chasm, overhangs: true, within: [14, 9, 14, 12], angle: [-8, 8], length: 30,
         width: [3, 4], height: [1.3, 3], openings: 1, opening: [1.8, 2.8]}
    - - {kind: chasm, overhangs: true, within: [14, 9, 14, 12], angle: [-8, 8], length: 30,
         width: [2.3, 3], height: [1.3, 3], openings: 2, opening: [1.8, 2.8]}
    - - {kind: chasm, overhangs: true, within: [14, 9, 14, 12], angle: [-8, 8], length: 30,
         width: [3, 4], height: [1.3, 3], openings: 2, opening: [1.8, 2.8]}
hard:
  board: [36, 32]
  turns: 7
  sides:
    good: {deploy: {rect: [8, 0.5, 28, 3.5]}}
  generate:
    spacing: 1.2
    forces:
      - good: [uruk_hai, boromir, rohan_rider, cave_troll]
    features:
      - {kind: chasm, overhangs: true, within: [18, 8, 18, 10], angle: [-5, 5], length: 39,
         width: [1.2, 4], height: [2.5, 4], openings: [2, 3], opening: [2.3, 3]}
      - {kind: chasm, overhangs: true, within: [18, 19, 18, 21], angle: [-5, 5], length: 39,
         width: [1.2, 4], height: [2.5, 4], openings: [2, 3], opening: [2.3, 3]}
      - {kind: clearing, marker: true, within: [6, 27, 30, 30], length: 2}
      - {kind: rocks, count: [1, 3], length: [3, 4]}
