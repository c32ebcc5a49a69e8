format: 1
name: Capture
description: Part of the champion's training. No task scores only at the end, or has lopsided markers.
board: [28, 22]
turns: 5
sides:
  good: {deploy: {rect: [0, 0, 28, 3]}}
  evil: {deploy: {rect: [0, 19, 28, 22]}}
goal: {kind: hold, radius: 2.5, scored: at_end}
generate:
  forces:
    - count: [3, 7]
      good: [minas_tirith_warrior, minas_tirith_warrior, dwarf_warrior, wood_elf, rohan_rider, boromir]
      evil: [orc, uruk_hai, uruk_hai, moria_goblin, warg_rider, cave_troll]
  features:
    - {kind: clearing, marker: true, count: [1, 3], within: [3, 7, 25, 15], length: 2}
    - {kind: platform, marker: true, count: [0, 1], within: [5, 9, 23, 13], length: [4, 5], width: [4, 5],
       height: [0.8, 2.2], ladders: [1, 2], climbable: 0.5}
    - {kind: wall, count: [1, 3], within: [3, 5, 25, 17], length: [4, 8], height: [0.7, 1.1]}
    - {kind: wood, count: [0, 2], within: [2, 4, 26, 18], length: [3, 4.5]}
