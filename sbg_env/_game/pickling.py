"""Takes up the records of games that were pickled, by this release or an earlier one."""

from types import SimpleNamespace
from typing import Any, cast

from sbg_env._engine.data.state import Model, State
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.turn import ask, give_moves
from sbg_env._jit.records import Record, restored

_PADDING = "spare"
_RENAMED = {"whim": "script_rng", "briefing": "assigned_at", "stream": "rng"}


def by_name(array: Any, record: type[Record]) -> Any:
    """An earlier release's records as today's. A field that they lack is 0."""
    upgraded = record.zeros(*array.shape)
    _copy_fields(upgraded, array)
    return upgraded


def _copy_fields(new: Any, old: Any) -> None:
    for field in old.dtype.names:
        if field == _PADDING or (name := _RENAMED.get(field, field)) not in new.dtype.names:
            continue
        if old[field].dtype.names:
            _copy_fields(new[name], old[field])
        else:
            new[name] = old[field]


def restored_games(states: Any, models: Any) -> tuple[Any, Any]:
    if "decision" in states.dtype.names:
        return restored(states, State), restored(models, Model)
    models = by_name(models, Model)
    upgraded = by_name(states, State)
    for state, own, side in zip(
        upgraded, models.reshape(len(states), -1), states["to_move"], strict=True
    ):
        give_moves(state, side)
        ask(cast(Table, SimpleNamespace(state=state, models=own)))
    return upgraded, models
