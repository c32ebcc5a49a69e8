# A check on the task: MaskablePPO, for a policy that knows only the mask and the step count.
network: {learner: blind, sizes: [64, 64], version: 1}
steps: 300000
num_envs: 128
step_cost: 0
n_steps: 32
batch_size: 512
n_epochs: 2
learning_rate: 0.005
gamma: 0.99
ent_coef: 0.003
