# Nobody can reach the orc, so it must be shot, and the guard is in the way of both elves (Q3).
# If he steps aside and they stand still, each hits on a 3+ and wounds on a 5+, which is the most
# that a shot can do: 1 - (7/9)^2 = 32/81. An elf who moves needs a 4+, and range is no help.
format: 1
name: Two bows
description: Evil leads, and has moved. Good wins only by slaying the orc.
rules: 2018
board: [22, 12]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
sides:
  good:
    models:
      - {name: elf1, profile: wood_elf, wargear: [elf_bow], at: [3, 5.4]}
      - {name: elf2, profile: wood_elf, wargear: [elf_bow], at: [3, 6.6]}
      - {name: guard, profile: minas_tirith_warrior, at: [11, 6]}
  evil:
    models:
      - {name: orc, profile: orc, at: [19, 6]}
