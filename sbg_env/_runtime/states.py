"""`States`: a batch of games as a value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from sbg_env._engine.data.rng import INCREMENT
from sbg_env._engine.data.state import EVIL, GOOD, Model, State
from sbg_env._engine.data.table import Scratch
from sbg_env._jit.records import join
from sbg_env._runtime.agents import Agent
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.encoders import ENCODERS
from sbg_env._scenario.scenario import Task
from sbg_env.game import Game
from sbg_env.orders import Order


@dataclass(frozen=True, eq=False)
class States:
    """Games of one task. Each method gives new states, and leaves these as they are."""

    _task: Task
    _levels: Any
    _states: Any
    _models: Any  # A row of bytes for each game.

    @classmethod
    def of(cls, games: Sequence[Game]) -> Self:
        tasks = {game.scenario._task for game in games}
        if len(tasks) != 1:
            raise ValueError(f"States are made of games from one task, not {len(tasks)}")
        levels = np.array([game.scenario.level or 0 for game in games])
        task = tasks.pop()
        models = Model.zeros(len(games), task.most_models).view(np.uint8)
        for row, game in zip(models, games, strict=True):
            row[: game._models.nbytes] = game._models.view(np.uint8)
        return cls(task, levels, join([game._state for game in games], State), models)

    @property
    def scores(self) -> Any:
        """Good's points and Evil's, a row for each game."""
        return self._states["score"].copy()

    @property
    def result(self) -> Any:
        """1 where Good has won, -1 where Evil has, and otherwise 0."""
        winners = self._states["winner"]
        return (winners == GOOD).astype(int) - (winners == EVIL)

    def take(self, rows: Any, seeds: Any = None) -> Self:
        """These rows, which may repeat. With a seed for each, they roll other dice."""
        states = self._states[rows]
        if seeds is not None:
            seeds = np.asarray(seeds, np.uint64)
            states["dice"]["state"], states["script_rng"]["state"] = seeds, ~seeds
        return replace(self, _levels=self._levels[rows], _states=states, _models=self._models[rows])

    def play_out(
        self, good: Agent | str, evil: Agent | str, first: Sequence[Order] | None = None
    ) -> Self:
        """Play each game to its end, after giving it a `first` order of its own.

        That order's test takes its die from before the game's own, so that games with one seed
        roll alike afterwards, whether their first orders have a test or not.
        """
        size = len(self._states)
        batch = Batch([self._task], ENCODERS[self._task.version or 0](size))
        batch.states[:], batch.models.view(np.uint8)[:] = self._states, self._models
        batch.seat(self._levels.tolist(), self._states["dice"]["state"], GOOD, good, evil)
        for index, order in enumerate(first or ()):
            game = batch.game(index)
            game._check(order)
            batch.slots["command"][index] = game._command(order)[0]
            if Scratch.for_thread()["plan"]["tested"][0]:
                batch.states["dice"]["state"][index : index + 1] -= INCREMENT
        code = codes.SHOW if first is None else codes.COMMAND
        batch.run(np.full(size, code), batch.encoder.new_buffers())
        return replace(self, _states=batch.states, _models=batch.models.view(np.uint8))
