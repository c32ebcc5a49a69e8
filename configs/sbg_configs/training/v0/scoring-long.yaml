# The default learner, larger and for longer. It made the shipped Skirmish agent.
network: {learner: scoring, sizes: [128, 48]}
steps: 10000000
num_envs: 512
step_cost: 0.003
n_steps: 16
batch_size: 1024
learning_rate: 0.0025
ent_coef: 0.004
