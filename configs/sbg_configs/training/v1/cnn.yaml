# MaskablePPO with a small CNN on the planes. The sizes are its channels and its features.
network: {learner: cnn, sizes: [16, 64], version: 1}
steps: 200000
num_envs: 64
step_cost: 0
n_steps: 32
batch_size: 256
n_epochs: 2
learning_rate: 0.002
gamma: 0.99
