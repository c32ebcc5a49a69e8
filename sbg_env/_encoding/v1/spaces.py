"""Observation and action spaces, and the arrays that fill them."""

import math
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from gymnasium import spaces

from sbg_env._encoding.spaces import AnyText
from sbg_env._encoding.v1.actions import ACTIONS, CONTROLS, LANDMARKS
from sbg_env._encoding.v1.entities import MarkerRow, ModelRow, TerrainRow
from sbg_env._encoding.v1.flat import Flat
from sbg_env._encoding.v1.planes import PIXELS, Plane
from sbg_env._encoding.v1.previews import ActionRow
from sbg_env._encoding.v1.rows import BOUND, GameRow, LandmarkRow
from sbg_env._engine.data.board import MAX_MARKERS
from sbg_env._jit.records import Record
from sbg_env._navigation.landmarks import LandmarkKind

ObservationKind = Literal["flat", "entities", "previews", "planes", "text"]

LONGEST_REPLY, LONGEST_TEXT = 100_000, 1_000_000

TABLES: dict[str, type[Record]] = {
    "game": GameRow,
    "models": ModelRow,
    "markers": MarkerRow,
    "landmarks": LandmarkRow,
    "terrain": TerrainRow,
}
_TABLES_OF = {"entities": TABLES, "previews": TABLES | {"actions": ActionRow}}
_FLOAT = np.dtype(np.float32)
_PLANES = len(Plane), PIXELS, PIXELS


class Room(NamedTuple):
    """The rows that `entities` has for models and for terrain. These do for every built-in task."""

    models: int = 64
    terrain: int = 64


class Buffers(NamedTuple):
    """What the loop writes for a batch: an item of `masks` and of `seen` for each slot."""

    masks: Any
    seen: Any  # The observations, of whichever kind.
    # Views of that, as the loop takes it: a row to a model. They have none for another kind.
    flat: Any
    entities: Any

    @classmethod
    def allocate(cls, shape: tuple[int, ...], kind: str, room: Room) -> Self:
        rows = math.prod(shape)
        flat = np.empty((rows if kind == "flat" else 0, _width(Flat)), _FLOAT)
        entities = (flat[:0],) * len(TABLES)
        seen: Any
        if kind == "flat":
            seen = flat.reshape(*shape, _width(Flat))
        elif kind == "planes":
            seen = np.empty((*shape, *_PLANES), np.uint8)
        elif kind == "text":
            seen = np.full(shape, "", object)
        else:
            tables = _shapes(kind, room)
            seen = {name: np.empty((*shape, *table), _FLOAT) for name, table in tables.items()}
            entities = tuple(seen[name].reshape(rows, math.prod(tables[name])) for name in TABLES)
        return cls(np.empty((*shape, ACTIONS), np.int8), seen, flat, entities)

    def take(self, slots: Any) -> "Buffers":
        """A copy of some slots' masks and observations."""
        return self._replace(masks=self.masks[slots], seen=self._seen_in(slots))

    def observations(self, kind: str) -> Any:
        return _as_tuples(self.seen) if kind == "text" else self.seen

    def observation(self, kind: str, slot: int) -> Any:
        """A copy of one slot's."""
        return _as_tuples(self.seen[slot]) if kind == "text" else self._seen_in(slot)

    def _seen_in(self, slots: Any) -> Any:
        if isinstance(self.seen, dict):
            return {name: table.take(slots, axis=0) for name, table in self.seen.items()}
        return self.seen.take(slots, axis=0)


def _as_tuples(texts: Any) -> Any:
    """As Gymnasium batches text."""
    return texts if isinstance(texts, str) else tuple(map(_as_tuples, texts))


def has_tables(kind: str) -> bool:
    return kind in _TABLES_OF


def observation_space(kind: str, room: Room) -> spaces.Space[Any]:
    if kind == "flat":
        return spaces.Box(-BOUND, BOUND, (_width(Flat),))
    if kind == "text":
        return AnyText(LONGEST_TEXT)
    if kind == "planes":
        return spaces.Box(0, 255, _PLANES, np.uint8)
    most = max(BOUND, room.models)  # An action's target is a row.
    return spaces.Dict(
        {name: spaces.Box(-BOUND, most, shape) for name, shape in _shapes(kind, room).items()}
    )


def action_space(kind: str) -> spaces.Space[Any]:
    if kind == "text":
        return AnyText(LONGEST_REPLY)
    return spaces.Discrete(ACTIONS) if kind == "discrete" else spaces.Box(-1.0, 1.0, (CONTROLS,))


def field_names(kind: str) -> tuple[str, ...] | dict[str, tuple[str, ...]]:
    if kind == "text":
        return ()
    if kind == "planes":
        return tuple(plane.name.lower() for plane in Plane)
    if has_tables(kind):
        return {name: tuple(_columns(row.dtype)) for name, row in _TABLES_OF[kind].items()}
    return tuple(
        f"{name}{list(row) if row else ''}.{column}"
        for name in Flat.dtype.names or ()
        for row in np.ndindex(Flat.dtype[name].shape)
        for column in _columns(Flat.dtype[name].base)
    )


def overview_fields(team: int, terrain: int) -> dict[str, list[str]]:
    """The numbers of each table of `state()`."""
    models = [f"{side}[{place}]" for side in ("friends", "enemies") for place in range(team)]
    rows = {
        "game": ["game"],
        "models": models,
        "markers": [f"markers[{row}]" for row in range(MAX_MARKERS)],
        "terrain": [f"terrain[{row}]" for row in range(terrain)],
    }
    columns = {table: list(_columns(TABLES[table].dtype)) for table in rows}
    return {table: [f"{r}.{c}" for r in rows[table] for c in columns[table]] for table in rows}


def _columns(row: np.dtype[Any]) -> Iterator[str]:
    """A record within a row only groups some of its columns."""
    for name in row.names or ():
        if row[name].names:
            yield from _columns(row[name])
        else:
            yield from (f"{name}{list(i) if i else ''}" for i in np.ndindex(row[name].shape))


def _shapes(kind: str, room: Room) -> dict[str, tuple[int, ...]]:
    rows = room._asdict() | {"markers": MAX_MARKERS, "actions": ACTIONS}
    rows["landmarks"] = len(LandmarkKind) * LANDMARKS
    return {
        name: (rows[name], _width(row)) if name in rows else (_width(row),)
        for name, row in _TABLES_OF[kind].items()
    }


def _width(row: type[Record]) -> int:
    return row.dtype.itemsize // _FLOAT.itemsize
