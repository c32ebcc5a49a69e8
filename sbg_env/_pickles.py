"""Keeps the first release's pickles opening: they name our classes by the paths they had then."""

import sys
from types import ModuleType
from typing import Any

from sbg_env._encoding.v0.encoding import Offer
from sbg_env._encoding.v0.spaces import Buffers
from sbg_env._envs.core import EnvCore
from sbg_env._game.events import Event
from sbg_env._game.pickling import by_name
from sbg_env._game.records import Step
from sbg_env._runtime.agents import PolicyAgent, ScriptedAgent
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled.slots import Slot
from sbg_env._runtime.encoders import V0Encoder
from sbg_env._runtime.evaluation import Evaluation, GameResult


class _FirstBatch:
    """Becomes a `Batch`. Its slots held what the encoder now does."""

    def __setstate__(self, saved: dict[str, Any]) -> None:
        slots = saved["slots"]
        encoder = V0Encoder(len(slots), saved.pop("_with_facts"))
        encoder.offers = by_name(slots, Offer)
        self.__class__ = Batch  # type: ignore[assignment]
        self.__setstate__(saved | {"slots": by_name(slots, Slot), "encoder": encoder})


_CLASSES: dict[str, dict[str, type]] = {
    "sbg_env._envs.agents": {"PolicyAgent": PolicyAgent, "ScriptedAgent": ScriptedAgent},
    "sbg_env._envs.batch": {"Batch": _FirstBatch},
    "sbg_env._envs.evaluation": {"Evaluation": Evaluation, "GameResult": GameResult},
    "sbg_env._envs.session": {"Session": EnvCore},
    "sbg_env._envs.spaces": {"Views": Buffers},
    "sbg_env._events": {"Event": Event},
    "sbg_env._records": {"Step": Step},
}


def keep_old_paths() -> None:
    for path, classes in _CLASSES.items():
        sys.modules[path] = ModuleType(path)
        vars(sys.modules[path]).update(classes)
