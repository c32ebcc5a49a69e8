# The default learner, starting from the shipped Skirmish agent: a short cut for another battle.
start_from: ppo-skirmish-v1
steps: 150000
learning_rate: 0.002
