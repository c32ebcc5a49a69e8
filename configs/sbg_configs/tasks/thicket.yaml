format: 1
name: Thicket
description: "Reach the marker in time: push through the thicket, or go round by the path."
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
    - {kind: thicket, overhangs: true, within: [12, 9, 12, 12], angle: [-10, 10], length: 28,
       width: [2, 6], openings: 1, opening: [1.6, 2.4]}
    - {kind: clearing, marker: true, within: [5, 17, 19, 21], length: 2}
    - {kind: wood, count: [0, 2], length: [2, 3.5]}
