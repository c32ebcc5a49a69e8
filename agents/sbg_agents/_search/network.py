"""What a value network makes of a position, or of a line."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sbg_agents._search.compiled.context import POSITIONS
from sbg_agents._search.compiled.replanning import Replanning, replan
from sbg_agents._search.compiled.valuing import Valuing, play_to_the_end, value_position
from sbg_agents._search.search import in_play, nears_its_end
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import movers
from sbg_env.toolkit.kernels import (
    MAX_ORDERS,
    NOBODY,
    Command,
    PlayerScratch,
    arrays_of,
    commands_of,
    orders_in,
)
from sbg_env.toolkit.running import SCRIPTS, SIDES, ValueAgent, draw_score

Line = tuple[Order, ...]

WORK = 32  # The positions that one simulation may value.
CLIMBING_SHARE = 0.7  # Of the budget. Judging each climb's line takes about the rest.
CLIMB_WORK = 250  # For each model that has to move.
MOST_PLAYED_ON = 6  # Models. With more, the network takes too long over a further turn.

_NO_SEEDS = np.empty(0, np.uint64)


def climbs_from(
    game: Game,
    network: ValueAgent,
    line: Any,
    simulations: float,
    rng: np.random.Generator,
    first: str | None = None,
) -> list[Any]:
    """The line as the network completes it, and climbs from that or from noise; the best first."""
    work = WORK * CLIMBING_SHARE * simulations
    climbs = max(round(work / (CLIMB_WORK * len(movers(game)))), 1)
    arrays, dice, found = arrays_of(game, POSITIONS, first), rng.integers(2**63), []
    for climb in range(1 + climbs):
        job = _job(game, rng.integers(2**63), dice, hasty=False)
        job["work"], job["starts_wild"] = work / climbs * (climb > 0), climb > 1
        found.append(_replan(game, arrays, network, job, line))
    return [line for _, line in sorted(found, key=lambda pair: -pair[0])]


def completed(game: Game, network: ValueAgent, orders: Iterable[Order]) -> tuple[float, Line]:
    """What is legal of some orders, then the network's own for any model left; and their merit."""
    job, line = _job(game, 0, 0, hasty=True), commands_of(game, orders)
    merit, line = _replan(game, arrays_of(game, POSITIONS), network, job, line)
    return merit, orders_in(game, line)


def estimate(game: Game, network: ValueAgent, side: str) -> float:
    """The side's expected score, if the network played both seats from here."""
    return float(value_position(*_valuing(game, network, side), _NO_SEEDS, np.empty(0)))


def is_played_out(game: Game) -> bool:
    """Whether `rolled_on` gives the game's result, and not an estimate."""
    is_last = game.turn == game.scenario.turns
    return is_last or (nears_its_end(game) and in_play(game) <= MOST_PLAYED_ON)


def rolled_on(game: Game, network: ValueAgent, side: str, seeds: Any, enemy: str) -> np.ndarray:
    """The side's score with each seed, from a position in which the turn's moves are done.

    If the game is nearly over, it is played out; by the `enemy` too, if that names a script.
    """
    scores, arguments = np.empty(len(seeds)), _valuing(game, network, side)
    arguments[-1]["enemy_script"] = SCRIPTS.get(enemy, NOBODY)
    plays_on = is_played_out(game) and game.turn < game.scenario.turns
    (play_to_the_end if plays_on else value_position)(*arguments, seeds, scores)
    return scores


def _valuing(game: Game, network: ValueAgent, side: str) -> tuple[Any, Any, Any, Any]:
    jobs = Valuing.for_thread()
    jobs["side"], jobs["draw_score"] = SIDES.index(side), draw_score(game.scenario)
    return arrays_of(game, POSITIONS), network.weights, PlayerScratch.for_thread(), jobs


def _job(game: Game, seed: Any, dice: Any, hasty: bool) -> Any:
    job = Replanning.zeros(1)
    job["rng"]["state"], job["dice"]["state"] = seed, dice
    job["hasty"], job["draw_score"] = hasty, draw_score(game.scenario)
    return job


def _replan(game: Game, arrays: Any, network: ValueAgent, job: Any, line: Any) -> tuple[float, Any]:
    lines = Command.zeros(2, max(len(movers(game)) * MAX_ORDERS, len(line)))
    lines[0, : len(line)], job["length"] = line, len(line)
    merit = replan(arrays, network.weights, PlayerScratch.for_thread(), job, lines)
    return merit, lines[0, : job["length"][0]].copy()
