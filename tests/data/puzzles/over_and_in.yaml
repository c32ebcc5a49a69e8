# Unless it is pinned, the orc takes the far marker and draws; the elf can neither reach that nor
# get in front. He must jump, so 5/6 + 1/6 x 1/2 = 11/12 is the most. He earns it by walking along
# the wall first, to land in the orc's zone and charge on a 2 or more (S3). A jump straight at the
# orc lands short of its zone, and needs a 6: 1/6 + 5/6 x 1/2 = 7/12.
format: 1
name: The orc beyond the wall
description: Sam has moved, and holds one marker. The orc is one move from the other.
rules: 2024
board: [14, 16]
turns: 1
priority: good
to_move: good
terrain:
  - {kind: obstacle, name: wall, rect: [0, 5, 14, 5.4], height: 0.9}
sides:
  good:
    models:
      - {name: elf, profile: wood_elf, at: [4.9, 4.2]}
      - {name: sam, profile: hobbit_militia, at: [1.5, 1.5], move_left: 0}
  evil:
    models:
      - {name: orc, profile: orc, at: [8.5, 7.4]}
goal: {kind: hold, markers: [[1.5, 1.5], [8.5, 13.5]], radius: 1}
