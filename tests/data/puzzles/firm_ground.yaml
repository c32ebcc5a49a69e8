# Good must slay the orc. A rider who ends clear of the brambles has two dice, and knocks it down
# for four strikes at 5+ (K4): 143/216 x 65/81. Nothing adds to either. The straight charge ends in
# the brambles, with one die and one strike: 1/2 x 1/3.
format: 1
name: Behind the brambles
description: Evil leads, and has moved. Its last model stands behind a patch of brambles.
rules: classic
board: [16, 12]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
terrain:
  - {kind: difficult, name: brambles, rect: [7, 5.5, 9, 6.3]}
sides:
  good:
    models:
      - {name: rider, profile: rohan_rider, at: [8, 2]}
  evil:
    models:
      - {name: orc, profile: orc, at: [8, 7]}
