name: The crossroads
description: Horse and foot meet on a long table, between two farms and a pond.
board: [40, 26]
turns: 7
terrain:
  - {kind: impassable, name: west farm, rect: [8, 9, 12, 14], height: 3}
  - {kind: impassable, name: east farm, rect: [28, 12, 32, 17], height: 3}
  - {kind: obstacle, name: west hedge, rect: [12, 9, 17, 9.4], height: 0.8}
  - {kind: obstacle, name: east hedge, rect: [23, 16.6, 28, 17], height: 0.8}
  - {kind: water, name: pond, circle: [20, 13, 2]}
  - {kind: difficult, type: wood, circle: [35, 7, 3]}
  - {kind: difficult, type: wood, circle: [5, 19, 3]}
sides:
  good:
    deploy: {rect: [6, 0, 34, 3.5]}
    models: [{profile: minas_tirith_warrior, count: 6}, {profile: rohan_rider, count: 3}]
  evil:
    deploy: {rect: [6, 22.5, 34, 26]}
    models: [{profile: orc, count: 7}, {profile: warg_rider, count: 3}]
goal: {kind: hold, markers: [[4, 13], [15, 13], [25, 13], [36, 13]], radius: 2}
