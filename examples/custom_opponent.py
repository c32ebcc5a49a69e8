"""Write an agent, measure it, and make it an env's opponent.

python examples/custom_opponent.py [GAMES]
"""

import sys

import gymnasium as gym

import sbg_env

games = int(sys.argv[1]) if len(sys.argv) > 1 else 100


class Bully:
    """Charges any enemy that a friend has already engaged, and otherwise plays as `pathfinder`."""

    def act(self, game, rng, model=None):
        usual = sbg_env.scripted("pathfinder").act(game, rng, model)
        if usual.model is None:  # It is a pass.
            return usual
        charges = (order for order in game.options(usual.model) if order.verb == "charge")
        return next((order for order in charges if game.model(order.targets[0]).engaged), usual)


for opponent in ("greedy", "pathfinder"):
    result = sbg_env.evaluate(Bully(), "skirmish-v1", opponent, games)
    print(f"score against {opponent}: {result.score:.2f}")

env = gym.make("sbg/Skirmish-v1", opponent=Bully(), side="good")
env.action_space.seed(0)
observation, info = env.reset(seed=0)
terminated = False
while not terminated:
    action = env.action_space.sample(info["action_mask"])
    observation, reward, terminated, truncated, info = env.step(action)
print("random play as Good, against it:", env.unwrapped.game.score)
