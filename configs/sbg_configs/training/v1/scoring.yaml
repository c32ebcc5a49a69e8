# MaskablePPO with the action-scoring policy: the default learner.
network: {learner: scoring, sizes: [96, 32], version: 1}
steps: 1000000
num_envs: 256
step_cost: 0.002
n_steps: 16
batch_size: 512
n_epochs: 2
learning_rate: 0.003
gamma: 1.0
gae_lambda: 0.9
ent_coef: 0.003
