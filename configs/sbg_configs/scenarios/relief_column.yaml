# yaml-language-server: $schema=../scenario.schema.json
# Reinforcements (J1) and an exit (J2). The hobbits run for the north edge. Riders come to their
# aid from the west, and warg riders join the hunt from the east as soon as each rolls a 4+.
format: 1
name: The relief column
description: Hobbits flee north past a line of orcs while help and hunters arrive on the flanks.
board: [24, 24]
turns: 8
terrain:
  - {kind: difficult, type: wood, circle: [6, 11, 3]}
  - {kind: impassable, name: farmhouse, rect: [15, 9, 19, 12], height: 4}
  - {kind: obstacle, name: hedge, polygon: [[10, 15], [16, 16], [16, 16.4], [10, 15.4]], height: 0.7}
sides:
  good:
    deploy: {rect: [8, 1, 16, 4]}
    models:
      - {name: frodo, profile: frodo, worth: 4}      # Frodo alone outweighs the other hobbits.
      - {name: hobbit, profile: hobbit_militia, count: 3}
      # The escort scores nothing by leaving, and gives nothing away by staying.
      - {name: rider, profile: rohan_rider, count: 3, worth: 0, arrives: {turn: 2, edge: west}}
  evil:
    deploy: {rect: [2, 19, 22, 22]}
    models:
      - {profile: orc, count: 4}
      - {name: warg, profile: warg_rider, count: 2, arrives: {turn: 3, edge: east, roll: 4}}
goal: {kind: escape, exits: {good: north}}
