# Two markers win and one draws, so each is worth 1/2. A guard stays 7 times in 12, and cannot
# reach the other marker. The elf stays 5 times in 6, and can fill one empty post. If the guards
# test first he always knows which: (2 x 7/12 + (1 - 49/144) x 5/6) / 2 = 1483/1728.
# If he picks a post first, it is empty only 5 times in 12, for 109/144.
format: 1
name: Two posts
description: Good is Broken, and a point behind. Evil has moved, and a guard stands on each marker.
rules: 2024
board: [22, 12]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
broken: {good: true}
sides:
  good:
    models:
      - {name: elf, profile: wood_elf, at: [10, 6]}
      - {name: west, profile: minas_tirith_warrior, at: [4, 8]}
      - {name: east, profile: minas_tirith_warrior, at: [16, 8]}
  evil:
    models:
      - {name: orc, profile: orc, at: [21, 1]}
goal: {kind: hold, markers: [[4, 8], [16, 8]], radius: 1}
