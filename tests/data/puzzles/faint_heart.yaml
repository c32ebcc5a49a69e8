# If the troll escapes, Evil wins. Neither model alone can bar its way, and both together only draw.
# Good wins if the guard pins it and the elf escapes, and draws if the elf pins it. So the guard
# tests first (7/12), while the elf can still charge in his place (5/6):
# 7/12 + 5/12 x 5/6 x 1/2 = 109/144. One attacker cannot slay it, and two do so under 2% of the time.
format: 1
name: Who dares
description: The troll is about to leave with two points. Only the elf can reach Good's edge.
rules: 2018
board: [14, 12]
turns: 1
priority: good
to_move: good
sides:
  good:
    models:
      - {name: elf, profile: wood_elf, at: [7, 4.2]}
      - {name: guard, profile: minas_tirith_warrior, at: [2, 8]}
  evil:
    models:
      - {name: troll, profile: cave_troll, at: [7, 10], worth: 2}
goal: {kind: escape, exits: {good: south, evil: north}}
