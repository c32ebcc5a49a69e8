# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: Two on one
description: A troll and an orc have charged Frodo, who has one foot on the marker.
board: [12, 11]
turns: 1
priority: evil
to_move: good
sides:
  good:
    models:
      - {name: frodo, profile: frodo, at: [6, 4]}
      - {name: sam, profile: hobbit_militia, at: [7.4, 8.8]}
  evil:
    models:
      - {name: troll, profile: cave_troll, at: [5.261811, 5.278581], engaged: [frodo]}
      - {name: orc, profile: orc, at: [6.753981, 4.632665], engaged: [frodo]}
goal: {kind: hold, markers: [[6, 2.55]], radius: 1}
