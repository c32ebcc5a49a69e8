# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: The long way round
description: Two turns are left to reach the marker. The orc is too far off to matter.
board: [24, 10]
turns: 2
priority: good
terrain:
  - {kind: water, name: river, rect: [0, 4, 24, 5.5], deep: true}
  - {kind: obstacle, name: bridge, rect: [7, 3.8, 9, 5.7], height: 0}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [3, 3]}
  evil:
    models:
      - {name: orc, profile: orc, at: [23, 1]}
goal: {kind: hold, markers: [[3, 7.5]], radius: 1, scored: at_end}
