"""The records that a script thinks in."""

from typing import Annotated

from sbg_env._engine.data.board import MAX_MARKERS, MAX_MODELS
from sbg_env._engine.data.plan import Command
from sbg_env._jit.records import Record, Rows
from sbg_env._menu.scratch import MenuScratch

HORIZONS = 4


class Front(Record):
    """The tactician's forecast of its lead in models at a marker."""

    lead: Annotated[Rows[float], HORIZONS]


class Share(Record):
    """One model's part in that forecast, if it went to that marker."""

    adds: Annotated[Rows[float], HORIZONS]
    cost: float
    pull: float  # For an enemy, the chance that it goes there.


class ScriptScratch(Record):
    """A script's menu, its forecast, and the best order that it has found so far."""

    menu: MenuScratch
    points: Annotated[Rows[float], HORIZONS]  # What a marker pays at each horizon.
    gains: Annotated[Rows[float], HORIZONS]
    fronts: Annotated[Rows[Front], MAX_MARKERS]
    best: Command
    best_value: float
    weights: Annotated[Rows[float], MAX_MODELS]
    intents: Annotated[Rows[int], MAX_MODELS]
    shares: Annotated[Rows[Share], MAX_MODELS * MAX_MARKERS]
    costs: Annotated[Rows[float], MAX_MODELS * MAX_MARKERS]
