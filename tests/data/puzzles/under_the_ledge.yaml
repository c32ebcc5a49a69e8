# Both markers win and one draws. Only the guard has the Move to finish the climb, so
# 5/6 + 1/6 x 1/2 = 11/12 is the most. The elf must run through first. A guard who falls lies
# across the path, and the elf must then jump him, and roll a 6 to go on (E6): 61/72.
format: 1
name: The narrow path
description: Evil leads by a point, and has moved. One marker is on the ledge, and one past it.
rules: classic
board: [16, 10]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
terrain:
  - {kind: impassable, name: west cliff, rect: [0, 5.4, 6, 10]}
  - {kind: impassable, name: east cliff, rect: [8, 5.4, 16, 10]}
  - {kind: impassable, name: crag, rect: [6.2, 0, 8, 3.8]}
  - {kind: obstacle, name: ledge, rect: [6, 5.4, 8, 10], height: 1.5, climbable: true}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [4.9, 3.6]}
      - {name: elf, profile: wood_elf, at: [3.2, 4.8]}
  evil:
    models:
      - {name: orc, profile: orc, at: [15, 1]}
goal: {kind: hold, markers: [[7, 6.8], [10.2, 4.8]], radius: 1}
