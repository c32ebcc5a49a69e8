"""The compiled search, for one position."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sbg_agents._search.compiled.climbing import climb
from sbg_agents._search.compiled.context import LIVE, MAX_SAMPLES, POSITIONS, ROOT, Job
from sbg_agents._search.compiled.sketching import MOST_MACROS
from sbg_env import Game, Order
from sbg_env._engine.data.plan import Command
from sbg_env._engine.data.state import NOBODY, Model, State, Status
from sbg_env._engine.rules.orders import MAX_ORDERS
from sbg_env._jit.records import clone, join
from sbg_env._navigation.navigator import Desk
from sbg_env._scenario.scenario import draw_score

FEW_MOVES = 10  # With no more models' moves than this in later turns, whole games are played.

NO_LINE = Command.zeros(0)


class Search:
    """It rolls its own dice, so it learns nothing of the game's."""

    def __init__(self, game: Game, rng: np.random.Generator, first: str | None = None) -> None:
        """`first` is a model that must move before any other."""
        if game.over:
            raise ValueError("the game is over, so there is nothing to plan")
        self._game, self._rng = game, rng
        self._states = join([game._state] * POSITIONS, State)
        self._models = join([game._models] * POSITIONS, Model).reshape(POSITIONS, -1)
        state, models = self._states[ROOT], self._models[ROOT]
        state["dice"]["state"] = state["script_rng"]["state"] = 0
        if first is not None:
            index = game._index(first, KeyError)
            if state["active"] not in (NOBODY, index):
                models["move_left"][state["active"]] = 0.0  # B2
            state["active"] = index
        own = models["side"] == state["to_move"]
        self.movers = int((own & (models["move_left"] > 0)).sum())
        self.in_play = int((models["status"] <= Status.RESERVE).sum())
        self.to_the_end = self.in_play * (game.scenario.turns - game.turn) <= FEW_MOVES
        self._lines = Command.zeros(3, self.movers * (MAX_ORDERS + 1) + 4 * MOST_MACROS)

    def climb(self, line: Any, simulations: float, samples: int, slack: float = 0.0) -> Any:
        """A line at least as good, on fresh dice. The tactician fills in what the first lacks."""
        job = self._run(line, samples, self._seed(), simulations, slack, measuring=False)
        return clone(self._lines[0, : job["length"]])

    def compare(self, lines: list[Any], samples: int) -> list[float]:
        """Some lines' scores, as `climb` judges them, all on the same fresh dice."""
        seed = self._seed()
        jobs = (self._run(line, samples, seed, 0.0, 0.0, measuring=False) for line in lines)
        return [float(job["scores"][:samples].mean()) for job in jobs]

    def play_out(self, line: Any, games: int) -> np.ndarray:
        """The results of whole games that begin with a line."""
        sizes = [min(games - first, MAX_SAMPLES) for first in range(0, games, MAX_SAMPLES)]
        jobs = ((n, self._run(line, n, self._seed(), 0.0, 0.0, measuring=True)) for n in sizes)
        return np.concatenate([job["scores"][:size].copy() for size, job in jobs])

    def line_of(self, orders: Iterable[Order]) -> Any:
        """`pass` becomes an `end` for every model."""
        game, spelt_out = self._game, []
        for order in orders:
            ends = (Order(model.name, "end") for model in game.models if model.side == game.to_move)
            spelt_out += list(ends) if order.verb == "pass" else [order]
        return join([NO_LINE, *map(game._command, spelt_out)], Command)

    def orders_of(self, line: Any) -> tuple[Order, ...]:
        return tuple(map(self._game._order, line))

    def _seed(self) -> int:
        return int(self._rng.integers(2**62))

    def _run(
        self, line: Any, samples: int, seed: int, budget: float, slack: float, measuring: bool
    ) -> Any:
        game, jobs = self._game, Job.scratch()
        if len(line) > self._lines.shape[1]:
            self._lines = Command.zeros(3, len(line))
        self._lines[0, : len(line)] = line
        job = jobs[0]
        job["length"], job["samples"], job["seed"] = len(line), min(samples, MAX_SAMPLES), seed
        job["budget"], job["slack"], job["rng"]["state"] = budget, slack, self._seed()
        job["side"], job["measuring"] = self._states["to_move"][ROOT], measuring
        job["to_the_end"] = measuring or self.to_the_end
        job["draw_score"] = draw_score(game.scenario._task)
        live = self._states[: LIVE + 1], self._models[LIVE], *game._arrays()[2:]
        nav = (*game.scenario._route_maps, Desk.scratch())
        climb(live, nav, (self._states, self._models), jobs, self._lines)
        return job
