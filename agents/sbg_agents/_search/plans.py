"""Finds the best plans for a Move phase, and measures a plan. `advise` puts them into words."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sbg_agents._search.planner import SAMPLES, STAGES, check_simulations
from sbg_agents._search.search import NO_LINE, Search
from sbg_env import Game, Order
from sbg_env._envs.evaluation import _interval

SKIRMISH_SIMULATIONS = 20_000  # For a dozen models; fewer get more, and more get fewer.
MOST_SIMULATIONS = 250_000
DRIFT = 1e-3  # Whole games end only three ways, so most changes make no difference at first.
FINAL_SHARE = 0.15  # Of the budget, for choosing among the searches.


def find_plans(game: Game, simulations: int | None, seed: int) -> list[tuple[Order, ...]]:
    """Plans for the side to move from several searches, best first.

    A plan is legal from start to end when each test is merely passed. Any of a model's orders
    that are illegal then are what it does after a flawless result.
    """
    search = Search(game, np.random.default_rng([seed, 0]))
    if simulations is None:
        scale = (12 / search.in_play) ** 1.5
        simulations = min(int(SKIRMISH_SIMULATIONS * scale), MOST_SIMULATIONS)
    budget = check_simulations(simulations) * (1 - FINAL_SHARE)
    find = _wander if search.to_the_end else _climb
    lines = find(search, budget)
    samples = int(simulations * FINAL_SHARE / len(lines)) // 6 * 6 + 6
    scores = search.compare(lines, samples)
    return [search.orders_of(lines[index]) for index in np.argsort(scores, kind="stable")[::-1]]


def _climb(search: Search, budget: float) -> list[Any]:
    """Four short searches; the best two go on, and then the best one."""
    lines, kept = [NO_LINE] * 4, []
    for survivors in (2, 1, 1):
        share = budget / 3 / len(lines) / STAGES
        for _ in range(STAGES):
            lines = [search.climb(line, share, SAMPLES).line for line in lines]
        ranks = np.argsort(search.compare(lines, 4 * SAMPLES), kind="stable")[::-1]
        kept += [lines[rank] for rank in ranks[survivors:]]
        lines = [lines[rank] for rank in ranks[:survivors]]
    return lines + kept


def _wander(search: Search, budget: float) -> list[Any]:
    """A dozen searches that drift across plateaus, look harder as they go, and then tidy up."""
    stages = ((12, DRIFT), (24, DRIFT), (48, DRIFT), (96, 0.0))
    count = int(min(max(budget / 2000, 1), 12))
    lines = [NO_LINE] * count
    for samples, slack in stages:
        share = budget / count / len(stages)
        lines = [search.climb(line, share, samples, slack).line for line in lines]
    return lines


def measure(
    game: Game, plan: Iterable[Order], games: int, seed: int
) -> tuple[float, tuple[float, float]]:
    """A plan's score and its 95% interval, on fresh dice, with the tactician playing all else."""
    search = Search(game, np.random.default_rng([seed, 1]))
    results = search.play_out(search.line_of(plan), games)
    return float(results.mean()), _interval(results)
