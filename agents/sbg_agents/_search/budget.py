"""How a budget of simulations is spent on advice. No share depends on the clock."""

import math
from typing import NamedTuple

from sbg_agents._search.endings import MOST_MODELS, is_ending
from sbg_agents._search.network import estimate
from sbg_agents._search.planner import share_to_move
from sbg_agents._search.search import in_play
from sbg_env import Game
from sbg_env.toolkit.running import champion, check_whole

MODEL_SIMULATIONS = 180_000  # A simulation's cost grows with the models, so they share this.
MOST_SIMULATIONS = 60_000  # By default.
SETTLED, SETTLED_SHARE = 0.005, 8  # So near to 0 or 1, a game gets the default over this.
PATHS = 0.04  # For each simulation, over the number of models.
MOST_PATHS = 400
TRIALS, LAST_TURN_TRIALS, ENDING_TRIALS, GAMES = 600, 2000, 6000, 900


class Budget(NamedTuple):
    """A *path* is one set of results for the tests of a turn's moves."""

    climbing: float  # Simulations of the network's search,
    wandering: float  # and of the search for endings.
    paths: int
    rolls: int  # Of the shots and fights after each path.


def usual_simulations(game: Game) -> int:
    usual = min(MODEL_SIMULATIONS // max(in_play(game), 1), MOST_SIMULATIONS)
    is_costly = game.scenario.rules != "classic" and not is_ending(game)
    return usual // 2 if is_costly else usual  # An edition's fights take longer to weigh.


def budget_for(game: Game, simulations: int | None) -> Budget:
    models, is_last = max(in_play(game), 1), game.turn == game.scenario.turns
    usual = usual_simulations(game)
    if simulations is None:
        simulations = usual // SETTLED_SHARE if _is_settled(game) else usual
    simulations = check_whole("simulations", simulations, 1)
    share = min(max(simulations / usual, 0.05), 4.0)
    if is_ending(game):
        trials = (ENDING_TRIALS if is_last else GAMES) * min(share**0.5, 2.0)
        wandering = 0.7 * simulations * MOST_MODELS / max(models, 3)
        return Budget(simulations / 8, wandering, math.ceil(trials / 36) * 36, 1)
    paths = min(2 + math.ceil(PATHS * simulations / models), MOST_PATHS)
    paths = math.ceil(paths / 6) * 6 if paths > 3 else paths  # So that each face has its share.
    trials = (LAST_TURN_TRIALS if is_last else TRIALS) * share
    return Budget(simulations * share_to_move(game), 0.0, paths, math.ceil(trials / paths))


def _is_settled(game: Game) -> bool:
    """Outside an ending the search sees only what the network does, so it would find little."""
    chance = estimate(game, champion(), game.to_move or "")
    return not is_ending(game) and not SETTLED < chance < 1 - SETTLED
