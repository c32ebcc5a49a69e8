# The value learner. docs/champion.md says what each setting is.
steps: 1200000
watching: 100000
round_steps: 4000
memory: 150000
reuse: 4
batch_size: 512
learning_rate: 0.002
weight_decay: 0.02
trace_decay: 0.25
exploring: 0.15
noise: 0.015
rolls: 4
