# Just beside the gate the guard holds the marker, and his zone closes the way (D2). The uruk
# cannot see him from where it starts, so it may not charge (H2): a sure win. In the gateway he is
# charged, and dies 21/36 x 1/3 of the time. Hidden further off, he lets it in to draw.
format: 1
name: The gate
description: The marker is just inside the gate, and an uruk is coming for it.
rules: classic
board: [12, 12]
turns: 1
priority: good
to_move: good
terrain:
  - {kind: impassable, name: west wall, rect: [0, 6, 5.35, 6.5]}
  - {kind: impassable, name: east wall, rect: [6.65, 6, 12, 6.5]}
sides:
  good:
    models:
      - {name: guard, profile: minas_tirith_warrior, at: [8, 1.5]}
  evil:
    models:
      - {name: uruk, profile: uruk_hai, at: [5.2, 9.3]}
goal: {kind: hold, markers: [[5.4, 3.9]], radius: 1.5}
