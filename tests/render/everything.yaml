format: 1
name: A bit of everything
board: [24, 24]
turns: 5
priority: good
terrain:
  - {kind: water, name: river, deep: true, rect: [0, 14, 6, 17]}
  - {kind: water, name: ford, rect: [6, 14, 9, 17]}
  - {kind: obstacle, name: bridge, rect: [2, 13.5, 4, 17.5], height: 0.2}
  - {kind: difficult, type: wood, circle: [4, 8, 2.6]}
  - {kind: difficult, type: rock, polygon: [[18, 3], [22, 4], [23, 7], [19, 6.5]]}
  - {kind: difficult, type: marsh, circle: [11, 20, 1.8]}
  - {kind: obstacle, name: tower, rect: [10, 10, 14, 14], height: 3, climbable: true, ladders: [[12, 14]]}
  - {kind: obstacle, name: terrace, rect: [14, 10, 17, 13], height: 1}
  - {kind: obstacle, name: wall, polygon: [[8, 5], [16, 6], [16, 6.4], [8, 5.4]], height: 0.9}
  - {kind: pit, name: chasm, rect: [16, 15, 25, 17], depth: 2, climbable: true}
  - {kind: impassable, name: crag, polygon: [[1, 20], [3, 19], [5, 21], [3, 23]]}
sides:
  good:
    deploy: {rect: [0, 0, 24, 3]}
    models:
      - {name: boromir, profile: boromir, at: [12, 8.5]}
      - {name: frodo, profile: frodo, at: [8, 9], prone: true, wounds: 1}
      - {name: jumper, profile: minas_tirith_warrior, at: [10, 3]}
      - {name: leaper, profile: wood_elf, at: [20, 13.5]}
      - {name: swimmer, profile: wood_elf, at: [1, 12]}
      - {name: rider, profile: rohan_rider, at: [21, 9]}
      - {name: dwarf, profile: dwarf_warrior, count: 2}
      - {name: late, profile: rohan_rider, arrives: {turn: 2, edge: south, roll: 3}}
  evil:
    deploy: {rect: [6, 21, 24, 24]}
    models:
      - {name: troll, profile: cave_troll, at: [14, 18]}
      - {name: goblin, profile: moria_goblin, at: [18.5, 11]}
      - {profile: orc, count: 5}
goal: {kind: hold, markers: [[12, 12], [7.5, 19], [21, 20]], radius: 1.5}
