# MaskablePPO with the action-scoring policy: the default learner.
network: {learner: scoring, sizes: [96, 32]}  # The widths that read the position, and each action.
steps: 2000000
num_envs: 256
n_steps: 32
batch_size: 1024
n_epochs: 2
learning_rate: 0.002
gamma: 0.995
gae_lambda: 0.8
clip_range: 0.2
ent_coef: 0.003
vf_coef: 0.5
