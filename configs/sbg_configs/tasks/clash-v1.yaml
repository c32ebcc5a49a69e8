format: 1
name: Clash
description: Two battle lines under the 2018 rules, with captains, spears, banners, archers and a troll.
rules: 2018
board: [24, 24]
turns: 6
sides:
  good:
    models:
      - {name: captain, profile: minas_tirith_captain, leader: true, at: [12, 3]}
      - {name: shield1, profile: minas_tirith_warrior, at: [7.5, 3]}
      - {name: shield2, profile: minas_tirith_warrior, at: [9, 3]}
      - {name: shield3, profile: minas_tirith_warrior, at: [10.5, 3]}
      - {name: shield4, profile: minas_tirith_warrior, at: [13.5, 3]}
      - {name: shield5, profile: minas_tirith_warrior, at: [15, 3]}
      - {name: shield6, profile: minas_tirith_warrior, at: [16.5, 3]}
      - {name: spear1, profile: minas_tirith_spearman, at: [10.5, 2]}
      - {name: spear2, profile: minas_tirith_spearman, at: [13.5, 2]}
      - {name: banner, profile: minas_tirith_banner, at: [12, 2]}
      - {name: archer1, profile: minas_tirith_archer, at: [6, 3]}
      - {name: archer2, profile: minas_tirith_archer, at: [18, 3]}
  evil:
    models:
      - {name: chief, profile: orc_captain, leader: true, at: [12, 21]}
      - {name: troll, profile: cave_troll, at: [15.5, 21]}
      - {name: orc1, profile: orc, at: [9, 21]}
      - {name: orc2, profile: orc, at: [10.5, 21]}
      - {name: goad1, profile: orc_spearman, at: [10.5, 22]}
      - {name: goad2, profile: orc_spearman, at: [13.5, 22]}
      - {name: flag, profile: orc, wargear: [banner], at: [12, 22]}
      - {name: tracker1, profile: orc, wargear: [orc_bow], at: [6, 21]}
      - {name: tracker2, profile: orc, wargear: [orc_bow], at: [18, 21]}
goal: {kind: hold, radius: 2, scored: each_turn}
victory: {broken: [1, 3]}
generate:
  mirrored: true
  features:
    - {kind: clearing, central: true, marker: true, length: 2}
    - {kind: clearing, marker: true, within: [5, 10, 7, 14], length: 2}
    - {kind: wall, count: [1, 2], within: [3, 6, 21, 10], angle: [-25, 25], length: [3, 5], height: [0.7, 1]}
    - {kind: wood, within: [2, 4, 22, 12], length: [2.5, 4]}
hard:
  board: [30, 30]
  turns: 7
  sides:
    good:
      deploy: {rect: [3, 0, 27, 5]}
      models:
        - {name: boromir, profile: boromir, leader: true}
        - {name: banner, profile: minas_tirith_banner}
    evil:
      deploy: {rect: [3, 25, 27, 30]}
      models:
        - {name: chief, profile: orc_captain, leader: true}
        - {name: troll, profile: cave_troll}
  generate:
    mirrored: true
    forces:
      - count: [11, 14]
        good: [dwarf_warrior, minas_tirith_spearman, wood_elf, minas_tirith_archer, rohan_rider]
        evil: [uruk_hai, orc_spearman, uruk_hai, moria_goblin, warg_rider]
    features:
      - {kind: ruin, central: true, marker: true, length: [6, 8], width: [5, 6], height: [0.7, 1.1],
         openings: 2, opening: [2.2, 2.6]}
      - {kind: platform, marker: true, within: [4, 10, 7, 18], length: [4, 5], width: [4, 5],
         height: [1.5, 2.5], ladders: 2, climbable: 0.5}
      - {kind: rocks, count: [1, 2], within: [2, 6, 28, 15], length: [3, 4]}
