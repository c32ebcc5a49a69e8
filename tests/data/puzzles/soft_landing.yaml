# Only the two far markers win, and they take a leap: 5/6. The third lies too deep to be held from
# the brink, but a leaper who falls beside it draws, if he survives one hit (2/3). Crossing between
# x = 7.4 and 8.2 serves both ends: 5/6 + 1/6 x 2/3 x 1/2 = 8/9. Straight ahead scores 5/6.
format: 1
name: The gully
description: Evil leads by a point, and has moved. Two markers lie over the gully, and one in it.
rules: classic
board: [16, 12]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
terrain:
  - {kind: pit, name: gully, rect: [0, 5, 16, 6.5], depth: 2}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [6.2, 2.8]}
  evil:
    models:
      - {name: orc, profile: orc, at: [15, 11]}
goal: {kind: hold, markers: [[6.4, 7.6], [7.6, 7.6], [9.3, 5.75]], radius: 1.5}
