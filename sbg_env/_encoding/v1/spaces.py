"""Observation and action spaces, and the arrays that fill them."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from gymnasium import spaces

from sbg_env._encoding.v1.actions import ACTIONS, CONTROLS, LANDMARKS
from sbg_env._encoding.v1.entities import MarkerRow, ModelRow, TerrainRow
from sbg_env._encoding.v1.flat import Flat
from sbg_env._encoding.v1.planes import PIXELS, Plane
from sbg_env._encoding.v1.previews import ActionRow
from sbg_env._encoding.v1.rows import BOUND, GameRow, LandmarkRow
from sbg_env._engine.data.board import MAX_MARKERS
from sbg_env._jit.records import Record
from sbg_env._navigation.landmarks import LandmarkKind

ObservationKind = Literal["flat", "entities", "previews", "planes"]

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
    """What the loop writes for a batch: a row of each array for each slot."""

    masks: Any
    flat: Any  # These two have no rows unless they are asked for.
    entities: Any  # With a game's rows end to end.
    seen: Any  # The observations, of whichever kind.

    @classmethod
    def allocate(cls, size: int, kind: str, room: Room) -> Self:
        flat = np.empty((size if kind == "flat" else 0, _width(Flat)), _FLOAT)
        seen: Any = flat
        entities = (flat[:0],) * len(TABLES)
        if kind == "planes":
            seen = np.empty((size, *_PLANES), np.uint8)
        elif has_tables(kind):
            shapes = _shapes(kind, room).items()
            seen = {name: np.empty((size, *shape), _FLOAT) for name, shape in shapes}
            entities = tuple(seen[name].reshape(size, -1) for name in TABLES)
        return cls(np.empty((size, ACTIONS), np.int8), flat, entities, seen)

    def take(self, rows: Any) -> "Buffers":
        """A copy of some rows, given as an array of indices or of flags."""
        return self._replace(masks=self.masks[rows], seen=self.observation("", rows))

    def observations(self, kind: str) -> Any:
        return self.seen

    def observation(self, kind: str, row: Any) -> Any:
        """A copy of one slot's observation."""
        if isinstance(self.seen, dict):
            return {name: table.take(row, axis=0) for name, table in self.seen.items()}
        return self.seen.take(row, axis=0)


def has_tables(kind: str) -> bool:
    return kind in _TABLES_OF


def observation_space(kind: str, room: Room) -> spaces.Space[Any]:
    if kind == "flat":
        return spaces.Box(-BOUND, BOUND, (_width(Flat),))
    if kind == "planes":
        return spaces.Box(0, 255, _PLANES, np.uint8)
    most = max(BOUND, room.models)  # An action's target is a row.
    return spaces.Dict(
        {name: spaces.Box(-BOUND, most, shape) for name, shape in _shapes(kind, room).items()}
    )


def action_space(kind: str) -> spaces.Space[Any]:
    return spaces.Discrete(ACTIONS) if kind == "discrete" else spaces.Box(-1.0, 1.0, (CONTROLS,))


def field_names(kind: str) -> tuple[str, ...] | dict[str, tuple[str, ...]]:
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
