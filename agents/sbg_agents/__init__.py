"""Learners, a planner, and the `sbg` command. Torch is imported only by what needs it."""

from typing import TYPE_CHECKING, Any

from sbg_agents._advice import advise
from sbg_agents._common.extras import require as _require
from sbg_agents._players.loading import load
from sbg_agents._reach.reach import reach

if TYPE_CHECKING:
    from sbg_agents._learning.policy import ActionScoringPolicy
    from sbg_agents._learning.vec_env import make_vec_env

__all__ = ["ActionScoringPolicy", "advise", "load", "make_vec_env", "reach"]

_NEED_TORCH = {"ActionScoringPolicy": "policy", "make_vec_env": "vec_env"}


def __getattr__(name: str) -> Any:
    if name not in _NEED_TORCH:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_require(f"sbg_agents._learning.{_NEED_TORCH[name]}", name), name)
