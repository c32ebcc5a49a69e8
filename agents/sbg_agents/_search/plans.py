"""Finds the best plans for a Move phase, and measures a plan. `advise` puts them into words."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from sbg_agents._search.planner import SAMPLES, STAGES
from sbg_agents._search.search import NO_LINE, Search
from sbg_env import Game, IllegalOrder, Order
from sbg_env.toolkit.analysis import rehearse
from sbg_env.toolkit.kernels import orders_in
from sbg_env.toolkit.running import check_whole, wilson_interval

SKIRMISH_MODELS = 12
SKIRMISH_SIMULATIONS = 30_000  # For that many models; fewer get more, and more get fewer.
MOST_SIMULATIONS = 250_000
ONE_SEARCH = 2000  # A smaller budget is not worth splitting.
DRIFT = 1e-3  # Whole games end only three ways, so most changes make no difference at first.
FINAL_SHARE = 0.15  # Of the budget, for choosing among the searches.
DISTRUST = 0.5  # How much of a plan's gain from the tactician's mistakes is held against it.


def find_plans(game: Game, simulations: int | None, seed: int) -> list[tuple[Order, ...]]:
    """Plans for the side to move from several searches, best first.

    A plan is legal from start to end when each test is merely passed. Any of a model's orders
    that are illegal then are what it does after a flawless result.
    """
    rng = np.random.default_rng([seed, 0])
    search = Search(game, rng)
    if simulations is None:
        scale = (SKIRMISH_MODELS / search.in_play) ** 2
        simulations = min(int(SKIRMISH_SIMULATIONS * scale), MOST_SIMULATIONS)
    budget = check_whole("simulations", simulations, 1) * (1 - FINAL_SHARE)
    find = _wander if search.to_the_end else _climb
    lines = find(search, budget)
    samples = int(simulations * FINAL_SHARE / len(lines)) // 6 * 6 + 6
    plans, scores = (
        [orders_in(game, line) for line in lines],
        np.array(search.compare(lines, samples)),
    )
    if search.to_the_end:
        scores -= [DISTRUST * _flaw(game, plan, samples, rng) for plan in plans]
    return [plans[index] for index in np.argsort(-scores, kind="stable")]


def _flaw(game: Game, plan: Iterable[Order], simulations: int, rng: np.random.Generator) -> float:
    """How much better than the tactician's a searched reply does, if the enemy has yet to move."""
    after = game.copy(0)
    for order in plan:
        with suppress(IllegalOrder):
            if (after.turn, after.to_move) == (game.turn, game.to_move):
                after.play(order, rehearse(after, order).dice or [3])
    if after.over or after.turn != game.turn or after.to_move == game.to_move:
        return 0.0
    search = Search(after, rng)
    reply = search.climb(NO_LINE, simulations, 2 * SAMPLES, DRIFT)
    searched, scripted = search.compare([reply, NO_LINE], simulations // 4 + 1)
    return max(searched - scripted, 0.0)


def _climb(search: Search, budget: float) -> list[Any]:
    """Up to four short searches; the best two go on, and then the best one."""
    lines, kept = [NO_LINE] * int(min(1 + budget / ONE_SEARCH, 4)), []
    for survivors in (2, 1, 1):
        share = budget / 3 / len(lines) / STAGES
        for _ in range(STAGES):
            lines = [search.climb(line, share, SAMPLES) for line in lines]
        scores = search.compare(lines, 4 * SAMPLES) if len(lines) > 1 else [0.0]
        ranks = np.argsort(scores, kind="stable")[::-1]
        kept += [lines[rank] for rank in ranks[survivors:]]
        lines = [lines[rank] for rank in ranks[:survivors]]
    return lines + kept


def _wander(search: Search, budget: float) -> list[Any]:
    """A dozen searches that drift across plateaus, look harder as they go, and then tidy up."""
    stages = ((12, DRIFT), (24, DRIFT), (48, DRIFT), (96, 0.0))
    count = int(min(max(budget / ONE_SEARCH, 1), 12))
    lines = [NO_LINE] * count
    for samples, slack in stages:
        share = budget / count / len(stages)
        lines = [search.climb(line, share, samples, slack) for line in lines]
    return lines


def measure(
    game: Game, plan: Iterable[Order], games: int, seed: int
) -> tuple[float, tuple[float, float]]:
    """A plan's score and its 95% interval, on fresh dice, with the tactician playing all else."""
    search = Search(game, np.random.default_rng([seed, 1]))
    results = search.play_out(search.line_of(plan), games)
    return float(results.mean()), wilson_interval(results)
