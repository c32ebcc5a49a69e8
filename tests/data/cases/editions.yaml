# Parts L to S: the editions.
# Where a step ends the turn, its last two dice are the next priority roll, so `to_move` checks how many were rolled.

- name: classic ignores the new keys
  scenario: {rules: classic}
  good: [{name: a, profile: captain, at: [5, 10]}, {name: s, wargear: [spear], at: [7, 11]}]
  evil: [{name: e, profile: wraith, at: [9, 10]}]
  script:
    - {play: a heroic_move, illegal: true}
    - {play: a charge e, dice: [1, 1], expect: {a: {x: 8, engaged: true}}}
    - {play: s move 7 10, expect: {s: {y: 10}}}
    - {play: pass}
    - {play: pass, dice: [6, 1, 1, 1, 6], expect: {e: {x: 10, wounds: 1}, game: {turn: 2, to_move: evil}}}

# --- L. Closer to the book
- name: L1 a charge through a slot between two steps of 15 degrees
  # The leg must graze the corner (6.9, 9.55): its heading is 1.51 degrees, and it ends 6.1 degrees round e.
  scenario: &old {rules: 2018}
  terrain: [{kind: impassable, rect: [6.9, 4, 7, 9.55]}, {kind: impassable, rect: [6.9, 10.58, 7, 16]}]
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, at: [10, 10]}]
  script:
    - {play: a charge e, expect: {a: {x: 9.0056, y: 10.1058, engaged: true}}}
- name: L2 a model that hides cannot see out
  scenario: *old
  terrain: [{kind: obstacle, rect: [6.2, 2, 6.5, 20], height: 0.58}]
  good: [{name: a, at: [5, 10], prone: true}]
  evil: [{name: e, profile: hobbit, at: [8.5, 10], prone: true}]
  script:
    - {play: a stand, expect: {a: {move_left: 3}}}
    - {play: a charge e, illegal: true}
    - next_turn
    - {play: a charge e, expect: {a: {x: 7.5, engaged: true}}}
- name: L3 a zone does not pass through a tall wall
  scenario: *old
  terrain: [{kind: obstacle, rect: [7.5, 2, 7.8, 20], height: 2}]
  good: [{name: a, at: [7, 6]}]
  evil: [{name: e, at: [8.3, 10]}]
  script:
    - {play: a move 7 20, expect: {a: {y: 12}}}
- name: L4 a short model climbs over a thin wall
  # 1.5 across and 2 for the height.
  scenario: *old
  terrain: [{kind: obstacle, rect: [7.5, 2, 8, 20], height: 1, climbable: true}]
  good: [{name: a, profile: hobbit, at: [7, 6]}, {name: b, profile: hobbit, at: [7, 10]}, {name: c, profile: hobbit, at: [6, 14]}]
  script:
    - {play: a climb 20 6, dice: [6], expect: {a: {x: 8.5, z: 0, move_left: 0.5}}}
    - {play: b climb 20 10, dice: [1], expect: {b: {x: 7, prone: true, move_left: 0}}}
    - {play: c climb 20 14, illegal: true}
- name: L5 cavalry rides off a cliff, and takes a hit
  scenario: *old
  terrain: [{kind: obstacle, rect: [2, 2, 10, 20], height: 2}]
  good: [{name: a, profile: horseman, at: [7, 6]}, {name: b, profile: horseman, at: [7, 10]}]
  script:
    - {play: a climb 20 6, dice: [4], expect: {a: {x: 10.75, z: 0, move_left: 7.75, prone: false, wounds: 1}}}
    - {play: b climb 20 10, dice: [5], expect: {b: {status: slain}}}
- name: L6 a monster wades freely, and a rider with a shield can drown
  scenario: *old
  terrain: [{kind: water, rect: [2, 2, 20, 9]}, {kind: water, deep: true, rect: [7.5, 12, 20, 20]}]
  good: [{name: a, profile: ogre, at: [5, 6]}, {name: b, profile: rohan_rider, at: [5, 16]}]
  script:
    - {play: a move 20 6, expect: {a: {x: 11}}}
    - {play: b swim 20 16, dice: [1], expect: {b: {status: slain}}}
- name: L7 a swimmer tests even if it stays
  scenario: *old
  terrain: [{kind: water, deep: true, rect: [7.5, 2, 20, 20]}]
  good: [{name: a, at: [10, 6]}, {name: b, at: [10, 10]}]
  script:
    - {play: pass, dice: [2, 1], expect: {a: {status: table}, b: {status: slain}, game: {to_move: evil}}}
- name: L8 backing away through a slot between two steps
  # The way grazes the corner (9.8, 9.6), on a heading of 7.42 degrees.
  scenario: *old
  terrain: [{kind: impassable, rect: [9.8, 6, 12, 9.6]}, {kind: impassable, rect: [9.8, 10.7, 12, 14]}]
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 5, 1, 6], expect: {e: {x: 9.9916, y: 10.1292, wounds: 5}, game: {to_move: evil}}}
- name: L8 a friend makes way, no further than it must
  # f is too close for e to slip past within 75 degrees.
  scenario: *old
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}, {name: f, at: [10.02, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 5, 1, 6], expect: {e: {x: 10, y: 10, wounds: 5}, f: {x: 11, y: 10}, game: {to_move: evil}}}
- name: L8 a prone loser backs away, and still counts as trapped
  scenario: *old
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10], prone: true}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 5, 5, 1, 6], expect: {e: {x: 10, wounds: 4, prone: true}, game: {to_move: evil}}}
- name: L8 a loser is driven over a cliff
  # One strike, then one hit for the fall.
  scenario: *old
  terrain: [{kind: obstacle, rect: [2, 2, 9.7, 20], height: 2}]
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 1, 5, 1, 6], expect: {e: {x: 10.2, z: 0, wounds: 5, prone: true}, game: {to_move: evil}}}
- name: L9 attackers fight a defender one at a time
  # a wins, fails its 4+ and backs away; b loses and is slain.
  scenario: *old
  terrain: &wall [{kind: obstacle, rect: [7.5, 2, 8, 20], height: 1}]
  good: [{name: a, at: [5, 8.6]}, {name: b, at: [5, 11.4]}]
  evil: [{name: e, profile: hero, at: [8.5, 10]}]
  script:
    - {play: a charge e, expect: {a: {x: 7, y: 9.4}}}
    - {play: b charge e, expect: {b: {x: 7, y: 10.6}}}
    - {play: pass}
    - play: pass
      dice: [6, 1, 3, 1, 6, 5, 1, 6]
      expect: {a: {x: 6.0715, y: 9.0286}, b: {status: slain}, e: {x: 8.5, wounds: 6}, game: {to_move: evil}}
- name: L9 a short attacker storms a wall that is tall for it
  scenario: *old
  terrain: *wall
  good: [{name: a, profile: hobbit, at: [5, 10]}]
  evil: [{name: e, at: [8.5, 10]}]
  script:
    - {play: a charge e, expect: {a: {x: 7, engaged: true}}}
    - {play: pass}
    - {play: pass, dice: [6, 1, 4, 5, 1, 6], expect: {a: {x: 8.5, y: 10}, e: {status: slain}, game: {to_move: evil}}}
- name: L10 a doorway is defended like a wall
  scenario: *old
  terrain:
    - {kind: impassable, rect: [8, 4, 9, 9.2]}
    - {kind: impassable, rect: [8, 10.8, 9, 16]}
    - {kind: doorway, line: [[8.5, 9.2], [8.5, 10.8]]}
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: hero, at: [8.5, 10]}]
  script:
    - {play: a charge e, expect: {a: {x: 7.5}}}
    - {play: pass}
    - {play: pass, dice: [6, 1, 3, 1, 6], expect: {a: {x: 6.5}, e: {x: 8.5, wounds: 6}, game: {to_move: evil}}}

# --- M. Spears, pikes and banners
- name: M2 a spear adds a die and a strike
  scenario: *old
  good: [{name: s, wargear: [spear], at: [4, 10]}, {name: a, at: [5, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: s move 20 10, expect: {s: {x: 7, engaged: false}}}
    - {play: pass}
    - {play: pass, dice: [1, 6, 5, 5, 5, 1, 6], expect: {e: {x: 10, wounds: 4}, s: {x: 7}, game: {to_move: evil}}}
- name: M1 pikes support two deep
  scenario: *old
  good: [{name: a, at: [8, 10]}, {name: p, wargear: [pike], at: [7, 10]}, {name: q, wargear: [pike], at: [6, 10]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [1, 1, 6, 5, 5, 5, 5, 1, 6], expect: {e: {x: 10, wounds: 3}, game: {to_move: evil}}}
- name: M3 a banner gives the side behind a second chance
  scenario: *old
  good: [{name: a, at: [5, 10]}, {name: b, wargear: [banner], at: [8, 6]}]
  evil: [{name: e, profile: hero, at: [9, 10]}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [2, 4, 5, 5, 1, 6], expect: {a: {x: 8}, e: {x: 10, wounds: 5}, game: {to_move: evil}}}

# --- N. Heroes
- name: N1 Might saves a jump, and a hero that strives buys a 6
  scenario: &moving {rules: 2018, to_move: good}
  terrain: *wall
  good: [{name: a, profile: captain, at: [5, 6]}, {name: b, profile: captain, at: [5, 10]}, {name: c, profile: captain, at: [5, 14]}]
  script:
    - {play: a jump 20 6, dice: [1], expect: {a: {x: 8.5, move_left: 0, might: 1}}}
    - {play: b strive, expect: {b: {move_left: 6, might: 2}}}
    - {play: b jump 20 10, dice: [4], expect: {b: {x: 8.5, move_left: 2.5, might: 0}}}
    - {play: c strive}
    - {play: c jump 20 14, dice: [3], expect: {c: {x: 8.5, move_left: 0, might: 2}}}
- name: N1 a hero outbids another in a duel
  # a lifts its 3 to 5; e would need two points to answer, and spends none.
  scenario: *moving
  good: [{name: a, profile: captain, at: [5, 10]}]
  evil: [{name: e, profile: captain, at: [9, 10], might: 1}]
  script:
    - {play: a charge e}
    - {play: pass}
    - play: pass
      dice: [3, 4, 4, 6, 1]
      expect: {a: {x: 8, might: 0}, e: {x: 10, wounds: 2, might: 1}, game: {phase: declare, to_move: evil}}
- name: N3 Fate cancels a wound
  scenario: *old
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, profile: captain, at: [9, 10], might: 0}]
  script:
    - {play: a charge e}
    - {play: pass}
    - {play: pass, dice: [6, 1, 5, 4, 1, 6], expect: {e: {wounds: 2, fate: 0}, game: {phase: move, to_move: evil}}}
- name: N5 a Heroic Move goes before the side with priority, with its followers
  scenario: {rules: 2018, priority: evil}
  good: [{name: h, profile: captain, at: [5, 10]}, {name: f, at: [5, 13]}, {name: g, at: [5, 19]}]
  evil: [{name: e, at: [10, 10]}]
  script:
    - {play: h charge e, illegal: true, expect: {game: {phase: declare, to_move: good}}}
    - {play: h heroic_move, expect: {h: {might: 1}, game: {phase: move, to_move: good}}}
    - {play: g move 6 19, illegal: true}
    - {play: h charge e, expect: {h: {x: 9, engaged: true}}}
    - {play: f move 5 17, illegal: true}
    - {play: f move 7 13, expect: {f: {x: 7, move_left: 4}}}
    - {play: pass, expect: {game: {to_move: evil}}}
    - {play: pass, expect: {game: {turn: 1, to_move: good}}}
    - {play: f move 8 13, illegal: true}
    - {play: g move 6 19, expect: {g: {x: 6}}}
- name: N5 the loser of the roll-off is charged, and its Might is lost
  scenario: *old
  good: [{name: h, profile: captain, at: [5, 10]}, {name: f, at: [3, 14]}]
  evil: [{name: e, profile: captain, at: [10, 10]}]
  script:
    - {play: h heroic_move, illegal: true}
    - {play: e heroic_move, expect: {game: {phase: declare, to_move: good}}}
    - {play: h heroic_move, dice: [3], expect: {game: {phase: move, to_move: evil}}}
    - {play: e charge h, expect: {e: {x: 6, might: 1}, h: {engaged: true, might: 1}, game: {to_move: good}}}
    - {play: f move 3 20, expect: {f: {y: 20}}}
- name: N6 a Heroic March adds 3 inches and forbids a charge
  scenario: *old
  good: [{name: h, profile: captain, at: [5, 10]}, {name: f, at: [5, 12]}, {name: g, at: [5, 19]}]
  evil: [{name: e, at: [14, 10]}]
  script:
    - {play: h heroic_march, expect: {h: {move_left: 9, might: 1}, f: {move_left: 6}, game: {phase: move, to_move: good}}}
    - {play: h charge e, illegal: true}
    - {play: h move 11 10, expect: {h: {move_left: 3}, f: {move_left: 9}, g: {move_left: 6}}}
    - {play: f move 5 17, illegal: true}
    - {play: f move 13 12, expect: {f: {x: 13, move_left: 1}, h: {move_left: 0}}}
    - {play: g move 6 19, illegal: true}
    - {play: pass, expect: {f: {move_left: 0}, game: {to_move: good}}}
    - {play: g move 6 19, expect: {g: {x: 6}}}

# --- O. Courage
- name: O2 Terror stops a model from moving at all
  scenario: *old
  good: [{name: a, at: [5, 10]}, {name: b, at: [10, 14]}]
  evil: [{name: e, profile: wraith, at: [10, 10]}]
  script:
    - {play: a move 6 10}
    - {play: a charge e, dice: [3, 3], expect: {a: {x: 5, move_left: 0, engaged: false}}}
    - {play: b charge e, dice: [3, 4], expect: {b: {y: 11, engaged: true}}}
- name: O1 Will is spent before Might, and neither in vain
  scenario: *moving
  good: [{name: a, profile: captain, at: [5, 10]}, {name: b, profile: captain, at: [10, 14]}]
  evil: [{name: e, profile: wraith, at: [10, 10]}]
  script:
    - {play: a charge e, dice: [2, 2], expect: {a: {engaged: true, will: 0, might: 1}}}
    - {play: b charge e, dice: [1, 1], expect: {b: {y: 14, engaged: false, will: 1, might: 2}}}
- name: O4 a hero steadies the Broken who are near it
  scenario: *moving
  spares: false
  good:
    - {name: h, profile: captain, at: [5, 10]}
    - {name: a, at: [5, 17]}
    - {name: b, at: [13, 10]}
    - {name: d1, at: [2, 2], status: slain}
    - {name: d2, at: [4, 2], status: slain}
    - {name: d3, at: [6, 2], status: slain}
    - {name: d4, at: [8, 2], status: slain}
  evil: [{name: e, at: [20, 20]}]
  script:
    - {play: h end, dice: [3, 3], expect: {h: {status: table, will: 1}, game: {broken: {good: true, evil: false}}}}
    - {play: a move 8 17, dice: [1, 1], expect: {a: {x: 8, status: table}}}
    - {play: b move 8 10, dice: [3, 3], expect: {b: {status: slain}, game: {to_move: evil}}}

# --- P. Fly
- name: P2 a flight passes over everything, and must land clear
  scenario: *old
  terrain: [{kind: impassable, rect: [7, 2, 8, 20]}, {kind: difficult, type: wood, circle: [14, 16, 1.5]}]
  good: [{name: a, profile: bird, at: [4, 10]}]
  evil: [{name: e, at: [11, 10]}]
  script:
    - {play: a fly 17 10, illegal: true}
    - {play: a fly 13 10, illegal: true}
    - {play: a fly 14 14, illegal: true}
    - {play: a fly 15 10, expect: {a: {x: 15, move_left: 0}}}
- name: P3 a flying charge passes over a screen
  scenario: *old
  good: [{name: a, profile: bird, at: [3, 10]}]
  evil: [{name: e, at: [9.8, 10]}, {name: f, at: [13, 10]}]
  script:
    - {play: a charge f, expect: {a: {x: 11.5, y: 10, engaged: true}, e: {engaged: false}, f: {engaged: true}}}

# --- Q. Shooting
- name: Q1 half a Move costs one to hit, and more costs the shot
  # a does not shoot, b misses on a 4, and c hits on a 5.
  scenario: *old
  good:
    - {name: a, wargear: [dwarf_bow], at: [3, 4]}
    - {name: b, wargear: [dwarf_bow], at: [3, 8]}
    - {name: c, wargear: [dwarf_bow], at: [3, 12]}
  evil: [{name: e, profile: hero, at: [15, 8]}]
  script:
    - {play: a move 6.5 4}
    - {play: b move 4 8}
    - {play: c move 6 12}
    - {play: pass}
    - {play: pass, dice: [4, 5, 5, 1, 6], expect: {e: {wounds: 5}, game: {to_move: evil}}}
- name: Q2 a wall is in the way of one model, and hides another that lies down
  scenario: *old
  terrain: [{kind: obstacle, rect: [11, 2, 11.5, 20], height: 0.9}]
  good: [{name: a, wargear: [dwarf_bow], at: [3, 10]}]
  evil: [{name: e, profile: hero, at: [12, 10], prone: true}, {name: f, profile: hero, at: [12, 13]}]
  script:
    - {play: pass}
    - {play: pass, dice: [4, 3, 1, 6], expect: {e: {wounds: 6}, f: {wounds: 6}, game: {to_move: evil}}}
    - {play: pass}
    - {play: pass, dice: [4, 4, 5, 1, 6], expect: {e: {wounds: 6}, f: {wounds: 5}, game: {to_move: evil}}}
- name: Q3 an archer does not shoot through a friend
  scenario: *old
  good: [{name: a, wargear: [dwarf_bow], at: [3, 10]}, {name: b, at: [7, 10]}]
  evil: [{name: e, profile: hero, at: [10, 10]}, {name: f, profile: hero, at: [10, 16]}]
  script:
    - {play: pass}
    - {play: pass, dice: [4, 5, 1, 6], expect: {e: {wounds: 6}, f: {wounds: 5}, game: {to_move: evil}}}

# --- R. Victory
- name: R1 a wounded leader and a slain model with a bounty
  scenario: {rules: 2018, turns: 1}
  good: [{name: a, at: [5, 10], leader: true}]
  evil: [{name: e, at: [9, 10], bounty: [1, 4]}, {name: f, profile: hero, at: [15, 15], leader: true, wounds: 5}]
  script:
    - {play: a charge e}
    - {play: pass, expect: {game: {score: {good: 0, evil: 0}}}}
    - {play: pass, dice: [6, 1, 5], expect: {game: {over: true, winner: good, score: {good: 5, evil: 0}}}}
- name: R3 the game ends at a quarter, and Breaking the enemy scores
  scenario: {rules: 2018, victory: {broken: [1, 3], quarter: true}}
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, at: [9, 10]}, {name: d1, at: [2, 2], status: slain}, {name: d2, at: [4, 2], status: slain}]
  script:
    - {play: a charge e, expect: {game: {broken: {good: false, evil: false}}}}
    - {play: pass}
    - {play: pass, dice: [6, 1, 5], expect: {game: {over: true, winner: good, score: {good: 3, evil: 0}}}}

# --- S. The 2024 edition
- name: S1 the winner of the roll chooses, and a tie passes the choice
  scenario: &new {rules: 2024}
  script:
    - {play: pass}
    - {play: pass, dice: [6, 1], expect: {game: {turn: 2, phase: priority, to_move: good}}}
    - {play: yield, expect: {game: {phase: move, to_move: evil}}}
    - {play: pass}
    - {play: pass, dice: [3, 3], expect: {game: {turn: 3, phase: priority, to_move: evil}}}
    - {play: pass, expect: {game: {phase: move, to_move: evil}}}
- name: S3 a jump that lands in a zone goes on to charge
  scenario: *new
  terrain: *wall
  good: [{name: a, at: [5, 10]}]
  evil: [{name: e, at: [10, 10]}]
  script:
    - {play: a jump 20 10, dice: [2], expect: {a: {x: 9, engaged: true}, e: {engaged: true}}}
