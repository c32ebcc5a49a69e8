# More of parts L to S: what the first file leaves out, and the places where we had to decide.

- name: L3 a leg stops where it would step out of shelter
  scenario: &old {rules: 2018, to_move: good}
  terrain: [{kind: impassable, rect: [7.5, 2, 7.7, 10]}]
  good: [{name: a, at: [7, 6]}]
  evil: [{name: e, at: [8.3, 10]}]
  script:
    - {play: a move 7 20, expect: {a: {y: 10}}}
    - {play: a move 7 20, illegal: true}
- name: L3 a low impassable piece does not stop a zone
  scenario: *old
  terrain: &rail [{kind: impassable, rect: [7.5, 2, 7.7, 20], height: 0.5}]
  good: [{name: a, at: [7, 6]}]
  evil: [{name: e, at: [8.6, 10]}]
  script:
    - {play: a move 7 20, expect: {a: {y: 8.8}}}
- name: S2 any impassable piece stops a zone
  scenario: &new {rules: 2024, to_move: good}
  terrain: *rail
  good: [{name: a, at: [7, 6]}]
  evil: [{name: e, at: [8.6, 10]}]
  script:
    - {play: a move 7 20, expect: {a: {y: 12}}}
- name: S2 a middling wall stops a zone, unless its owner defends it
  scenario: *new
  terrain: &fence [{kind: obstacle, rect: [7.5, 2, 7.7, 20], height: 1}]
  good: [{name: a, at: [7, 3]}, {name: b, at: [7, 12]}]
  evil: [{name: e, at: [8.6, 6]}, {name: f, at: [8.2, 16]}]
  script:
    - {play: a move 7 9, expect: {a: {y: 9}}}
    - {play: b move 7 20, expect: {b: {y: 14.4}}}
- name: L5 a rider that fails a jump may be thrown
  scenario: *old
  terrain: &wall [{kind: obstacle, rect: [7.5, 2, 8, 20], height: 1}]
  good: [{name: a, profile: horseman, at: [5, 6]}, {name: b, profile: horseman, at: [5, 10]}]
  script:
    - {play: a jump 20 6, dice: [1, 2, 6], expect: {a: {status: table, move_left: 0}}}
    - {play: b jump 20 10, dice: [1, 1, 5], expect: {b: {status: slain}}}
- name: S5 a rider that fails a jump always takes the hit, and nobody lies in water
  scenario: *new
  terrain: [{kind: obstacle, rect: [7.5, 2, 8, 20], height: 1}, {kind: water, rect: [2, 14, 6, 18]}]
  good: [{name: a, profile: horseman, at: [5, 6]}, {name: b, at: [4, 16]}]
  script:
    - {play: a jump 20 6, dice: [1, 5], expect: {a: {status: slain}}}
    - {play: b lie, illegal: true}
- name: L5 cavalry still cannot climb up
  scenario: *old
  terrain: [{kind: obstacle, rect: [7.5, 2, 14, 20], height: 2, ladders: [[7.5, 6]]}]
  good: [{name: a, profile: horseman, at: [5, 6]}]
  script:
    - {play: a climb 20 6, illegal: true}
- name: L6 a model that is ridden down into deep water tests at -1
  # Its first Swim test is for backing in.
  scenario: *old
  terrain: [{kind: water, deep: true, rect: [9.5, 2, 20, 20]}]
  good: [{name: a, profile: horseman, at: [5, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 1, 2, 2, 1, 6], expect: {e: {status: slain}, game: {to_move: evil}}}
- name: L7 a model that lies in shallow water may drown before its order
  scenario: *old
  terrain: [{kind: water, rect: [2, 2, 20, 20]}]
  good: [{name: a, at: [5, 6], prone: true}, {name: b, at: [5, 10], prone: true}]
  script:
    - {play: a stand, dice: [2], expect: {a: {prone: false, move_left: 3}}}
    - {play: b stand, dice: [1], expect: {b: {status: slain}}}
- name: L9 a wall is defended only by a model that touches it
  scenario: *old
  terrain: *wall
  good: [{name: a, at: [5, 6]}, {name: b, at: [5, 14]}]
  evil: [{name: e, at: [8.55, 7.2]}, {name: f, at: [8.7, 15.2]}]
  script:
    - {play: a jump 20 6, illegal: true}
    - {play: b jump 20 14, dice: [3], expect: {b: {x: 8.5}}}
- name: L9 an engaged defender keeps its zone
  scenario: *old
  terrain: *fence
  good: [{name: a, at: [5, 10]}, {name: b, at: [9.4, 6]}]
  evil: [{name: e, at: [8.2, 10]}]
  script:
    - {play: a charge e}
    - {play: b move 9.4 20, expect: {b: {y: 8.4}}}
- name: S4 an engaged defender has no zone, and is not charged across again
  scenario: *new
  terrain: *fence
  good: [{name: a, at: [5, 10]}, {name: b, at: [9.4, 6]}, {name: c, at: [5, 12.5]}]
  evil: [{name: e, at: [8.2, 10]}]
  script:
    - {play: a charge e}
    - {play: c charge e, illegal: true}
    - {play: b move 9.4 20, expect: {b: {y: 12}}}
- name: L9 an attacker that loses at a tall ledge falls its height
  scenario: *old
  terrain: &ledge [{kind: obstacle, rect: [7.5, 2, 14, 20], height: 2, climbable: true}]
  good: [{name: a, profile: hero, at: [6, 10]}]
  evil: [{name: e, at: [8, 10]}]
  script:
    - {play: a charge e, expect: {a: {x: 7, engaged: true}}}
    - {play: pass}
    - {play: pass, dice: [1, 6, 1, 5, 1, 6], expect: {a: {x: 7, prone: true, wounds: 5}, game: {to_move: evil}}}
- name: S4 a tall ledge cannot be charged
  scenario: *new
  terrain: *ledge
  good: [{name: a, at: [6, 10]}]
  evil: [{name: e, at: [8, 10]}]
  script:
    - {play: a charge e, illegal: true}
- name: L9 a supporter strikes across a barrier as its fighter does
  scenario: *old
  terrain: *wall
  good: [{name: a, at: [7, 10]}, {name: s, wargear: [spear], at: [6, 10]}]
  evil: [{name: e, profile: hero, at: [8.5, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 1, 3, 4, 5, 1, 6], expect: {e: {wounds: 5}, game: {to_move: evil}}}
- name: M1 an archer that has shot does not support
  scenario: *old
  good: [{name: a, at: [8, 10]}, {name: s, wargear: [spear, bow], at: [7, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}, {name: f, at: [7, 4]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [1, 6, 1, 5, 1, 6], expect: {e: {wounds: 5}, game: {to_move: evil}}}
- name: M3 a bearer fights at -1, and the other side's banner answers
  # a's 4 is a 3, which it rolls again for a 5; e then rolls again, for a 6.
  scenario: *old
  good: [{name: a, profile: hero, wargear: [banner], at: [5, 10]}]
  evil: [{name: e, at: [9, 10]}, {name: f, wargear: [banner], at: [12, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [4, 4, 6, 6, 5, 1, 6], expect: {a: {x: 7, wounds: 5}, game: {to_move: evil}}}
- name: S6 a banner serves through a supporter
  scenario: *new
  good: [{name: a, at: [8, 10]}, {name: s, wargear: [spear], at: [7, 10]}, {name: b, wargear: [banner], at: [3.2, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [1, 1, 3, 6, 5, 1, 1, 6], expect: {e: {wounds: 5}, game: {to_move: evil}}}
- name: N1 Might finishes off a hero, unless it is kept
  scenario: *old
  good: [{name: a, profile: captain, at: [5, 6]}, {name: b, profile: captain, at: [5, 14], keep_might: 1}]
  evil:
    - {name: e, profile: captain, at: [9, 6], wounds: 1, might: 0, fate: 0}
    - {name: f, profile: captain, at: [9, 14], wounds: 1, might: 0, fate: 0}
  script:
    - {play: a charge e}
    - {play: b charge f}
    - {play: pass}
    - {play: pass, dice: [6, 1, 3, 6, 1, 3], expect: {e: {status: slain}, a: {might: 0}, f: {wounds: 1}, b: {might: 2}}}
- name: N1 Might lifts the last roll for Fate
  scenario: *old
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: captain, at: [9, 10], wounds: 1}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 5, 2], expect: {e: {wounds: 1, fate: 0, might: 0}}}
- name: N7 a hero that goes alone has no followers
  scenario: {rules: 2018, priority: evil}
  good: [{name: h, profile: captain, at: [5, 10]}, {name: f, at: [5, 13]}]
  script:
    - {play: h heroic_move}
    - {play: h alone}
    - {play: f move 6 13, illegal: true}
    - {play: h move 11 10, expect: {game: {to_move: evil}}}
    - {play: pass}
    - {play: f move 5 19, expect: {f: {y: 19}}}
- name: N7 the followers of a hero that flees are as if never called
  scenario: {rules: 2018, priority: evil, broken: {good: true}}
  good: [{name: h, profile: captain, at: [5, 10], might: 1, will: 0}, {name: f, at: [5, 13]}]
  script:
    - {play: h heroic_move}
    - {play: h move 6 10, dice: [1, 1], expect: {h: {status: slain}, game: {to_move: evil}}}
    - {play: pass}
    - {play: f move 5 19, dice: [6, 6], expect: {f: {y: 19}}}
- name: N6 a march adds 5 inches for cavalry, and standing costs half of the longer Move
  scenario: {rules: 2018}
  good: [{name: h, profile: captain, at: [5, 10]}, {name: r, profile: horseman, at: [5, 13]}, {name: p, at: [5, 7], prone: true}]
  script:
    - {play: h heroic_march}
    - {play: h end, expect: {r: {move_left: 15}, p: {move_left: 9}}}
    - {play: p stand, expect: {p: {move_left: 4.5}}}
- name: O2 one test for Terror lasts the turn, and a jump is not undone
  scenario: *old
  terrain: *wall
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: wraith, at: [11, 10]}]
  script:
    - {play: a jump 20 10, dice: [6]}
    - {play: a charge e, dice: [1, 2], expect: {a: {x: 8.5, move_left: 0, engaged: false}}}
- name: P1 a flyer walks or flies, and not from a wood
  scenario: *old
  terrain: [{kind: difficult, type: wood, circle: [5, 16, 1]}]
  good: [{name: a, profile: bird, at: [4, 4]}, {name: b, profile: bird, at: [5, 16]}, {name: c, profile: bird, at: [4, 10], prone: true}]
  script:
    - {play: a move 5 4}
    - {play: a fly 10 4, illegal: true}
    - {play: b fly 12 16, illegal: true}
    - {play: c stand}
    - {play: c fly 10.1 10, illegal: true}
    - {play: c fly 10 10, expect: {c: {x: 10, move_left: 0}}}
- name: P2 a flight leaves by the exit
  scenario: {rules: 2018, goal: {kind: escape, exits: {good: east}}}
  good: [{name: a, profile: bird, at: [12, 10]}]
  script:
    - {play: a fly 23.5 10, expect: {a: {status: escaped}}}
- name: P3 a flying charge lands at the nearest place that has room
  scenario: *old
  good: [{name: a, profile: bird, at: [3, 10]}, {name: b, at: [10.6, 10.2]}]
  evil: [{name: e, at: [13, 10]}]
  script:
    - {play: a charge e, expect: {a: {x: 11.7257, y: 9.2087, engaged: true}}}
- name: P4 an eagle knocks a weaker model down
  scenario: *old
  good: [{name: a, profile: great_eagle, at: [3, 10]}]
  evil: [{name: e, profile: hero, at: [12, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [1, 1, 6, 1, 4, 4, 4, 1, 1, 4, 1, 6], expect: {e: {prone: true, wounds: 2}, game: {to_move: evil}}}
- name: Q4 a shot that fails its roll hits the enemy in the way
  # e cannot be wounded, so f is the target.
  scenario: {rules: 2018, to_move: good, profiles: {man: &man {move: 6, height: 1.2, base: 1, fight: 3, strength: 3, defence: 5, attacks: 1, wounds: 1}, tank: {<<: *man, defence: 10}}}
  good: [{name: a, wargear: [orc_bow], at: [3, 10]}]
  evil: [{name: e, profile: tank, at: [7, 10]}, {name: f, at: [10, 10]}]
  script:
    - {play: pass}
    - {play: pass, dice: [6, 3, 6, 1], expect: {f: {status: table}, game: {to_move: good}}}
    - {play: pass}
    - {play: pass, dice: [6, 4, 6, 6, 1], expect: {f: {status: slain}, game: {to_move: good}}}
- name: S7 the profiles of 2024
  # With Fight 4 now, the warrior wins a level duel against the orc.
  scenario: *new
  good: [{name: a, profile: minas_tirith_warrior, at: [5, 10]}, {name: b, profile: great_eagle, at: [5, 16]}]
  evil: [{name: e, profile: orc, at: [9, 10]}]
  script:
    - {play: a charge e, expect: {b: {move_left: 4}}}
    - {play: pass}
    - {play: pass, dice: [3, 3, 5], expect: {e: {status: slain}}}
