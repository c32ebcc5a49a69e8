# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: Between the ruins
description: Frodo has moved, and holds the marker. Two orcs are coming for it.
board: [14, 11]
turns: 1
priority: good
terrain:
  - {kind: impassable, name: ruin, rect: [0, 6, 7, 6.5]}
  - {kind: impassable, name: old wall, rect: [9, 6, 14, 6.5]}
sides:
  good:
    models:
      - {name: frodo, profile: frodo, at: [10.4, 2.1], move_left: 0}
      - {name: guard, profile: minas_tirith_warrior, at: [2.3, 4.4]}
  evil:
    models:
      - {name: orc1, profile: orc, at: [7.4, 7.9]}
      - {name: orc2, profile: orc, at: [8.6, 7.9]}
goal: {kind: hold, markers: [[9.7, 2.8]], radius: 1.2}
