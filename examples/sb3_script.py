"""Train with your own Stable-Baselines3 script. Needs the `train` extra.

python examples/sb3_script.py [STEPS]
"""

import sys

import torch
from sb3_contrib import MaskablePPO

import sbg_agents
import sbg_env

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
torch.set_num_threads(1)

env = sbg_agents.make_vec_env(
    "skirmish", 64, observation="entities", opponent="greedy", levels=range(200)
)
model = MaskablePPO(
    sbg_agents.ActionScoringPolicy,
    env,
    n_steps=32,
    batch_size=512,
    n_epochs=2,
    learning_rate=0.003,
    gamma=1,
    gae_lambda=0.9,
    seed=0,
)


def choose(observations, masks):
    return model.predict(observations, action_masks=masks, deterministic=True)[0]


agent = sbg_env.policy_agent(choose, observation="entities")
print(f"score before: {sbg_env.evaluate(agent, 'skirmish', 'greedy', games=200).score:.2f}")
model.learn(steps)
print(f"score after: {sbg_env.evaluate(agent, 'skirmish', 'greedy', games=200).score:.2f}")
