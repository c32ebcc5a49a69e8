"""Keeps the first release's pickles opening: they name our classes by the paths they had then."""

import sys
from importlib import import_module

_MOVED = {
    "_envs.agents": "_runtime.agents",
    "_envs.batch": "_runtime.batch",
    "_envs.evaluation": "_runtime.evaluation",
    "_envs.session": "_envs.core",
    "_envs.spaces": "_encoding.v0.spaces",
    "_events": "_game.events",
    "_records": "_game.records",
}


def keep_old_paths() -> None:
    for old, new in _MOVED.items():
        sys.modules[f"sbg_env.{old}"] = import_module(f"sbg_env.{new}")
