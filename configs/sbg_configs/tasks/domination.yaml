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
