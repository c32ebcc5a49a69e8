# yaml-language-server: $schema=../scenario.schema.json
# Difficult terrain (C2). Boromir has 2" of open ground ahead of him, and then each inch costs 2,
# so `boromir move 9 18` takes him only 4". Is it quicker to push through, or to go round?
format: 1
name: Boromir in the thicket
description: Boromir must reach the clearing beyond a thicket before the orcs hold it.
board: [18, 18]
turns: 4
priority: good
terrain:
  - kind: difficult
    type: wood
    name: thicket
    polygon: [[6.5, 4.5], [11.5, 4.5], [13, 7], [12, 10], [8, 10.5], [5.5, 8]]
  - {kind: impassable, name: great oak, circle: [3, 7, 1]}
sides:
  good:
    models:
      - {name: boromir, profile: boromir, at: [9, 2]}
  evil:
    models:
      - {profile: orc, at: [1, 17]}     # With no name, these become orc1 and orc2.
      - {profile: orc, at: [17, 17]}
goal: {kind: hold, markers: [[9, 13]], radius: 1.5, scored: at_end}
