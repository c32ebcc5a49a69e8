format: 1
name: Jump
description: "Reach the marker in time: jump the wall, or go round by the gate."
board: [24, 24]
turns: 4
sides:
  good:
    deploy: {rect: [7, 0.5, 17, 3]}
    models: [{name: scout, profile: minas_tirith_warrior}]
goal: {kind: hold, radius: 1, scored: each_turn}
generate:
  spacing: 1.2
  features:
    - {kind: wall, overhangs: true, within: [12, 8, 12, 14], angle: [-12, 12], length: 28,
       height: [0.7, 1.2], openings: 1, opening: [1.3, 2]}
    - {kind: clearing, marker: true, within: [5, 18, 19, 22], length: 2}
    - {kind: wood, count: [0, 2], length: [2, 3.5]}
