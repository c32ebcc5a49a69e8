"""The native vector environment, which steps the whole batch in compiled code."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from sbg_env._common.checks import check_keywords, check_options, check_step_limit, check_whole
from sbg_env._encoding.spaces import batched
from sbg_env._envs.core import KEYWORDS, DrawsGames, EnvCore, Opponents, Scenarios
from sbg_env._envs.infos import infos_of
from sbg_env._envs.viewer import METADATA, Viewer
from sbg_env._runtime.compiled import slots as codes
from sbg_env.game import Game


class BatchEnv(DrawsGames, VectorEnv[Any, Any, Any]):
    """Equal, step for step, to a `SyncVectorEnv` of the single env."""

    metadata: dict[str, Any] = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        num_threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **keywords: Any,
    ) -> None:
        self.closed = True  # Until it is built: older Gymnasiums close even a refused env.
        own = "num_envs", "num_threads", "autoreset_mode", "render_mode", "max_episode_steps"
        check_keywords(keywords, (*KEYWORDS, *own))
        self.num_envs, self.render_mode = check_whole("num_envs", num_envs, 1), render_mode
        threads = check_whole("num_threads", num_threads, 1)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self._core = core = EnvCore(self.num_envs, threads, **keywords)
        self._step_limit = check_step_limit(max_episode_steps)
        self._steps = np.zeros(self.num_envs, np.int64)
        self._viewer = Viewer(core, render_mode, self.metadata)
        self.single_observation_space, self.single_action_space = core.spaces()
        self.observation_space = batched(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.fields = core.batch.encoder.fields()
        self.closed = False

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        core, size = self._core, self.num_envs
        check_options(options, (*core.reset_options, "reset_mask"))
        seeds = self._seeds(seed)
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(size, bool)))
        if chosen.shape != (size,) or chosen.dtype != bool or not chosen.any():
            raise ValueError(f"reset_mask must be {size} booleans, and at least one must be true")
        if not (chosen.all() or core.ready):
            raise ResetNeeded("the first reset must reset every env")
        if seeds[0] is not None:
            super().reset(seed=seeds[0])
        core.prepare_reset(np.flatnonzero(chosen).tolist(), seeds, self.np_random_seed, options)
        self._steps[chosen] = 0
        buffers = core.batch.encoder.new_buffers()
        core.run(np.where(chosen, codes.RESET, codes.SHOW), buffers)
        return buffers.observations(core.observation), self._infos(buffers, chosen)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        core, batch = self._core, self._core.batch
        self._need_games()
        ended = batch.reports["terminated"] | (self._steps >= self._step_limit)
        if self.autoreset_mode == AutoresetMode.DISABLED and ended.any():
            advice = "reset it with options={'reset_mask': ...}"
            raise ResetNeeded(f"env {ended.argmax()} has ended; {advice}")
        orders = np.empty(self.num_envs, np.int64)
        core.load_actions(orders, actions, (self.num_envs,), ended)

        buffers = batch.encoder.new_buffers()
        core.run(orders, buffers)
        self._steps = np.where(ended, 0, self._steps + 1)
        rewards, terminated = batch.reports["reward"].copy(), batch.reports["terminated"].copy()
        truncated = self._steps >= self._step_limit
        final, ended = {}, terminated | truncated
        if self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
            final = self._final_infos(buffers, ended)
            core.run(np.where(ended, codes.RESET, codes.SKIP), buffers)
            self._steps[ended] = 0
        infos = self._infos(buffers, None) | final
        return buffers.observations(core.observation), rewards, terminated, truncated, infos

    def action_masks(self) -> np.ndarray[Any, np.dtype[np.bool_]]:
        """Which discrete actions are legal now, a row for each env."""
        self._need_games()
        return self._core.batch.encoder.masks.astype(bool)  # type: ignore[no-any-return]

    def state(self) -> Any:
        """Each game whole, as its learner's side sees it: a row in `state_space` for each env."""
        return self._core.overviews()

    @property
    def games(self) -> tuple[Game, ...]:
        """A copy of each game as it stands."""
        self._need_games()
        return tuple(map(self._core.batch.game, range(self.num_envs)))

    def set_task(
        self,
        opponent: Opponents | None = None,
        levels: str | Iterable[int] | None = None,
        scenario: Scenarios | None = None,
    ) -> None:
        """Change the opponent, the levels or the scenario, from each game's next reset on."""
        self._core.set_task(opponent, levels, scenario)

    def render(self) -> tuple[Any, ...]:
        return tuple(map(self._viewer.render, range(self.num_envs)))

    def close_extras(self, **kwargs: Any) -> None:
        self._viewer.close()
        self._core.batch.close()

    def __setstate__(self, saved: dict[str, Any]) -> None:
        steps = np.array(saved.get("_steps", [0] * saved["num_envs"]))  # Older ones had no limit.
        super().__setstate__({"_step_limit": math.inf} | saved | {"_steps": steps})

    def _need_games(self) -> None:
        if not self._core.ready:
            raise ResetNeeded("no games are in progress; call reset() first")

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        size = self.num_envs
        if seed is None:
            return [None] * size
        seeds: Any = list(seed) if isinstance(seed, Iterable) else [seed + i for i in range(size)]
        valid = all(s is None or (isinstance(s, int | np.integer) and s >= 0) for s in seeds)
        if len(seeds) != size or not valid:
            raise ValueError(f"a seed is a whole number, 0 or more, or a list of {size} of them")
        return [s if s is None else int(s) for s in seeds]

    def _infos(self, buffers: Any, chosen: Any) -> dict[str, Any]:
        """The infos of the chosen envs, or of all."""
        infos = infos_of(self._core.batch, buffers.masks)
        if chosen is None:
            chosen = np.ones(self.num_envs, bool)
        else:
            infos["action_mask"] = buffers.masks.copy()
            for values in infos.values():
                values[~chosen] = None if values.dtype == object else 0
        return infos | {f"_{key}": chosen.copy() for key in infos}

    def _final_infos(self, buffers: Any, ended: Any) -> dict[str, Any]:
        observations = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended).tolist():
            observations[index] = buffers.observation(self._core.observation, index)
        final = {"final_obs": observations, "final_info": self._infos(buffers, ended)}
        return final | {f"_{key}": ended.copy() for key in final}


def build_levels(envs: BatchEnv) -> None:
    """All of them now, instead of each when it is first drawn."""
    envs._core.batch.build_all_levels()
