# yaml-language-server: $schema=../scenario.schema.json
# Barriers (K3). A guard within 1" of the wall defends it: `uruk1 charge guard1` stops at the wall,
# and each of the uruk's strikes must first roll a 4+. The gate and the far ends are undefended.
format: 1
name: The defended wall
description: Four guards hold a yard behind a chest-high wall against six Uruk-hai.
board: [24, 18]
turns: 5
priority: evil
terrain:
  # Lower than a man, but over half his height: it can be jumped, and seen over.
  - {kind: obstacle, name: west wall, rect: [0, 8, 14, 8.4], height: 0.9}
  - {kind: obstacle, name: east wall, rect: [16, 8, 24, 8.4], height: 0.9}
  - {kind: difficult, name: mud at the gate, rect: [14, 8, 16, 10]}
sides:
  good:
    models:
      - {name: guard1, profile: minas_tirith_warrior, at: [7, 7.4]}
      - {name: guard2, profile: minas_tirith_warrior, at: [10, 7.4]}
      - {name: guard3, profile: minas_tirith_warrior, at: [13, 7.4]}
      - {name: guard4, profile: minas_tirith_warrior, at: [15, 6.5]}
  evil:
    deploy: {rect: [4, 15, 20, 18]}
    models:
      - {name: uruk1, profile: uruk_hai, at: [7, 13]}
      - {name: uruk, profile: uruk_hai, count: 5}    # Placed at random, as uruk2 to uruk6.
goal: {kind: hold, markers: [[11, 4]], radius: 3, scored: at_end}
