"""How fast the vector env steps."""

import time
from typing import Any, NamedTuple, Self

import numpy as np

from sbg_env import Game
from sbg_env.toolkit.running import BatchEnv, ScenarioSource, build_levels, open_task

_WAVES = 16
_ORDERS = 3  # About how many a random player gives a model in a turn.


class Rate(NamedTuple):
    """Steps and games a second."""

    steps: float
    games: float


class RandomPlay:
    """Only `step` is timed, and a step that only resets a game is not counted."""

    def __init__(self, task: ScenarioSource, num_envs: int, **keywords: Any) -> None:
        self._task = open_task(task, keywords.get("version"))
        self._env = BatchEnv(num_envs, scenario=self._task, **keywords)
        self._rng = np.random.default_rng(0)
        self._masks = self._env.reset(seed=0)[1]["action_mask"]
        self._ended = np.zeros(num_envs, bool)

    def warmed(self) -> Self:
        """Build the levels, and restart the games in waves, so that they are at every stage."""
        build_levels(self._env)
        length = _ORDERS * self._task.spec.turns * (len(Game(self._task).models) + 1) // 2
        for wave in range(min(_WAVES, self._env.num_envs)):
            for _ in range(length // _WAVES + 1):
                self._step()
            restarts = np.arange(self._env.num_envs) % _WAVES == wave
            self._env.reset(options={"reset_mask": restarts})
            self._masks, self._ended = self._env.action_masks(), self._ended & ~restarts
        return self

    def measure(self, seconds: float) -> Rate:
        elapsed, steps, games = 0.0, 0, 0
        while elapsed < seconds:
            steps += int((~self._ended).sum())
            elapsed += self._step()
            games += int(self._ended.sum())
        return Rate(steps / elapsed, games / elapsed)

    def _step(self) -> float:
        lots = self._masks * (1 - self._rng.random(self._masks.shape, np.float32))
        actions = lots.argmax(axis=-1)
        started = time.perf_counter()
        _, _, self._ended, _, infos = self._env.step(actions)
        elapsed = time.perf_counter() - started
        self._masks = infos["action_mask"]
        return elapsed
