"""Play both sides through PettingZoo: random actions against a script. Needs that extra.

python examples/pettingzoo_loop.py [GAMES]
"""

import sys

import numpy as np

import sbg_env

games = int(sys.argv[1]) if len(sys.argv) > 1 else 5
env = sbg_env.pettingzoo_env("skirmish-v1")
rng = np.random.default_rng(0)


def at_random(mask):
    return rng.choice(mask.nonzero()[0])


def as_the_tactician(mask):
    """Any agent can take a seat: ask it for the model's order, and play the nearest action."""
    model = env.order_of(at_random(mask)).model
    action = env.action_of(sbg_env.scripted("tactician").act(env.game, rng, model))
    return at_random(mask) if action is None else action


players = {"good": at_random, "evil": as_the_tactician}
for seed in range(games):
    env.reset(seed=seed)
    returns = {"good": 0.0, "evil": 0.0}
    for side in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        returns[side] += reward
        env.step(None if terminated else players[side](observation["action_mask"]))
    print(f"{env.game}: rewards {returns['good']:+.2f} and {returns['evil']:+.2f}")
