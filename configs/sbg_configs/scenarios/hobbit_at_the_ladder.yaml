# yaml-language-server: $schema=../scenario.schema.json
# Climbing (F). A ladder needs no test and costs 1 an inch, so `frodo climb 6 7` gets Frodo up at
# once. Anywhere else the wall costs 2 an inch and a Climb test, and leaves him hanging on it.
format: 1
name: A hobbit at the ladder
description: Frodo has two turns to reach the middle of a barn's roof.
board: [12, 12]
turns: 2
priority: good
terrain:
  - {kind: obstacle, name: barn, rect: [3, 5, 9, 10], height: 2.5, climbable: true, ladders: [[6, 5]]}
  # A man would jump this fence. It is taller than a hobbit, so for Frodo it is a dead end.
  - {kind: obstacle, name: fence, rect: [9, 5, 12, 5.25], height: 1}
sides:
  good:
    models:
      - {name: frodo, profile: frodo, at: [6, 3.5]}
goal: {kind: hold, markers: [[6, 8]], radius: 1, scored: at_end}
