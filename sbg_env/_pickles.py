"""Keeps the first release's pickles opening: they name our classes by the paths they had then."""

import sys
from types import ModuleType
from typing import Any

import numpy as np

from sbg_env._encoding.v0.encoding import Offer
from sbg_env._encoding.v0.spaces import Buffers
from sbg_env._engine.data.state import NOBODY
from sbg_env._envs.core import EnvCore
from sbg_env._game.events import Event
from sbg_env._game.pickling import by_name
from sbg_env._game.records import Step
from sbg_env._runtime.agents import PolicyAgent, ScriptedAgent
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled.slots import LEARNER, RANDOM_SIDE, Settings, Slot, TaskEntry
from sbg_env._runtime.encoders.v0 import V0Encoder
from sbg_env._runtime.evaluation import Evaluation, GameResult


class _FirstCore:
    """Becomes an `EnvCore`."""

    def __setstate__(self, saved: dict[str, Any]) -> None:
        batch = saved["batch"]
        batch.encoder.observation = saved["observation"]
        both_seats = bool(batch.opponents[0] == LEARNER)
        self.__class__ = EnvCore  # type: ignore[assignment]
        vars(self).update(saved, _levels=batch._levels, _both_seats=both_seats)


class _FirstBatch:
    """Becomes a `Batch`. Its slots held what the encoder now does."""

    def __setstate__(self, saved: dict[str, Any]) -> None:
        slots, settings = by_name(saved["slots"], Slot), by_name(saved["settings"], Settings)
        slots["next_task"], settings["seat"] = NOBODY, LEARNER
        encoder = V0Encoder(len(slots))
        encoder.offers = by_name(saved["slots"], Offer)
        saved |= {
            "opponents": saved["settings"]["opponent"],
            "_tasks": {0: saved.pop("task")},
            "_drawn": np.array([(0, RANDOM_SIDE)], TaskEntry.dtype),
        }
        self.__class__ = Batch  # type: ignore[assignment]
        self.__setstate__(saved | {"slots": slots, "settings": settings, "encoder": encoder})


_CLASSES: dict[str, dict[str, type]] = {
    "sbg_env._envs.agents": {"PolicyAgent": PolicyAgent, "ScriptedAgent": ScriptedAgent},
    "sbg_env._envs.batch": {"Batch": _FirstBatch},
    "sbg_env._envs.evaluation": {"Evaluation": Evaluation, "GameResult": GameResult},
    "sbg_env._envs.session": {"Session": _FirstCore},
    "sbg_env._envs.spaces": {"Views": Buffers},
    "sbg_env._events": {"Event": Event},
    "sbg_env._records": {"Step": Step},
}


def keep_old_paths() -> None:
    for path, classes in _CLASSES.items():
        sys.modules[path] = ModuleType(path)
        vars(sys.modules[path]).update(classes)
