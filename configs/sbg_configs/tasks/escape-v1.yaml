format: 1
name: Escape
description: Hobbits and their guard slip past faster hunters, to leave by the north edge.
board: [30, 24]
turns: 9
sides:
  good:
    deploy: {rect: [6, 0, 24, 3]}
    models:
      - {name: boromir, profile: boromir, worth: 0}
      - {name: guard, profile: minas_tirith_warrior, count: 3, worth: 0}
      - {name: frodo, profile: frodo, worth: 3}
      - {name: hobbit, profile: hobbit_militia, count: 4}
  evil:
    deploy: {rect: [0, 21, 30, 24]}
    models:
      - {name: warg, profile: warg_rider, count: 2}
      - {name: uruk, profile: uruk_hai, count: 5}
goal: {kind: escape, exits: {good: north}}
generate:
  features:
    - {kind: ruin, within: [5, 7, 25, 17], length: [5, 7], width: [4.5, 5.5], height: [0.5, 0.7],
       openings: 2, opening: [1.2, 1.5]}
    - {kind: wood, count: [2, 3], within: [2, 5, 28, 19], length: [3.5, 6]}
    - {kind: wall, count: [1, 3], within: [3, 5, 27, 19], length: [4, 7], height: [0.5, 0.75]}
    - {kind: crag, count: [1, 2], within: [2, 5, 28, 19], length: [3, 5], width: [2, 3]}
hard:
  board: [36, 30]
  turns: 11
  sides:
    good:
      deploy: {rect: [6, 0, 30, 3]}
      models:
        - {name: boromir, profile: boromir, worth: 0}
        - {name: guard, profile: dwarf_warrior, count: 3, worth: 0}
        - {name: elf, profile: wood_elf, count: 3, worth: 0}
        - {name: frodo, profile: frodo, worth: 3}
        - {name: hobbit, profile: hobbit_militia, count: 6}
    evil:
      deploy: {rect: [0, 27, 36, 30]}
      models:
        - {name: troll, profile: cave_troll}
        - {name: goblin, profile: moria_goblin, count: 10}
  generate:
    features:
      - {kind: chasm, overhangs: true, within: [18, 12, 18, 16], angle: [-10, 10], length: 39,
         width: [1.2, 2.5], height: [1.5, 3], openings: 3, opening: [2.5, 4]}
      - {kind: rocks, count: [2, 4], within: [2, 5, 34, 25], length: [3.5, 6], width: [3, 4]}
      - {kind: platform, count: [1, 2], within: [4, 6, 32, 24], length: [4, 5], height: [1.5, 2.5], ladders: 2}
