format: 1
name: Domination
description: Thirty against thirty for five markers, with cavalry and a troll.
board: [48, 48]
turns: 8
sides:
  good:
    deploy: {rect: [4, 2, 44, 9]}
    models:
      - {name: boromir, profile: boromir}
      - {name: rider, profile: rohan_rider, count: 6}
      - {name: warrior, profile: minas_tirith_warrior, count: 23}
  evil:
    deploy: {rect: [4, 39, 44, 46]}
    models:
      - {name: troll, profile: cave_troll}
      - {name: warg, profile: warg_rider, count: 5}
      - {name: uruk, profile: uruk_hai, count: 6}
      - {name: orc, profile: orc, count: 18}
goal: {kind: hold, radius: 3, scored: each_turn}
generate:
  mirrored: true
  spacing: 2.5
  features:
    - {kind: platform, central: true, marker: true, length: [7, 9], width: [7, 9], height: [0.7, 1.1]}
    - {kind: clearing, marker: true, within: [6, 20, 11, 28], length: 4}
    - {kind: ruin, marker: true, within: [14, 13, 19, 16], length: [7, 9], width: [6, 7],
       height: [0.7, 1.1], openings: 1, opening: [2.6, 3.4]}
    - {kind: wood, count: 2, within: [3, 11, 45, 24], length: [4, 7]}
    - {kind: wall, count: [1, 2], within: [3, 11, 45, 24], length: [5, 8], height: [0.7, 1.1]}
    - {kind: crag, count: [0, 1], within: [3, 11, 45, 24], length: [3, 5], width: [2.5, 4]}
hard:
  board: [60, 48]
  turns: 9
  sides:
    good: {deploy: {rect: [4, 2, 56, 9]}}
    evil: {deploy: {rect: [4, 39, 56, 46]}}
  generate:
    mirrored: true
    spacing: 2.5
    forces:
      - {count: [2, 3], good: [boromir], evil: [cave_troll]}
      - {count: [16, 22], good: [dwarf_warrior, wood_elf, rohan_rider], evil: [uruk_hai, moria_goblin, warg_rider]}
    features:
      - {kind: ruin, central: true, marker: true, length: [9, 11], width: [7, 9], openings: 2, opening: [2.6, 3.4]}
      - {kind: platform, marker: true, within: [6, 18, 13, 30], length: [7, 9], width: [7, 9],
         height: [1.5, 2.2], ladders: 4, climbable: 0.5}
      - {kind: clearing, marker: true, count: 2, within: [16, 12, 50, 17], length: 6}
      - {kind: rocks, count: [2, 3], within: [3, 11, 57, 24], length: [4, 7]}
      - {kind: chasm, within: [6, 12, 54, 24], length: [8, 12], width: [1.5, 3], height: [2.5, 3.5]}
