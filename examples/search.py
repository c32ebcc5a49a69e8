"""Weigh a model's orders: `odds` for each order's own dice, and `copy` to play out the rest.

python examples/search.py [PLAYOUTS]
"""

import sys

import numpy as np

import sbg_env

playouts = int(sys.argv[1]) if len(sys.argv) > 1 else 50
rng, player = np.random.default_rng(0), sbg_env.scripted("pathfinder")


def play_out(game):
    """Whether Good wins one continuation. A copy with a seed rolls other dice."""
    game = game.copy(seed=int(rng.integers(2**63)))
    while not game.over:
        game.play(player.act(game, rng))
    return game.winner == "good"


def chance_after(game, order):
    return sum(
        outcome.probability * np.mean([play_out(outcome.game) for _ in range(playouts)])
        for outcome in game.odds(order)
    )


game = sbg_env.Game(
    {
        "name": "A chasm, and two turns to reach the marker",
        "board": [16, 16],
        "turns": 2,
        "terrain": [{"kind": "pit", "rect": [0, 4, 12, 6], "depth": 3}],
        "sides": {"good": {"models": [{"name": "boromir", "profile": "boromir", "at": [6, 3]}]}},
        "goal": {"kind": "hold", "markers": [[6, 13.9]], "radius": 1, "scored": "at_end"},
    },
    seed=0,
)
chances = {order: chance_after(game, order) for order in game.options("boromir")}
ranked = sorted(chances, key=chances.get, reverse=True)
for order in ranked[:4]:
    print(f"{chances[order]:4.0%} to win after: {order}")

print("\nWhat may come of the first:")
for outcome in game.odds(ranked[0]):
    print(f"{outcome.probability:4.0%}", *outcome.events)
