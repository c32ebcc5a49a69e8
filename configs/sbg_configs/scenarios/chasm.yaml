# yaml-language-server: $schema=../scenario.schema.json
# Leaping (E4) and falling (G2). A model leaps twice its height, so the 2" gap is within reach of
# Boromir (`boromir leap 6 12`) but not of the dwarf or of Frodo, who must take the bridge.
format: 1
name: The chasm
description: Three companions cross a chasm, by a leap or by a bridge that goblins guard.
board: [24, 18]
turns: 6
priority: good
terrain:
  - {kind: pit, name: chasm, rect: [0, 8, 24, 10], depth: 4, climbable: true}
  # An obstacle of height 0 over a pit is a bridge (A2).
  - {kind: obstacle, name: bridge, rect: [15, 7.5, 17.5, 10.5], height: 0}
  - {kind: difficult, type: rock, name: rubble, circle: [10, 13, 1.5]}
sides:
  good:
    models:
      - {name: boromir, profile: boromir, at: [6, 6]}
      - {name: dwarf, profile: dwarf_warrior, at: [13, 5]}
      - {name: frodo, profile: frodo, at: [15, 4], worth: 3}
  evil:
    deploy: {rect: [12, 14, 24, 18]}
    models:
      - {name: goblin, profile: moria_goblin, count: 4}
goal: {kind: escape, exits: {good: north}}
