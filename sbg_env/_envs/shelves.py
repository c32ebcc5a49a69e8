"""Built levels, in flat arrays that all the environments of a task share."""

import threading
from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from sbg_env._choices.guide import Hop, RouteMap, Waypoint
from sbg_env._engine.board import Face, Patch
from sbg_env._engine.records import Record
from sbg_env._engine.state import Model
from sbg_env._envs.compiled.loop import Levels
from sbg_env._envs.compiled.slots import UNBUILT, PoolEntry, Shelf
from sbg_env._scenario.scenario import Task, check_level
from sbg_env._scenario.source import unknown

LEVELS = {"train": range(2_000), "test": range(10_000, 10_500)}
MAX_POOL = 10_000_000

_PARTS: dict[str, type[Record]] = {
    "faces": Face,
    "patches": Patch,
    "models": Model,
    "maps": RouteMap,
    "waypoints": Waypoint,
    "hops": Hop,
}


class _Pile:
    """An array that grows at its end. Whoever holds an older `array` still sees its own rows."""

    def __init__(self, record: type[Record]) -> None:
        self._record, self.array, self._count = record, record.zeros(1), 0

    def add(self, rows: Any) -> tuple[int, int]:
        start, stop = self._count, self._count + len(rows)
        if stop > len(self.array):
            old, self.array = self.array, self._record.aligned(2 * stop)
            self.array[:start].view(np.uint8)[:] = old[:start].view(np.uint8)
        self.array[start:stop].view(np.uint8)[:] = rows.view(np.uint8)
        self._count = stop
        return start, stop


class Shelves:
    """A task's levels, each built when it is first played. No result depends on which are built."""

    def __init__(self) -> None:
        kinds: dict[str, type[Record]] = {"shelves": Shelf, **_PARTS}
        self._piles = {name: _Pile(kind) for name, kind in kinds.items()}
        self._known: dict[int, int] = {}
        self._lock = threading.Lock()
        self.arrays = self._gather()

    def shelf_of(self, task: Task, level: int) -> int:
        level = level if task.spec.generate else 0
        with self._lock:
            if level not in self._known:
                self._known[level] = self._build(task, level)
            return self._known[level]

    def pool_of(self, task: Task, levels: Any) -> Any:
        """The levels to draw from, with the shelves of those that are built."""
        pool = PoolEntry.zeros(len(levels))
        pool["level"] = levels
        if task.spec.generate is None:
            pool["shelf"] = self.shelf_of(task, 0)
        else:
            pool["shelf"] = [self._known.get(level, UNBUILT) for level in levels.tolist()]
        return pool

    def _build(self, task: Task, level: int) -> int:
        scenario = task.level(level)
        parts = scenario._layout._asdict() | scenario._atlas._asdict()
        shelf = Shelf.zeros(1)
        shelf["board"], shelf["state"] = parts["board"], parts["state"]
        for name in _PARTS:
            shelf[name] = self._piles[name].add(parts[name])
        index, _ = self._piles["shelves"].add(shelf)
        self.arrays = self._gather()
        return index

    def _gather(self) -> Levels:
        return tuple(pile.array for pile in self._piles.values())


_shelves: WeakKeyDictionary[Task, Shelves] = WeakKeyDictionary()


def shelves_of(task: Task) -> Shelves:
    return _shelves.setdefault(task, Shelves())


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
