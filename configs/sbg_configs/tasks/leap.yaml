format: 1
name: Leap
description: "Reach the marker in time: leap the chasm, or go round by the bridge."
board: [36, 24]
turns: 4
sides:
  good:
    deploy: {rect: [13, 0.5, 23, 3]}
    models: [{name: scout, profile: minas_tirith_warrior}]
goal: {kind: hold, radius: 1, scored: each_turn}
generate:
  spacing: 1.2
  features:
    - {kind: chasm, overhangs: true, within: [18, 9, 18, 12], angle: [-8, 8], length: 39,
       width: [1.2, 2.2], height: [1.3, 3], openings: 1, opening: [1.4, 2]}
    - {kind: clearing, marker: true, within: [11, 17, 25, 21], length: 2}
    - {kind: wood, count: [0, 2], length: [2, 3.5]}
