format: 1
name: Ruins
description: Ten against ten in a ruined town, with markers up towers, ladders and chasms.
board: [36, 36]
turns: 8
profiles:
  captain: {move: 6, fight: 4, strength: 4, defence: 5, attacks: 2, wounds: 2, base: 25mm, height: 1.2}
  warrior: {move: 6, fight: 3, strength: 3, defence: 4, attacks: 1, wounds: 1, base: 25mm, height: 1.2}
sides:
  good:
    deploy: {rect: [0, 0, 36, 4]}
    models:
      - {name: captain, profile: captain}
      - {name: ranger, profile: warrior, count: 9}
  evil:
    deploy: {rect: [0, 32, 36, 36]}
    models:
      - {name: chieftain, profile: captain}
      - {name: orc, profile: warrior, count: 9}
goal: {kind: hold, radius: 1.5, scored: each_turn}
generate:
  mirrored: true
  features:
    - {kind: platform, central: true, marker: true, length: [4.5, 5.5], width: [4.5, 5.5],
       height: [2.5, 4], ladders: 2, climbable: 0.5}
    - {kind: platform, marker: true, within: [4, 14, 8, 22], length: [4, 5], width: [4, 5],
       height: [1.6, 3], ladders: 2, climbable: 0.5}
    - {kind: ruin, marker: true, within: [8, 8, 28, 12], length: [5, 7], width: [4.5, 5.5],
       height: [0.7, 1.1], openings: [1, 2], opening: [1.3, 1.8]}
    - {kind: chasm, within: [4, 6, 32, 18], length: [8, 12], width: [1.2, 2], height: [2, 3],
       climbable: 0.5, openings: [0, 1]}
    - {kind: wall, count: [1, 2], within: [3, 5, 33, 18], length: [4, 7], height: [0.7, 1.1]}
    - {kind: rocks, within: [2, 5, 34, 18], length: [3, 5], width: [2.5, 4]}
    - {kind: wood, count: [0, 1], within: [2, 5, 34, 18], length: [3, 4.5]}
hard:
  board: [42, 42]
  turns: 9
  sides:
    good: {deploy: {rect: [0, 0, 42, 5]}}
    evil: {deploy: {rect: [0, 37, 42, 42]}}
  generate:
    mirrored: true
    forces:
      - {count: [2, 3], good: [captain], evil: [captain]}
      - {count: [11, 14], good: [warrior, dwarf_warrior, moria_goblin], evil: [warrior, dwarf_warrior, moria_goblin]}
    features:
      - {kind: ruin, central: true, marker: true, length: [7, 9], width: [6, 7], height: [0.7, 1.1],
         openings: 2, opening: [1.3, 1.8]}
      - {kind: platform, marker: true, count: 3, within: [4, 10, 38, 20], length: [4, 6], width: [4, 6],
         height: [2, 5], ladders: [1, 3], climbable: 0.3}
      - {kind: chasm, count: 2, within: [4, 7, 38, 21], length: [8, 12], width: [1.5, 3], height: [2, 4],
         openings: 1}
      - {kind: crag, count: [1, 2], within: [3, 7, 39, 21], length: [3, 5], width: [2.5, 4]}
