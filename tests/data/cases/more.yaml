# Corners that core.yaml and beyond.yaml leave out. A man has Move 6, is 1.2" tall, and has a 1" base.

# --- Faults that the oracle found
- name: K3 a barrier charge stops at a base that overhangs the face
  terrain: [{kind: obstacle, rect: [8, 2, 14, 20], height: 0.5}]
  good: [{name: a, profile: hobbit, at: [5, 10]}]
  evil: [{name: e, at: [8.2, 10]}]
  script:
    - {play: a charge e, expect: {a: {x: 7.2, z: 0, engaged: true}}}
- name: K3 the far edge of a platform is not the near one
  terrain: [{kind: obstacle, rect: [7.5, 2, 10.5, 20], height: 1}]
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, at: [9.6, 10]}]
  script:
    - {play: a jump 20 10, dice: [6], expect: {a: {x: 8, z: 1}}}
    - {play: a charge e, expect: {a: {x: 8.6, engaged: true}}}
- name: K3 a wall at its back does not make a defender
  terrain: [{kind: obstacle, rect: [7.5, 2, 8, 20], height: 1}, {kind: obstacle, rect: [11, 2, 11.5, 20], height: 1}]
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, at: [10, 10]}]
  script:
    - {play: a jump 20 10, dice: [3], expect: {a: {x: 8.5}}}
- name: K3 a jump over a body, short of a defended wall, is not a jump over the wall
  terrain: [{kind: obstacle, rect: [7.6, 2, 7.8, 20], height: 1}]
  good: [{name: a, at: [3, 10]}, {name: p, at: [6, 10], prone: true}]
  evil: [{name: e, at: [8.3, 10]}]
  script:
    - {play: a jump 20 10, dice: [3], expect: {a: {x: 7.01}}}
- name: K3 a prone enemy does not open a defended wall
  terrain: [{kind: obstacle, rect: [7.5, 2, 7.7, 20], height: 0.7}]
  good: [{name: a, at: [4, 10]}]
  evil: [{name: p, profile: giant, at: [7.5, 10], prone: true}, {name: e, at: [9, 11.5]}]
  script:
    - {play: a jump 20 10, illegal: true}
- name: F2 a climber at the face is judged by its step across, not by its heading
  terrain: [{kind: obstacle, rect: [2, 2, 7.5, 20], height: 2, climbable: true}]
  good: [{name: a, at: [7, 10]}]
  evil: [{name: e, at: [6.9, 11.5]}]
  script:
    - {play: a climb 8 11, dice: [6], expect: {a: {x: 8, y: 10, z: 0, move_left: 2}}}
- name: F1 the tip of a pit is not climbed across
  terrain: [{kind: pit, polygon: [[8, 10], [14, 10.5], [14, 11.5]], depth: 2, climbable: true}]
  good: [{name: a, at: [7.9, 9]}, {name: b, at: [7.8, 11.5]}]
  script:
    - {play: a climb 8.1 11, illegal: true}
    - {play: b climb 8.1 9, illegal: true}
    - {play: a climb 8.05 10.1, illegal: true}

# --- B to F
- name: B3 the eighth order ends the move
  good: [{name: a, at: [5, 10]}]
  script:
    - {play: a move 5.1 10}
    - {play: a move 5.2 10}
    - {play: a move 5.3 10}
    - {play: a move 5.4 10}
    - {play: a jump 5.5 10, illegal: true}
    - {play: a move 5.5 10}
    - {play: a move 5.6 10}
    - {play: a move 5.7 10, expect: {a: {move_left: 5.3}}}
    - {play: a move 5.8 10, expect: {a: {x: 5.8, move_left: 0}}}
- name: D1 a walker stops short of stepping up into a zone
  terrain: [{kind: obstacle, rect: [7, 2, 20, 20], height: 0.5}, {kind: obstacle, rect: [4, 10.8, 10, 14], height: 1.5}]
  good: [{name: a, at: [3, 10]}]
  evil: [{name: e, at: [7, 11.5]}]
  script:
    - {play: a move 20 10, expect: {a: {x: 6.99, z: 0}}}
- name: E4 a gap too narrow to fall into
  terrain: [{kind: pit, rect: [7.5, 2, 8.3, 20], depth: 2}]
  good: [{name: a, profile: hero, at: [5, 10]}]
  script:
    - {play: a leap 20 10, dice: [1, 5], expect: {a: {x: 7, z: 0, prone: true, wounds: 5}}}
- name: E4 a leap does not land beyond a far side that is too thin
  terrain: [{kind: pit, rect: [7.5, 2, 8.5, 20], depth: 2}, {kind: pit, rect: [8.8, 2, 14, 20], depth: 2}]
  good: [{name: a, at: [7, 10]}]
  script:
    - {play: a leap 20 10, illegal: true}
- name: K5 a leap passes over deep water, and a failed one does not end in it
  terrain: [{kind: pit, rect: [7.5, 2, 9.5, 20], depth: 1}, {kind: water, deep: true, rect: [7.5, 2, 9.5, 20]}]
  good: [{name: a, at: [5, 10]}, {name: b, at: [5, 14]}]
  script:
    - {play: a leap 20 10, dice: [2], expect: {a: {x: 10}}}
    - {play: b leap 20 14, dice: [1], expect: {b: {x: 7, z: 0, prone: true}}}
- name: G1 cavalry stays upright after a fall
  terrain: [{kind: pit, rect: [7.5, 2, 9.5, 20], depth: 1}]
  good: [{name: a, profile: horseman, at: [5, 10]}]
  script:
    - {play: a leap 20 10, dice: [1], expect: {a: {x: 8.5, z: -1, prone: false, move_left: 0}}}

# --- I. Fights
- name: I1 a chain of four is two fights, even when the first pairing must be undone
  good: [{name: a, at: [5, 10]}, {name: b, at: [9, 14]}]
  evil: [{name: e, at: [9, 10.6]}, {name: f, at: [9, 9.4]}]
  script:
    - {play: a charge e f}
    - {play: b charge e, expect: {b: {x: 9, y: 11.6}}}
    - {play: pass}
    # a beats f and slays it; e beats b and misses.
    - {play: pass, dice: [6, 1, 6, 1, 6, 1, 6, 1], expect: {f: {status: slain}, e: {x: 9, y: 10.6, wounds: 1}, a: {x: 8.2}, b: {y: 12.6, wounds: 1}}}
- name: I2 equal dice and equal Fight go to a third die
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [2, 2, 3, 1, 6, 1], expect: {a: {x: 7}, e: {x: 9}}}
- name: I4 a prone winner stands up instead of striking
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, at: [9, 10], prone: true}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [1, 6, 6, 1], expect: {a: {x: 7, wounds: 1}, e: {prone: false}, game: {to_move: good}}}
- name: I3 a wall at its back traps a loser
  terrain: [{kind: obstacle, rect: [9.5, 2, 10, 20], height: 1}]
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 5, 5, 6, 1], expect: {e: {x: 9, wounds: 4}}}

# --- K
- name: K1 a friend in the way of the shorter side stops a charge round
  good: [{name: a, at: [8, 10]}, {name: b, at: [10, 11.5]}]
  evil: [{name: e, at: [10, 10]}]
  script:
    - {play: a charge e 12 10.5, illegal: true}
    - {play: a charge e 12 8, expect: {a: {x: 10.7071, y: 9.2929}}}
- name: K2 two that stand too far apart
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, at: [9, 11.01]}, {name: f, at: [9, 8.99]}]
  script:
    - {play: a charge e f, illegal: true}
- name: K3 a tall ledge is charged only by a model that could climb it
  terrain: [{kind: obstacle, rect: [7.5, 2, 14, 20], height: 2, climbable: true}]
  good: [{name: a, at: [4.9, 6]}, {name: b, at: [5, 14]}]
  evil: [{name: e, at: [8, 6]}, {name: f, at: [8, 14]}]
  script:
    - {play: a charge e, illegal: true}
    - {play: b charge f, expect: {b: {x: 7, z: 0, engaged: true}}}
- name: K4 a horseman in a thicket knocks nobody down
  terrain: [{kind: difficult, rect: [8, 2, 20, 20]}]
  good: [{name: a, profile: horseman, at: [4, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 5, 6, 1], expect: {e: {x: 10, prone: false, wounds: 5}, game: {to_move: good}}}
- name: K5 a model that starts its turn in deep water must swim
  terrain: [{kind: water, deep: true, rect: [2, 2, 20, 20]}]
  good: [{name: a, at: [5, 10]}, {name: b, profile: horseman, at: [5, 14]}]
  script:
    - {play: a move 6 10, illegal: true}
    - {play: a swim 6 10, dice: [2], expect: {a: {x: 6, move_left: 2}}}
    - {play: a move 20 10, expect: {a: {x: 8}}}
    - {play: b swim 20 14, dice: [1], expect: {b: {x: 10, status: table}}}
- name: K5 a bridge covers the water
  terrain: [{kind: water, deep: true, rect: [7, 2, 10, 20]}, {kind: obstacle, rect: [6, 9, 11, 11], height: 0}]
  good: [{name: a, at: [5, 10]}]
  script:
    - {play: a move 20 10, expect: {a: {x: 11}}}
- name: K6 a ranger rolls again only once
  terrain: [{kind: obstacle, rect: [7.5, 2, 8, 20], height: 1}]
  good: [{name: a, profile: ranger, at: [5, 10]}]
  script:
    - {play: a jump 20 10, dice: [1, 1, 6], expect: {a: {x: 7, move_left: 0}}}
