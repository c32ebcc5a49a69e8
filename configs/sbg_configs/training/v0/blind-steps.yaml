# A check on the task: the default learner's budget, for a policy that sees only the step count.
network: {learner: blind-steps, sizes: [96, 64]}  # The widths of the two hidden layers.
steps: 1600000
num_envs: 256
step_cost: 0.005
n_steps: 16
batch_size: 512
n_epochs: 2
learning_rate: 0.003
gamma: 1.0
gae_lambda: 0.9
clip_range: 0.2
ent_coef: 0.003
vf_coef: 0.5
