"""Train with your own Stable-Baselines3 script. Needs the `train` extra.

python examples/sb3_script.py [STEPS]
"""

import sys

import torch
from stable_baselines3 import PPO

import sbg_agents
import sbg_env

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
torch.set_num_threads(1)

env = sbg_agents.make_vec_env("jump-v1", 64, levels=range(500))
model = PPO(
    "MlpPolicy",
    env,
    n_steps=32,
    batch_size=256,
    n_epochs=4,
    learning_rate=0.002,
    gamma=0.95,
    seed=0,
)


def choose(observations, masks):
    return model.predict(observations, deterministic=True)[0]


agent = sbg_env.policy_agent(choose, version=1)
print(f"score before: {sbg_env.evaluate(agent, 'jump-v1', games=200).score:.2f}")
model.learn(steps)
print(f"score after: {sbg_env.evaluate(agent, 'jump-v1', games=200).score:.2f}")
