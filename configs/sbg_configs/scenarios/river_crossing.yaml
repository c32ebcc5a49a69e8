# yaml-language-server: $schema=../scenario.schema.json
# Water (K5) and the cavalry charge (K4). The ford is open ground for a horse and difficult for a
# model on foot. Elsewhere the river must be swum (`rider1 swim 5 18`), at some risk of drowning.
format: 1
name: The river crossing
description: Riders of Rohan and warg riders contest a ford and its two banks.
board: [30, 24]
turns: 6
priority: good
terrain:
  # Terrain may hang over the edge of the board.
  - {kind: water, deep: true, name: upstream, polygon: [[-1, 9], [6, 10], [12, 10], [12, 14], [6, 14], [-1, 13]]}
  - {kind: water, name: ford, rect: [12, 10, 18, 14]}
  - {kind: water, deep: true, name: downstream, polygon: [[18, 10], [24, 10], [31, 11], [31, 15], [24, 14], [18, 14]]}
  - {kind: difficult, type: wood, name: willows, circle: [23, 7, 2]}
  - {kind: difficult, type: wood, name: alders, circle: [7, 17, 2]}
sides:
  good:
    deploy: {rect: [8, 0, 22, 4]}
    models:
      - {name: rider1, profile: rohan_rider, at: [5, 6]}
      - {name: rider, profile: rohan_rider, count: 4}
  evil:
    deploy: {rect: [8, 20, 22, 24]}
    models:
      - {name: warg, profile: warg_rider, count: 2}
      - {profile: orc, count: 5}
goal: {kind: hold, markers: [[15, 7], [15, 12], [15, 17]], radius: 2}
