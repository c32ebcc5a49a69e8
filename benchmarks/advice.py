"""Follows `advise` each turn, as a player at the table would; and times it.

python benchmarks/advice.py [NAME ...] makes whatever is not yet in benchmarks/results/, or only
what begins with those names. It may be stopped, and several may run at once.
"""

import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from baselines import record

import sbg_agents
from sbg_agents._advice.result import Step
from sbg_agents._advice.steps import steps_of
from sbg_env import Game, Order, load_scenario
from sbg_env._analysis.orders import PlayedOrder
from sbg_env._runtime.evaluation import Fixture, fixtures_for

GAMES, PARTS = 200, 10
MATCHES = [("skirmish-v1", "tactician"), ("skirmish-v1", "champion"), ("clash-v1", "champion")]
ARMIES = 3, 8, 30, 80


def result_of(game: Game, order: Order) -> str:
    before = game.copy()
    events = game.play(order)
    own = [event for event in events[: _length_of_order(events)] if event.model == order.model]
    return PlayedOrder(order, own, before, game).result


def _length_of_order(events: Sequence[Any]) -> int:
    later = ("shot", "duel", "turn", "priority", "score")
    return next((n for n, event in enumerate(events) if event.kind in later), len(events))


def follow(game: Game, steps: Sequence[Step]) -> bool:
    """Play steps on the game's own dice. Returns false if the player must ask again."""
    for number, step in enumerate(steps):
        if not game._is_legal(step.order):  # A fall has had an effect that no fallback tells of.
            return False
        result = result_of(game, step.order)
        if fallback := next((other for other in step.fallbacks if other.result == result), None):
            if not follow(game, fallback.orders):
                return False
            if fallback.instead:
                return follow_changes(game, fallback.instead)
            others = [later for later in steps[number:] if later.order.model != step.order.model]
            return fallback.resumes and follow(game, others)
    return True


def follow_changes(game: Game, orders: Sequence[Order]) -> bool:
    """These have no fallbacks of their own, so they hold only until the next surprise."""
    return all(game._is_legal(order) and result_of(game, order) == "passed" for order in orders)


def advised(game: Game, seed: int) -> Sequence[Step]:
    """The advice's `orders`, but with the brief reasons of routine moves, which cost no time."""
    advice = sbg_agents.advise(game, seed=seed)
    everyone = [model.name for model in game.models]
    return steps_of(advice._ahead, advice._moves, {}, everyone) or advice.orders


def play(task: str, opponent: str, fixture: Fixture) -> float:
    level, seed, side = fixture
    game, rng = Game(load_scenario(task, level), seed), np.random.default_rng(seed)
    enemy = sbg_agents.load(opponent)
    while not game.over:
        if game.to_move == side:
            follow(game, advised(game, int(rng.integers(2**32))))
        else:
            game.play(enemy.act(game, rng))
    return 0.5 if game.winner is None else float(game.winner == side)


def followed(task: str, opponent: str, part: int) -> dict[str, Any]:
    fixtures, size = fixtures_for(["good", "evil"], GAMES, "test", seed=0), GAMES // PARTS
    return {"scores": [play(task, opponent, each) for each in fixtures[part * size :][:size]]}


def two_lines(count: int) -> Game:
    """Two ranks a side, within a charge of each other, with a marker between."""
    front, width = (count + 1) // 2, max(count * 0.7 + 4, 12)

    def army(profile: str, *depths: float) -> dict[str, Any]:
        ranks = zip((front, count - front), depths, strict=True)
        line = ({"count": n, "at": [2, y], "rank": {"to": [0.7 + 1.3 * n, y]}} for n, y in ranks)
        return {"models": [rank | {"profile": profile} for rank in line]}

    sides = {"good": army("minas_tirith_warrior", 9, 7.5), "evil": army("orc", 15, 16.5)}
    goal = {"kind": "hold", "markers": [[width / 2, 12]]}
    return Game({"board": [width, 24], "priority": "good", "sides": sides, "goal": goal}, seed=0)


def timed() -> dict[str, Any]:
    """CPU seconds for the search and then for its words, at the default budget and the least."""

    def seconds(game: Game, simulations: int | None) -> list[float]:
        started = time.process_time()
        advice = sbg_agents.advise(game, simulations)
        found = time.process_time()
        str(advice)
        return [round(found - started, 1), round(time.process_time() - found, 1)]

    seconds(two_lines(3), 1)  # So that compiling is not timed.
    return {str(n): [seconds(two_lines(n), budget) for budget in (None, 1)] for n in ARMIES}


JOBS: dict[str, Callable[[], dict[str, Any]]] = {
    "seconds": timed,
    **{
        f"{task}-{opponent}-{part}": partial(followed, task, opponent, part)
        for task, opponent in MATCHES
        for part in range(PARTS)
    },
}

if __name__ == "__main__":
    for name, job in JOBS.items():
        if name.startswith(tuple(sys.argv[1:]) or ""):
            record("advice", name, job)
