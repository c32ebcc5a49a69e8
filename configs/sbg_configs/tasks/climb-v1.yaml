format: 1
name: Climb
description: "Reach the marker in time, up a tower or down from one: climb a face that has holds, or go round to a ladder."
board: [24, 24]
turns: 5
sides:
  good: {deploy: {rect: [7, 0.5, 17, 3]}}
goal: {kind: hold, radius: 1, scored: each_turn}
generate:
  spacing: 1.2
  forces:
    - good: [minas_tirith_warrior, wood_elf, orc, dwarf_warrior, moria_goblin]
  features:
    - {kind: wood, count: [0, 2], length: [2, 3.5]}
  one_of:
    - - {kind: platform, marker: true, within: [8, 10, 16, 13], length: [6, 8], width: [6, 8],
         height: [1.6, 4], climbable: 1}
    - - {kind: platform, marker: true, within: [8, 10, 16, 13], length: [6, 8], width: [6, 8],
         height: [1.6, 4], ladders: 1, climbable: 0.05}
    - - {kind: platform, marker: true, within: [8, 10, 16, 13], length: [6, 8], width: [6, 8],
         height: [1.6, 4], ladders: 2, climbable: 0.05}
    - - {kind: platform, start: good, within: [8, 6, 16, 7], length: [6, 8], width: [6, 8],
         height: [1.6, 4], ladders: 1, climbable: 0.05}
      - {kind: clearing, marker: true, within: [4, 17, 20, 20], length: 2}
    - - {kind: platform, start: good, within: [8, 6, 16, 7], length: [6, 8], width: [6, 8],
         height: [1.6, 4], ladders: 2, climbable: 0.05}
      - {kind: clearing, marker: true, within: [4, 17, 20, 20], length: 2}
hard:
  board: [32, 32]
  turns: 9
  generate:
    spacing: 2.5
    forces:
      - good: [uruk_hai, boromir, cave_troll]
    features:
      - {kind: platform, start: good, within: [8, 7, 24, 8], length: [7, 9], width: [7, 9],
         height: [3, 5], ladders: [1, 3], climbable: 0.25}
      - {kind: platform, marker: true, within: [8, 21, 24, 24], length: [7, 9], width: [7, 9],
         height: [3, 5], ladders: [1, 3], climbable: 0.25}
      - {kind: rocks, count: [1, 3], length: [3, 4]}
