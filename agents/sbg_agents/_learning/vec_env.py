"""A Stable-Baselines3 `VecEnv` over the native vector env."""

import time
from collections.abc import Iterable, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvObs, VecEnvStepReturn

from sbg_env import Agent
from sbg_env.toolkit.running import BatchEnv, ScenarioSource


def make_vec_env(
    task: ScenarioSource | Sequence[ScenarioSource], num_envs: int, **keywords: Any
) -> "BatchVecEnv":
    """`num_envs` games of a task or scenario for SB3. The keywords are the vector env's."""
    for name in keywords.keys() & {"scenario", "autoreset_mode"}:
        raise TypeError(f"make_vec_env takes no {name}: it sets that itself")
    batch = BatchEnv(num_envs, autoreset_mode=AutoresetMode.SAME_STEP, scenario=task, **keywords)
    return BatchVecEnv(batch)


class BatchVecEnv(VecEnv):
    """It reports finished games under `episode`, so it needs no `VecMonitor`."""

    def __init__(self, batch: BatchEnv) -> None:
        self._batch = batch
        super().__init__(batch.num_envs, batch.single_observation_space, batch.single_action_space)
        self.metadata["render_fps"] = batch.metadata["render_fps"]
        self._actions: Any = None
        self._returns, self._lengths = np.zeros(self.num_envs), np.zeros(self.num_envs, int)
        self._started = time.monotonic()

    def reset(self) -> VecEnvObs:
        if any(options != self._options[0] for options in self._options):
            raise ValueError("every env takes the same reset options")
        observations, infos = self._batch.reset(seed=self._seeds, options=self._options[0])
        self.reset_infos = _rows(infos)
        self._returns[:], self._lengths[:] = 0, 0
        self._reset_seeds()
        self._reset_options()
        return observations  # type: ignore[no-any-return]

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observations, rewards, terminated, truncated, infos = self._batch.step(self._actions)
        ended = terminated | truncated
        self._returns += rewards
        self._lengths += 1
        rows = _rows(infos)
        for index in np.flatnonzero(ended).tolist():
            self.reset_infos[index] = rows[index]
            episode = {"r": self._returns[index], "l": self._lengths[index]}
            rows[index] = {key: infos["final_info"][key][index] for key in rows[index]} | {
                "terminal_observation": infos["final_obs"][index],
                "TimeLimit.truncated": not terminated[index],
                "is_success": bool(infos["final_info"]["result"][index] > 0),
                "episode": episode | {"t": time.monotonic() - self._started},
            }
        self._returns[ended], self._lengths[ended] = 0, 0
        return observations, rewards.astype(np.float32), ended, rows

    def action_masks(self) -> np.ndarray:
        return self._batch.action_masks()

    def set_task(
        self,
        opponent: Agent | str | Sequence[Agent | str] | None = None,
        levels: str | Iterable[int] | None = None,
        scenario: ScenarioSource | Sequence[ScenarioSource] | None = None,
    ) -> None:
        """Change the opponent, the levels or the scenario, from each game's next reset on."""
        self._batch.set_task(opponent, levels, scenario)

    def close(self) -> None:
        self._batch.close()

    def render(self, mode: str | None = None) -> Any:
        """Frames are tiled, and the games' texts follow one another."""
        if mode not in (None, self.render_mode) or self.render_mode in (None, "rgb_array"):
            return super().render(mode)
        shown = self._batch.render()
        return "\n".join(shown) if self.render_mode == "ansi" else None

    def get_images(self) -> list[np.ndarray | None]:
        return list(self._batch.render() or [None] * self.num_envs)

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        if attr_name == "game":
            games = self._batch.games
            return [games[index] for index in self._get_indices(indices)]
        name = f"single_{attr_name}" if attr_name.endswith("_space") else attr_name
        return [getattr(self._batch, name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"cannot set {attr_name!r}: the games share one batch; see set_task")

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **keywords: Any
    ) -> list[Any]:
        chosen = list(self._get_indices(indices))
        if method_name == "action_masks":
            return list(self.action_masks()[chosen])
        if method_name == "render":
            shown = self._batch.render()
            return [shown[index] for index in chosen]
        if method_name != "set_task" or len(chosen) != self.num_envs:
            raise AttributeError(
                "env_method offers action_masks, render, and set_task for all envs at once"
            )
        self.set_task(*method_args, **keywords)
        return [None] * self.num_envs

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        return [wrapper_class.__name__ == "Monitor" for _ in self._get_indices(indices)]


def _rows(infos: dict[str, Any]) -> list[dict[str, Any]]:
    keys = [key for key in infos if not key.startswith(("_", "final_"))]
    columns = (infos[key].tolist() if infos[key].ndim == 1 else infos[key] for key in keys)
    return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True)]
