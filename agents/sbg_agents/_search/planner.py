"""`planner`: an agent that searches for each Move phase's best line, and then follows it."""

from typing import Any, NamedTuple

import numpy as np

from sbg_agents._search.search import NO_LINE, Search
from sbg_env import Game, Order, scripted
from sbg_env.toolkit.analysis import movers, rehearse
from sbg_env.toolkit.kernels import orders_in
from sbg_env.toolkit.running import check_mover, check_whole

SIMULATIONS = 2000
STAGES = 4  # Each has fresh dice, so that a line cannot be fitted to the luck of one set.
SAMPLES = 12
SECOND_THOUGHTS = 0.3  # The share of a new search that the models still to move get after a test.

_REMEMBERED = 100_000


class _Intention(NamedTuple):
    """The line that the planner means to follow in one game."""

    phase: tuple[int, str | None]
    line: Any  # What is left of it.
    expected: bytes | None  # The position that the last order leads to, unless it had a test.

    def holds(self, game: Game, model: str | None) -> bool:
        next_model = orders_in(game, self.line[:1])[0].model
        return self.expected == _whereabouts(game) and model in (None, next_model)


class Planner:
    """Searches over a whole Move phase, with the tactician's reply, on dice of its own.

    `simulations` is its budget for each turn; one is a play of that turn's moves.
    """

    name = "planner"

    def __init__(self, simulations: int = SIMULATIONS) -> None:
        self.simulations = check_whole("simulations", simulations, 1)
        self._adviser = scripted("tactician")  # For what comes before the moves.
        # Calls from many games may be interleaved, but each game has its own generator.
        self._intentions: dict[np.random.Generator, _Intention] = {}

    def act(self, game: Game, rng: np.random.Generator, model: str | None = None) -> Order:
        check_mover(game, model)
        if game.phase != "move":
            return self._adviser.act(game, rng, model)
        phase, intention = (game.turn, game.to_move), self._intentions.pop(rng, None)
        if intention is None or intention.phase != phase:
            line = self._search(game, rng, model, NO_LINE, 1.0)
        elif intention.holds(game, model):
            line = intention.line
        else:
            line = self._search(game, rng, model, intention.line, SECOND_THOUGHTS)
        (order,) = orders_in(game, line[:1])
        if len(line) > 1:
            self._intentions[rng] = _Intention(phase, line[1:], _expected_after(game, order))
        if len(self._intentions) > _REMEMBERED:  # Games that were given up in mid-turn.
            del self._intentions[next(iter(self._intentions))]
        return order

    def _search(
        self, game: Game, rng: np.random.Generator, first: str | None, line: Any, share: float
    ) -> Any:
        search = Search(game, rng, first)
        budget = self.simulations * share * share_to_move(game)
        stages = STAGES if share == 1.0 else 1
        for _ in range(stages):
            line = search.climb(line, budget / stages, SAMPLES)
        return line


def share_to_move(game: Game) -> float:
    """Of the side's models. A search for only some of them gets that share of the budget."""
    fellows = sum(m.side == game.to_move and m.status == "table" for m in game.models)
    return min(len(movers(game)) / max(fellows, 1), 1.0)


def _expected_after(game: Game, order: Order) -> bytes | None:
    played = rehearse(game, order)
    return None if played.test else _whereabouts(played.after)


def _whereabouts(game: Game) -> bytes:
    return np.array([(m.x, m.y, m.z, m.move_left) for m in game.models]).T.tobytes()
