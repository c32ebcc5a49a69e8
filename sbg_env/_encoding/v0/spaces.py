"""Observation and action spaces, and the arrays that fill them."""

import math
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from gymnasium import spaces

from sbg_env._encoding.v0.continuous import CONTROLS
from sbg_env._encoding.v0.facts import ActionRow
from sbg_env._encoding.v0.observation import BOUND, Observation
from sbg_env._menu.actions import ACTIONS

ObservationKind = Literal["flat", "entities"]

_FLOAT = np.dtype(np.float32)
_FLAT = Observation.dtype.itemsize // _FLOAT.itemsize
_FACTS = ActionRow.dtype.itemsize // _FLOAT.itemsize


class _Table(NamedTuple):
    """Where one table lies in the `flat` observation."""

    columns: slice
    shape: tuple[int, ...]
    fields: tuple[str, ...]


def _table(name: str) -> _Table:
    layout: Any = Observation.dtype.fields
    dtype, offset = layout[name][:2]
    fields = dtype.base.names or ()
    start, shape = offset // _FLOAT.itemsize, (*dtype.shape, len(fields))
    return _Table(slice(start, start + math.prod(shape)), shape, fields)


_TABLES = {name: _table(name) for name in Observation.dtype.names or ()}


class Buffers(NamedTuple):
    """What the loop writes for a batch: a row of each array for each slot."""

    flat: Any
    masks: Any
    facts: Any  # It has no rows unless someone wants them.

    @classmethod
    def allocate(cls, size: int, with_facts: bool) -> Self:
        facts = np.empty((size if with_facts else 0, ACTIONS * _FACTS), _FLOAT)
        return cls(np.empty((size, _FLAT), _FLOAT), np.empty((size, ACTIONS), np.int8), facts)

    def take(self, rows: Any) -> "Buffers":
        """A copy of some rows, given as an array of indices or of flags."""
        facts = self.facts[rows] if len(self.facts) else self.facts
        return Buffers(self.flat[rows], self.masks[rows], facts)

    def observations(self, kind: str) -> Any:
        if kind == "flat":
            return self.flat
        tables = {n: self.flat[:, t.columns].reshape(-1, *t.shape) for n, t in _TABLES.items()}
        facts = self.facts.reshape(-1, ACTIONS, _FACTS)
        return tables | {"actions": facts, "mask": self.masks.copy()}

    def observation(self, kind: str, row: int) -> Any:
        """A copy of one slot's observation."""
        flat = self.flat[row].copy()
        if kind == "flat":
            return flat
        tables = {name: flat[table.columns].reshape(table.shape) for name, table in _TABLES.items()}
        facts = self.facts[row].reshape(ACTIONS, _FACTS).copy()
        return tables | {"actions": facts, "mask": self.masks[row].copy()}


def observation_space(kind: str) -> spaces.Space[Any]:
    if kind == "flat":
        return _box((_FLAT,))
    shapes = {name: table.shape for name, table in _TABLES.items()} | {"actions": (ACTIONS, _FACTS)}
    tables: dict[str, spaces.Space[Any]] = {name: _box(shape) for name, shape in shapes.items()}
    return spaces.Dict(tables | {"mask": spaces.MultiBinary(ACTIONS)})


def action_space(kind: str) -> spaces.Space[Any]:
    return spaces.Discrete(ACTIONS) if kind == "discrete" else spaces.Box(-1.0, 1.0, (CONTROLS,))


def field_names(kind: str) -> tuple[str, ...] | dict[str, tuple[str, ...]]:
    if kind == "entities":
        tables = {name: table.fields for name, table in _TABLES.items()}
        return tables | {"actions": ActionRow.dtype.names or ()}
    return tuple(
        f"{name}{list(row) if row else ''}.{field}"
        for name, table in _TABLES.items()
        for row in np.ndindex(table.shape[:-1])
        for field in table.fields
    )


def _box(shape: tuple[int, ...]) -> spaces.Box:
    return spaces.Box(-BOUND, BOUND, shape)
