# Stock DQN with MlpPolicy on the flat observation, with no mask.
network: {learner: dqn, sizes: [64, 64], version: 1}
steps: 300000
num_envs: 128
step_cost: 0
n_steps: 4
batch_size: 256
n_epochs: 8
learning_rate: 0.002
gamma: 0.97
