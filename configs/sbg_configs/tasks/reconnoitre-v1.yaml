format: 1
name: Reconnoitre
description: Both sides arrive as reinforcements, and race over a river for the far edge.
board: [30, 30]
turns: 9
profiles:
  captain: {move: 6, fight: 4, strength: 4, defence: 5, attacks: 2, wounds: 2, base: 25mm, height: 1.2}
  warrior: {move: 6, fight: 3, strength: 3, defence: 4, attacks: 1, wounds: 1, base: 25mm, height: 1.2}
  rider: {move: 10, fight: 3, strength: 3, defence: 5, attacks: 1, wounds: 1, base: 40mm, height: 1.1, cavalry: true}
sides:
  good:
    models:
      - {name: captain, profile: captain, worth: 7, arrives: {turn: 1, edge: south}}
      - {name: ranger, profile: warrior, count: 5, worth: 2, arrives: {turn: 1, edge: south, roll: 3}}
      - {name: rider, profile: rider, count: 2, worth: 5, arrives: {turn: 2, edge: south, roll: 4}}
  evil:
    models:
      - {name: chieftain, profile: captain, worth: 7, arrives: {turn: 1, edge: north}}
      - {name: orc, profile: warrior, count: 5, worth: 2, arrives: {turn: 1, edge: north, roll: 3}}
      - {name: warg, profile: rider, count: 2, worth: 5, arrives: {turn: 2, edge: north, roll: 4}}
goal: {kind: escape, exits: {good: north, evil: south}}
generate:
  mirrored: true
  spacing: 2
  features:
    - {kind: river, central: true, overhangs: true, angle: [-15, 15], length: 34, width: [1.5, 2.5],
       openings: 3, opening: [4, 5.5]}
    - {kind: wood, count: [1, 2], within: [2, 5, 28, 11], length: [3, 5]}
    - {kind: wall, count: [1, 2], within: [3, 5, 27, 11], angle: [-40, 40], length: [4, 8], height: [0.7, 1.1]}
    - {kind: crag, count: [0, 1], within: [2, 5, 28, 11], length: [3, 4], width: [2, 3]}
hard:
  board: [36, 36]
  turns: 11
  sides:
    good:
      models:
        - {name: captain, profile: captain, count: 2, worth: 7, arrives: {turn: 1, edge: south}}
        - {name: dwarf, profile: dwarf_warrior, count: 6, worth: 2, arrives: {turn: 1, edge: south, roll: 4}}
        - {name: rider, profile: rider, count: 4, worth: 5, arrives: {turn: 3, edge: south, roll: 3}}
    evil:
      models:
        - {name: chieftain, profile: captain, count: 2, worth: 7, arrives: {turn: 1, edge: north}}
        - {name: orc, profile: dwarf_warrior, count: 6, worth: 2, arrives: {turn: 1, edge: north, roll: 4}}
        - {name: warg, profile: rider, count: 4, worth: 5, arrives: {turn: 3, edge: north, roll: 3}}
  generate:
    mirrored: true
    spacing: 2
    features:
      - {kind: chasm, central: true, overhangs: true, angle: [-20, 20], length: 42, width: [1.5, 3.5],
         height: [2, 3], openings: 4, opening: [3, 4.5]}
      - {kind: ruin, within: [5, 7, 31, 12], length: [5, 7], width: [4.5, 5.5], openings: 2}
      - {kind: rocks, count: [1, 3], within: [2, 5, 34, 14], length: [3, 5]}
