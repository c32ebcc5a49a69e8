format: 1
name: Leap
description: "Reach the marker in time: leap the chasm, or go round by the bridge."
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
    - {kind: chasm, overhangs: true, within: [12, 8, 12, 13], angle: [-12, 12], length: 28,
       width: [1.2, 2.2], height: [2, 4], openings: 1, opening: [1.4, 2]}
    - {kind: clearing, marker: true, within: [5, 17, 19, 21], length: 2}
    - {kind: wood, count: [0, 2], length: [2, 3.5]}
