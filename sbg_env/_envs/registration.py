"""The ways to make an environment: an id for each task in Gymnasium's registry, and PettingZoo."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import gymnasium

from sbg_env._scenario import library
from sbg_env._scenario.scenario import ScenarioSource

if TYPE_CHECKING:
    from sbg_env._envs.parallel import TeamEnv
    from sbg_env._envs.two_player import TwoPlayerEnv


def env_id(task: str, version: int = 0) -> str:
    """Of a built-in task by its full name or, for that version, of `custom`."""
    return f"sbg/{task.removesuffix('-v1').title()}-v{max(version, library.version_of(task))}"


def register_envs() -> None:
    for task in [*library.tasks(), "custom", "custom-v1"]:
        scenario = {} if task.startswith("custom") else {"scenario": task}
        gymnasium.register(
            env_id(task),
            entry_point="sbg_env._envs.single:Env",
            vector_entry_point="sbg_env._envs.vector:BatchEnv",
            kwargs=scenario | {"version": library.version_of(task)},
            # The env itself says when it needs a reset, and the tests run the full checker.
            order_enforce=False,
            disable_env_checker=True,
        )


def pettingzoo_env(task: ScenarioSource = "skirmish", **keywords: Any) -> "TwoPlayerEnv":
    """A two-sided task or scenario as a PettingZoo AEC env, whose agents are the two sides.

    The keywords are the Gymnasium env's, less `opponent` and `side`.
    """
    _need_pettingzoo("pettingzoo_env")
    from sbg_env._envs.two_player import TwoPlayerEnv

    return TwoPlayerEnv(task, **keywords)


def parallel_env(
    task: ScenarioSource | Sequence[ScenarioSource] = "skirmish-v1", **keywords: Any
) -> "TeamEnv":
    """A `-v1` task or a scenario as a PettingZoo `ParallelEnv`, whose agents are a side's models.

    The keywords are the Gymnasium env's.
    """
    _need_pettingzoo("parallel_env")
    from sbg_env._envs.parallel import TeamEnv

    return TeamEnv(task, **keywords)


def _need_pettingzoo(function: str) -> None:
    if find_spec("pettingzoo") is None:
        advice = 'in a clone of sbg-env, run: pip install ".[pettingzoo]"'
        raise ImportError(f"{function} needs the 'pettingzoo' extra; {advice}")
