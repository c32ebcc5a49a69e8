name: The quarry
description: One marker lies in a pit and two on its spoil heaps. Only the last turn scores.
board: [26, 26]
turns: 5
terrain:
  - {kind: pit, name: quarry, rect: [9, 10, 17, 16], depth: 2, climbable: true, ladders: [[11, 10], [15, 16]]}
  - {kind: obstacle, name: west heap, circle: [4, 13, 2.5], height: 0.8}
  - {kind: obstacle, name: east heap, circle: [22, 13, 2.5], height: 0.8}
  - {kind: difficult, type: rock, rect: [14, 6, 20, 9]}
  - {kind: difficult, type: rock, rect: [6, 17, 12, 20]}
sides:
  good:
    deploy: {rect: [3, 0, 23, 3]}
    models: [{profile: dwarf_warrior, count: 7}]
  evil:
    deploy: {rect: [3, 23, 23, 26]}
    models: [{profile: moria_goblin, count: 6}, {profile: cave_troll}]
goal: {kind: hold, markers: [[4, 13], [13, 13], [22, 13]], radius: 2, scored: at_end}
