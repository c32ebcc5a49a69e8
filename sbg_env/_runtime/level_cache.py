"""Built levels, in flat arrays that every batch in the process shares, up to a limit.

No result depends on which levels are built.
"""

import math
import os
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, cast
from weakref import WeakKeyDictionary, WeakSet

import numpy as np

from sbg_env._engine.data.board import Face, Patch
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._jit.records import Record, aligned_bytes, clone
from sbg_env._navigation.landmarks import Landmark
from sbg_env._navigation.navigator import Hop, RouteMap, Waypoint
from sbg_env._runtime.compiled.loop import Levels
from sbg_env._runtime.compiled.slots import UNBUILT, Level, PoolEntry
from sbg_env._scenario.scenario import Scenario, Task, forget_levels

LIMIT_VARIABLE = "SBG_LEVEL_CACHE_MB"
DEFAULT_LIMIT = 256 * 10**6
_PATIENCE = 0.5  # Seconds.
KEPT_SHARE = 0.75  # Of the limit, when room is made.
LEAST_SHARE = 1 / 16  # Of the levels to draw from. A cache that holds fewer hardly ever helps.

# In the order of `Levels`, after the `Level`s themselves.
PARTS: dict[str, type[Record]] = {
    "maps": RouteMap,
    "faces": Face,
    "patches": Patch,
    "waypoints": Waypoint,
    "hops": Hop,
    "models": Model,
    "landmarks": Landmark,
}

Parts = dict[str, Any]


def parts_of(scenario: Scenario) -> Parts:
    parts = scenario._layout._asdict() | scenario._route_maps._asdict()
    parts["landmarks"] = scenario._landmarks
    return {name: parts[name] for name in PARTS}


class _Store:
    """Memory that grows at its end, seen as an array of each kind of record.

    So a level's parts lie side by side, in few pages. Older `arrays` still show their own rows.
    """

    def __init__(self) -> None:
        self.used = 0
        self._move_to(aligned_bytes(0))

    def add(self, level: Any, parts: Parts) -> int:
        """Returns the level's row."""
        for name in reversed(PARTS):  # What each step reads ends up beside the level.
            level[name] = self._add(parts[name])
        return self._add(level)[0]

    def copy_of(self, row: int) -> tuple[Any, Parts]:
        level = clone(self.arrays[0][row : row + 1])
        arrays = zip(PARTS, self.arrays[1:], strict=True)
        return level, {name: clone(array[slice(*level[name][0])]) for name, array in arrays}

    def _add(self, rows: Any) -> tuple[int, int]:
        start = math.ceil(self.used / rows.itemsize)
        stop = start + len(rows)
        if stop * rows.itemsize > len(self._bytes):
            # Only the pages in use take up memory.
            larger = aligned_bytes(max(2 * stop * rows.itemsize, min(_limit(), DEFAULT_LIMIT)))
            larger[: self.used] = self._bytes[: self.used]
            self._move_to(larger)
        self.used = stop * rows.itemsize
        self._bytes[start * rows.itemsize : self.used] = rows.view(np.uint8)
        return start, stop

    def _move_to(self, room: Any) -> None:
        dtypes = Level.dtype, *(kind.dtype for kind in PARTS.values())
        self._bytes = room
        self.arrays: Any = tuple(np.ndarray(len(room) // d.itemsize, d, room) for d in dtypes)


class LevelPool:
    """One batch's hold on the cache: the rows of the levels that it may draw, and is playing."""

    def __init__(self, tasks: list[Task], levels: Any, in_play: Any) -> None:
        self.tasks, self.in_play, self.lost = tasks, in_play, False
        self.entries = PoolEntry.zeros(len(tasks) * len(levels))
        self.reading = threading.Lock()  # Held while the loop runs, so that no level moves.
        self._by_task = self.entries.reshape(len(tasks), -1)
        with _cache.lock:
            for task, entries in zip(tasks, self._by_task, strict=True):
                known = _cache.rows.get(task, {})
                entries["level"], entries["level_row"] = levels, known.get(0, UNBUILT)
                if task.spec.generate:
                    entries["level_row"] = [known.get(level, UNBUILT) for level in levels.tolist()]
            _cache.pools.add(self)

    @property
    def arrays(self) -> Levels:
        return cast(Levels, _cache.store.arrays)

    def build(self, task: Task, level: int, slot: int, entry: int) -> None:
        """Give a level's row to a slot and to an entry, either of which may be `NOBODY`."""
        with _cache.lock:
            row = _cache.row_of(task, level if task.spec.generate else 0)
            if slot != NOBODY:
                self.in_play[slot] = row
            if entry != NOBODY:
                which, place = divmod(entry, self._by_task.shape[1])
                self._by_task["level_row"][which, place if task.spec.generate else slice(None)] = (
                    row
                )

    def build_all(self) -> None:
        levels = self._by_task["level"][0].tolist()
        for which, task in enumerate(self.tasks):
            for place, level in enumerate(levels if task.spec.generate else [0]):
                self.build(task, level, NOBODY, which * len(levels) + place)

    def release(self) -> None:
        """Free the tasks' levels, unless another batch has them too.

        The garbage collector may close an env in the middle of anything, so this can give up.
        """
        with suppress(TimeoutError), _holding([_cache.lock], _PATIENCE):
            _cache.pools.discard(self)
            others = list(_cache.pools)
            if unused := set(self.tasks).difference(*(pool.tasks for pool in others)):
                with _holding([pool.reading for pool in others], _PATIENCE):
                    for task in unused:
                        _cache.rows.pop(task, None)
                    _cache.keep_only(_cache.all_rows(), _Store(), others)
                forget_levels()


class _LevelCache:
    """The store, and which level of which task is in each of its rows."""

    def __init__(self) -> None:
        self.lock, self.store = threading.Lock(), _Store()
        self.rows: WeakKeyDictionary[Task, dict[int, int]] = WeakKeyDictionary()
        self.pools: WeakSet[LevelPool] = WeakSet()
        self._needed = 0  # More than the limit, if the levels in play take up that much.

    def row_of(self, task: Task, level: int) -> int:
        if level not in self.rows.setdefault(task, {}):
            scenario, built = task.remembered_level(level), Level.zeros(1)
            parts = parts_of(scenario)
            built["board"], built["state"] = scenario._layout.board, scenario._layout.state
            size = sum(part.nbytes + part.itemsize for part in (built, *parts.values()))
            room = self._room_for(size)
            if self.store.used + size > max(room, self._needed):
                self._make_room(room)
            row = self.store.add(built, parts)
            self.rows[task][level] = row
        return self.rows[task][level]

    def all_rows(self) -> Any:
        """With those of the tasks that a batch no longer draws, but is still playing."""
        rows = {row for known in self.rows.values() for row in known.values()}
        rows.update(*(pool.in_play.tolist() for pool in self.pools))
        return np.array(sorted(rows - {UNBUILT}), int)

    def keep_only(self, rows: Any, store: _Store, pools: list[LevelPool]) -> None:
        """Close up these rows, which are in order, in this store or in a new one."""
        try:
            old, self.store, store.used = self.store, store, 0
            moved = {row: store.add(*old.copy_of(row)) for row in rows.tolist()}
            for task, known in list(self.rows.items()):
                self.rows[task] = {n: moved[row] for n, row in known.items() if row in moved}
            for held in (each for p in pools for each in (p.in_play, p.entries["level_row"])):
                built = held != UNBUILT
                held[built] = [moved.get(row, UNBUILT) for row in held[built].tolist()]
        except BaseException:  # After Ctrl-C in a notebook, no row may be trusted.
            self.rows.clear()
            for pool in pools:
                pool.lost = True
            raise

    def _room_for(self, level_size: int) -> float:
        """The limit, or a small part of it where levels are too many to come round again."""
        fewest = min((len(pool.entries) for pool in self.pools), default=0)
        return _limit() * (LEAST_SHARE if _limit() < LEAST_SHARE * fewest * level_size else 1)

    def _make_room(self, room: float) -> None:
        """The levels in play stay, and so do as many of the newest others as there is room for."""
        rows = self.all_rows()
        sizes = np.diff(rows, prepend=0) * Level.dtype.itemsize
        pools = list(self.pools)
        with _holding([pool.reading for pool in pools]):
            in_play = np.isin(rows, np.concatenate([pool.in_play for pool in pools]))
            from_here_on = (sizes * ~in_play)[::-1].cumsum()[::-1]
            fits = from_here_on + sizes[in_play].sum() <= KEPT_SHARE * room
            self.keep_only(rows[in_play | fits], self.store, pools)
        self._needed = int(self.store.used / KEPT_SHARE)


@contextmanager
def _holding(locks: list[Any], seconds: float = -1) -> Iterator[None]:
    with ExitStack() as stack:
        for lock in locks:
            if not lock.acquire(timeout=seconds):
                raise TimeoutError
            stack.callback(lock.release)
        yield


def _limit() -> int:
    text = os.environ.get(LIMIT_VARIABLE, "").strip()
    if text and not text.isdecimal():
        raise ValueError(f"{LIMIT_VARIABLE} is a whole number of megabytes, not {text!r}")
    return int(text) * 10**6 if text else DEFAULT_LIMIT


_cache = _LevelCache()
