# Each orc that is not pinned escapes. With all three pinned Good wins 3 to 1, whatever the fights
# bring, since the lookout is out of reach. Sam can reach only orc3, so the guard must charge both
# of the others (K2). Pinning two draws, and pinning one loses.
format: 1
name: Three runaways
description: Evil leads by a point, and three orcs are one move from the edge. The lookout has moved.
rules: 2018
board: [16, 14]
turns: 1
priority: good
to_move: good
score: {good: 0, evil: 1}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [7, 5.8]}
      - {name: sam, profile: hobbit_militia, at: [11.5, 6.2]}
      - {name: lookout, profile: hobbit_militia, at: [1, 1], move_left: 0}
  evil:
    models:
      - {name: orc1, profile: orc, at: [4, 10]}
      - {name: orc2, profile: orc, at: [5.5, 10]}
      - {name: orc3, profile: orc, at: [11, 10]}
goal: {kind: escape, exits: {evil: north}}
