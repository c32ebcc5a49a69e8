format: 1
name: Thicket
description: "Reach the marker in time: push through the thicket, or go round by a path."
board: [28, 24]
turns: 5
sides:
  good: {deploy: {rect: [5, 0.5, 23, 2.5]}}
goal: {kind: hold, radius: 1, scored: each_turn}
generate:
  spacing: 1.2
  forces:
    - good: [minas_tirith_warrior, minas_tirith_warrior, uruk_hai, orc, orc, boromir, wood_elf]
  features:
    - {kind: thicket, overhangs: true, within: [14, 11, 14, 11.5], angle: [-3, 3], length: 30,
       width: [12, 15], openings: 3, opening: [2, 2.8]}
    - {kind: clearing, marker: true, within: [5, 20.5, 23, 22], length: 1}
hard:
  board: [36, 32]
  turns: 7
  sides:
    good: {deploy: {rect: [8, 0.5, 28, 3]}}
  generate:
    spacing: 1.2
    forces:
      - good: [dwarf_warrior, moria_goblin, rohan_rider, cave_troll]
    features:
      - {kind: thicket, overhangs: true, within: [18, 9, 18, 10], angle: [-3, 3], length: 39,
         width: [6, 8], openings: 3, opening: [2.3, 3]}
      - {kind: thicket, overhangs: true, within: [18, 21, 18, 22], angle: [-3, 3], length: 39,
         width: [6, 8], openings: 3, opening: [2.3, 3]}
      - {kind: clearing, marker: true, within: [6, 28, 30, 30], length: 1}
