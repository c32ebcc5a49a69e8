# The settings that made `champion`. docs/champion.md has the command.
network: {learner: value}
steps: 6500000
watching: 500000
round_steps: 14000
memory: 560000
reuse: 3
trace_decay: 0.3
