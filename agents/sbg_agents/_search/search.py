"""The compiled search, for one position."""

from typing import Any

import numpy as np

from sbg_agents._search.compiled.climbing import climb
from sbg_agents._search.compiled.context import MAX_SAMPLES, POSITIONS, ROOT, Job
from sbg_agents._search.compiled.sketching import MOST_MACROS
from sbg_env import Game
from sbg_env.toolkit.kernels import MAX_ORDERS, Command, arrays_of, may_move
from sbg_env.toolkit.running import draw_score

FEW_MOVES = 10  # With no more models' moves than this in later turns, whole games are played.

NO_LINE = Command.zeros(0)


def in_play(game: Game) -> int:
    return sum(model.status in ("table", "reserve") for model in game.models)


def nears_its_end(game: Game) -> bool:
    return in_play(game) * (game.scenario.turns - game.turn) <= FEW_MOVES


class Search:
    """It rolls its own dice, so it learns nothing of the game's."""

    def __init__(self, game: Game, rng: np.random.Generator, first: str | None = None) -> None:
        """`first` is a model that must move before any other."""
        if game.over:
            raise ValueError("the game is over, so there is nothing to plan")
        self._game, self._rng = game, rng
        self._arrays = arrays_of(game, POSITIONS, first)
        states, models = self._arrays[2]
        self._side, root = states[ROOT].decision.side, models[ROOT]
        self.movers = sum(bool(model.side == self._side and may_move(model)) for model in root)
        self.to_the_end = nears_its_end(game)
        self._lines = Command.zeros(3, self.movers * (MAX_ORDERS + 1) + 4 * MOST_MACROS)

    def climb(
        self, line: Any, simulations: float, samples: int, slack: float = 0.0, adapts: bool = False
    ) -> Any:
        """A line at least as good, on fresh dice. The tactician fills in what the first lacks."""
        job = self._run(line, samples, self._seed(), simulations, slack, adapts)
        return self._lines[0, : job["length"]].copy()

    def compare(self, lines: list[Any], samples: int) -> list[float]:
        """Some lines' scores, as `climb` judges them, all on the same fresh dice."""
        seed = self._seed()
        jobs = (self._run(line, samples, seed, 0.0, 0.0, adapts=False) for line in lines)
        return [float(job["scores"][:samples].mean()) for job in jobs]

    def _seed(self) -> int:
        return int(self._rng.integers(2**62))

    def _run(
        self, line: Any, samples: int, seed: int, budget: float, slack: float, adapts: bool
    ) -> Any:
        game, jobs = self._game, Job.for_thread()
        if len(line) > self._lines.shape[1]:
            self._lines = Command.zeros(3, len(line))
        self._lines[0, : len(line)] = line
        job = jobs[0]
        job["length"], job["samples"], job["seed"] = len(line), min(samples, MAX_SAMPLES), seed
        job["budget"], job["slack"], job["rng"]["state"] = budget, slack, self._seed()
        job["side"], job["to_the_end"], job["adapts"] = self._side, self.to_the_end, adapts
        job["draw_score"] = draw_score(game.scenario)
        climb(self._arrays, jobs, self._lines)
        return job
