# The first of the two runs that made `champion`. docs/champion.md has the commands.
network: {learner: value}
steps: 15000000
watching: 800000
round_steps: 14000
memory: 560000
reuse: 3
trace_decay: 0.3
