name: The two fords
description: Each side must leave by the other's edge, across a river that is shallow in two places.
rules: 2018
board: [24, 24]
turns: 6
terrain:
  - {kind: water, deep: true, rect: [0, 10.5, 4, 13.5]}
  - {kind: water, name: west ford, rect: [4, 10.5, 9, 13.5]}
  - {kind: water, deep: true, rect: [9, 10.5, 15, 13.5]}
  - {kind: water, name: east ford, rect: [15, 10.5, 20, 13.5]}
  - {kind: water, deep: true, rect: [20, 10.5, 24, 13.5]}
sides:
  good:
    deploy: {rect: [2, 0, 22, 4]}
    models: [{profile: minas_tirith_captain}, {profile: minas_tirith_warrior, count: 6}]
  evil:
    deploy: {rect: [2, 20, 22, 24]}
    models: [{profile: orc_captain}, {profile: orc, count: 6}]
goal: {kind: escape, exits: {good: north, evil: south}}
