format: 1
name: Jump
description: "Reach the marker in time: jump the wall if this model can, or go round by a gate."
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
    - - {kind: wall, overhangs: true, within: [14, 8, 14, 13], angle: [-12, 12], length: 30,
         height: [0.7, 0.9]}
    - - {kind: wall, overhangs: true, within: [14, 8, 14, 13], angle: [-12, 12], length: 30,
         height: [1, 1.5], openings: 1, opening: [1.6, 2.6]}
    - - {kind: wall, overhangs: true, within: [14, 8, 14, 13], angle: [-12, 12], length: 30,
         height: [1.5, 2.1], openings: 1, opening: [1.6, 2.6]}
    - - {kind: wall, overhangs: true, within: [14, 8, 14, 13], angle: [-12, 12], length: 30,
         height: [1.25, 1.5], openings: 2, opening: [1.6, 2.6]}
    - - {kind: wall, overhangs: true, within: [14, 8, 14, 13], angle: [-12, 12], length: 30,
         height: [1.5, 2.1], openings: 2, opening: [1.6, 2.6]}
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
      - {kind: wall, overhangs: true, within: [18, 8, 18, 10], angle: [-8, 8], length: 39,
         height: [0.7, 3], openings: [2, 3], opening: [2.2, 3]}
      - {kind: wall, overhangs: true, within: [18, 18, 18, 21], angle: [-8, 8], length: 39,
         height: [0.7, 3], openings: [2, 3], opening: [2.2, 3]}
      - {kind: clearing, marker: true, within: [6, 26, 30, 29], length: 2}
      - {kind: rocks, count: [1, 3], length: [3, 4]}
