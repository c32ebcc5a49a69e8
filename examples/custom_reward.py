"""Pay for what you like: here, for charges. Needs the `train` extra.

python examples/custom_reward.py [ROUNDS]
"""

import sys

import torch
from sb3_contrib import MaskablePPO

import sbg_agents

rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 5
torch.set_num_threads(1)


def charges(before, after, side, events):
    """`before` and `after` are `Game`s. The events include the opponent's moves and the fights."""
    return sum(event.kind == "charge" and after.model(event.model).side == side for event in events)


env = sbg_agents.make_vec_env(
    "skirmish-v1", 16, observation="previews", reward=charges, opponent="greedy", levels=range(20)
)
model = MaskablePPO(
    sbg_agents.ActionScoringPolicy,
    env,
    n_steps=64,
    batch_size=256,
    n_epochs=4,
    learning_rate=0.003,
    gamma=0.9,
    seed=0,
)
for _ in range(rounds):
    model.learn(4096, reset_num_timesteps=False)
    games = [game["r"] for game in model.ep_info_buffer]
    print(f"after {model.num_timesteps:,} steps, charges a game: {sum(games) / len(games):.1f}")
