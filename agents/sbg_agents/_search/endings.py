"""Lines for a small ending, where a random search can try what no list of orders offers."""

import numpy as np

from sbg_agents._search.network import Line, is_played_out
from sbg_agents._search.search import NO_LINE, Search, in_play
from sbg_env import Game
from sbg_env.toolkit.kernels import orders_in

MOST_MODELS = 12
ONE_SEARCH = 2000  # A smaller budget is not worth splitting.
MOST_SEARCHES = 12
DRIFT = 1e-3  # Whole games end only three ways, so most changes make no difference at first.
STAGES = (12, DRIFT), (24, DRIFT), (48, DRIFT), (96, 0.0)  # Each one's samples, and its slack.


def is_ending(game: Game) -> bool:
    return in_play(game) <= MOST_MODELS and is_played_out(game)


def wandered(game: Game, simulations: float, rng: np.random.Generator) -> list[Line]:
    """From searches that drift across plateaus, look harder as they go, and then tidy up.

    They play whole games against the tactician, which is quick. Every other search lets it take
    over after a failed test, and so learns to leave a second try open.
    """
    search, count = Search(game, rng), int(min(max(simulations / ONE_SEARCH, 1), MOST_SEARCHES))
    lines, share = [NO_LINE] * count, simulations / count / len(STAGES)
    for samples, slack in STAGES:
        lines = [
            search.climb(old, share, samples, slack, n % 2 == 1) for n, old in enumerate(lines)
        ]
    return [orders_in(game, line) for line in lines]
