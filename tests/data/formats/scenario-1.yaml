# Format 1, with every key outside `generate`. It must load for good: never edit it to suit the code.
format: 1
name: Format 1
description: A position in the middle of turn 2.
board: [24, 60.96cm]
turns: 6
turn: 2
priority: evil
to_move: good
over: false
fights: true
score: {good: 1, evil: 2}
profiles:
  scout: {move: 6, height: 1.2, base: 25.4mm, fight: 3, strength: 3, defence: 4, attacks: 1, wounds: 2,
          swim: -1, special: [woodland_creature]}
  lancer: {move: 10, height: 1.1, base: 40mm, fight: 3, strength: 3, defence: 5, attacks: 1, wounds: 1,
           cavalry: true}
terrain:
  - {kind: difficult, type: wood, circle: [5, 12, 3]}
  - {kind: obstacle, name: tower, rect: [10, 10, 14, 14], height: 3, climbable: true, ladders: [[12, 10]]}
  - {kind: obstacle, polygon: [[16, 8], [21, 9], [21, 9.4], [16, 8.4]], height: 0.9}
  - {kind: pit, rect: [17, 14, 22, 16], depth: 2}
  - {kind: impassable, rect: [1, 18, 3, 20]}
  - {kind: water, deep: true, rect: [0, 5, 8, 7]}
sides:
  good:
    deploy: {rect: [0, 0, 24, 3]}
    models:
      - {name: climber, profile: scout, at: [12, 9.5], z: 1.5, grip: [12, 10], wounds: 1, worth: 3}
      - {name: crawler, profile: scout, at: [5, 12], prone: true, move_left: 3,
         this_turn: {orders: 2, began_at: [5, 11.5, 0], crawled: 0.5, lay: true, stood: false,
                     entered: false, swam: false}}
      - {name: guard, profile: scout, at: [12, 18]}
      - {profile: scout, count: 2}
      - {name: rider, profile: lancer, arrives: {turn: 3, edge: south, roll: 4}}
      - {name: fallen, profile: scout, status: slain}
  evil:
    models:
      - {name: raider, profile: scout, at: [12, 19], engaged: [guard], this_turn: {charged: true}}
goal: {kind: hold, markers: [[12, 12]], radius: 3, scored: each_turn}
