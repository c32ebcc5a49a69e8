# MaskablePPO with a plain MLP on the flat observation.
network: {learner: mlp, sizes: [128, 128]}  # The widths of the two hidden layers.
steps: 1600000
num_envs: 256
step_cost: 0.005
n_steps: 32
batch_size: 512
n_epochs: 2
learning_rate: 0.001
gamma: 1.0
gae_lambda: 0.92
clip_range: 0.2
ent_coef: 0.003
vf_coef: 0.5
