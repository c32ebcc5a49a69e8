# The second of the two runs that made `champion`. docs/champion.md has the commands.
network: {learner: value}
start_from: first
steps: 8000000
watching: 0
round_steps: 18000
memory: 600000
reuse: 3
learning_rate: 0.001
trace_decay: 0.3
