# Stock PPO with MlpPolicy on the flat observation, and continuous actions.
network: {learner: continuous, sizes: [128, 64], version: 1}
steps: 1000000
num_envs: 128
step_cost: 0
n_steps: 32
batch_size: 512
n_epochs: 4
learning_rate: 0.002
gamma: 0.95
gae_lambda: 0.9
