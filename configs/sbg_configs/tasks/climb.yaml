format: 1
name: Climb
description: "Reach the marker in time, up a tower or down from one: climb the face, or go round to the ladder."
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
    - {kind: wood, count: [0, 2], length: [2, 3.5]}
  one_of:
    - - {kind: platform, marker: true, within: [8, 10, 16, 13], length: [6, 8], width: [6, 8],
         height: [1.6, 3], ladders: 1, climbable: 1}
    - - {kind: platform, start: good, within: [8, 6, 16, 7], length: [6, 8], width: [6, 8],
         height: [1.6, 3], ladders: 1, climbable: 1}
      - {kind: clearing, marker: true, within: [4, 18, 20, 21], length: 2}
