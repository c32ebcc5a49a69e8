"""Built levels, in flat arrays that all the environments of a task share."""

import math
import threading
from collections.abc import Iterable
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np

from sbg_env._common.wording import unknown
from sbg_env._engine.data.board import Face, Patch
from sbg_env._engine.data.state import Model
from sbg_env._jit.records import Record, aligned_bytes
from sbg_env._navigation.navigator import Hop, RouteMap, Waypoint
from sbg_env._runtime.compiled.loop import Levels
from sbg_env._runtime.compiled.slots import UNBUILT, Level, PoolEntry
from sbg_env._scenario.scenario import Task, check_level

LEVELS = {"train": range(2_000), "test": range(10_000, 10_500)}
MAX_POOL = 10_000_000

# In the order of `Levels`.
_KINDS: dict[str, type[Record]] = {
    "levels": Level,
    "maps": RouteMap,
    "faces": Face,
    "patches": Patch,
    "waypoints": Waypoint,
    "hops": Hop,
    "models": Model,
}


class _Store:
    """Memory that grows at its end, seen as an array of each kind of record.

    So a level's parts lie side by side, in few pages. Older `arrays` still show their own rows.
    """

    def __init__(self) -> None:
        self._used = 0
        self._move_to(aligned_bytes(0))

    def add(self, rows: Any) -> tuple[int, int]:
        """Returns where the rows are in the array of their kind."""
        start = math.ceil(self._used / rows.itemsize)
        stop = start + len(rows)
        if stop * rows.itemsize > len(self._bytes):
            larger = aligned_bytes(2 * stop * rows.itemsize)
            larger[: self._used] = self._bytes[: self._used]
            self._move_to(larger)
        self._used = stop * rows.itemsize
        self._bytes[start * rows.itemsize : self._used] = rows.view(np.uint8)
        return start, stop

    def _move_to(self, room: Any) -> None:
        dtypes = (kind.dtype for kind in _KINDS.values())
        self._bytes = room
        self.arrays: Any = tuple(np.ndarray(len(room) // d.itemsize, d, room) for d in dtypes)


class LevelCache:
    """A task's levels, each built when it is first played. No result depends on which are built."""

    def __init__(self) -> None:
        self._store = _Store()
        self._known: dict[int, int] = {}
        self._lock = threading.Lock()

    @property
    def arrays(self) -> Levels:
        return cast(Levels, self._store.arrays)

    def row_of(self, task: Task, level: int) -> int:
        level = level if task.spec.generate else 0
        with self._lock:
            if level not in self._known:
                self._known[level] = self._build(task, level)
            return self._known[level]

    def pool_of(self, task: Task, levels: Any) -> Any:
        """The levels to draw from, with the rows of those that are built."""
        pool = PoolEntry.zeros(len(levels))
        pool["level"] = levels
        if task.spec.generate is None:
            pool["level_row"] = self.row_of(task, 0)
        else:
            pool["level_row"] = [self._known.get(level, UNBUILT) for level in levels.tolist()]
        return pool

    def _build(self, task: Task, level: int) -> int:
        scenario = task.level(level)
        parts = scenario._layout._asdict() | scenario._route_maps._asdict()
        built = Level.zeros(1)
        built["board"], built["state"] = parts["board"], parts["state"]
        for name in reversed(list(_KINDS)[1:]):  # What each step reads ends up beside the level.
            built[name] = self._store.add(parts[name])
        return self._store.add(built)[0]


_level_cache: WeakKeyDictionary[Task, LevelCache] = WeakKeyDictionary()


def level_cache_of(task: Task) -> LevelCache:
    return _level_cache.setdefault(task, LevelCache())


def level_numbers(levels: str | Iterable[int]) -> Any:
    """The `levels` keyword as an array."""
    if isinstance(levels, str):
        if levels not in LEVELS:
            raise ValueError(unknown("set of levels", levels, LEVELS) + ", or give level numbers")
        levels = LEVELS[levels]
    if not isinstance(levels, Iterable):
        forms = "'train', 'test' or a sequence of level numbers"
        raise ValueError(f"levels is {forms}, not {levels!r}")
    if isinstance(levels, range) and len(levels) > MAX_POOL:
        raise ValueError(f"there may be {MAX_POOL:,} levels at most")
    numbers = np.fromiter(map(check_level, levels), np.int64)
    if len(numbers) == 0:
        raise ValueError("levels is empty")
    return numbers
