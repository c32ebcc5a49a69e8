# Either model wins by landing on the marker, and otherwise it is a draw. Each has one jump, so
# 5/6 + 1/6 x (5/6 + 1/6 x 1/2) = 71/72 is the most. The first must jump at one side of the lane:
# a failure in the middle leaves 0.81" on each hand, too little for the second, and scores 11/12.
format: 1
name: The wall in the lane
description: Evil has moved. The only marker is beyond a wall, and two models can reach it.
rules: classic
board: [12, 12]
turns: 1
priority: evil
to_move: good
terrain:
  - {kind: impassable, name: inn, rect: [0, 3, 4.7, 6]}
  - {kind: impassable, name: stable, rect: [7.3, 3, 12, 6]}
  - {kind: obstacle, name: wall, rect: [4.7, 5, 7.3, 5.4], height: 0.9}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [6, 2.6]}
      - {name: elf, profile: wood_elf, at: [6, 1.3]}
  evil:
    models:
      - {name: orc, profile: orc, at: [11, 11]}
goal: {kind: hold, markers: [[6, 6.9]], radius: 1.2}
