"""Learners, a planner, and the `sbg` command. Each part is imported when it is first asked for."""

from typing import TYPE_CHECKING, Any

from sbg_agents._common.extras import require as _require

if TYPE_CHECKING:
    from sbg_agents._advice.advising import advise
    from sbg_agents._advice.judging import judge
    from sbg_agents._learning.policy import ActionScoringPolicy
    from sbg_agents._learning.vec_env import make_vec_env
    from sbg_agents._players.loading import load
    from sbg_agents._reach.reach import reach

__all__ = ["ActionScoringPolicy", "advise", "judge", "load", "make_vec_env", "reach"]

_HOMES = {
    "ActionScoringPolicy": "_learning.policy",
    "advise": "_advice.advising",
    "judge": "_advice.judging",
    "load": "_players.loading",
    "make_vec_env": "_learning.vec_env",
    "reach": "_reach.reach",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_require(f"sbg_agents.{_HOMES[name]}", name), name)
