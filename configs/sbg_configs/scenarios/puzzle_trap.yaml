# yaml-language-server: $schema=../scenario.schema.json
format: 1
name: Under the cliff
description: Evil leads, and has moved. Its last model has two Wounds.
board: [12, 10]
turns: 1
priority: evil
to_move: good
score: {good: 0, evil: 1}
profiles:
  uruk_captain:
    {move: 6, height: 1.2, base: 25mm, fight: 5, strength: 4, defence: 5, attacks: 2, wounds: 2}
terrain:
  - {kind: obstacle, name: cliff, rect: [0, 8, 12, 10], height: 4}
sides:
  good:
    models:
      - {name: boromir, profile: boromir, at: [3, 4]}
  evil:
    models:
      - {name: captain, profile: uruk_captain, at: [7, 7.5]}
