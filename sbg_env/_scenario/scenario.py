"""`Scenario`, `load_scenario`, and the `Task` that both come from."""

import os
from collections import deque
from collections.abc import Mapping
from functools import cached_property, lru_cache
from operator import index
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

from sbg_env._common.wording import fold, unknown
from sbg_env._navigation.charting import chart_routes
from sbg_env._navigation.navigator import RouteMaps
from sbg_env._scenario import library
from sbg_env._scenario.generation import generate
from sbg_env._scenario.layout import lay_out
from sbg_env._scenario.reading import read_file, read_mapping
from sbg_env._scenario.roster import model_records, roster_of
from sbg_env._scenario.schema import FORMAT, Spec
from sbg_env._scenario.source import ScenarioError, Source
from sbg_env._scenario.validation import validate
from sbg_env._scenario.values import SIDES

MAX_LEVEL = 2**63 - 1

_recent: deque["Scenario"] = deque(maxlen=64)
forget_levels = _recent.clear


class Task:
    """A checked file, from which each level is made. With no `generate`, all levels are alike."""

    def __init__(self, source: Source) -> None:
        self.spec = validate(source)
        self.roster = roster_of(self.spec, source)
        self.names = [entry.name for entry in self.roster]
        self.indices = {name: number for number, name in enumerate(self.names)}
        self.records = model_records(self.roster, self.spec, source)
        self.source = source
        self._in_use: WeakValueDictionary[int, Scenario] = WeakValueDictionary()
        # Laying out a level finds the remaining faults, and raises them all.
        self.first = Scenario(self, 0, source)
        source.data = None

    @property
    def sides(self) -> list[str]:
        """Those that an agent can play: one in a drill, else both."""
        sides: list[str] = [SIDES[side] for side in sorted({entry.side for entry in self.roster})]
        if not sides:
            raise ValueError(f"the scenario {self.spec.name!r} has no models")
        if self.spec.over:
            raise ValueError(f"the game in the scenario {self.spec.name!r} is already over")
        return sides

    @property
    def built_in(self) -> str | None:
        """Its name, if it is one of the tasks that have an id."""
        name = self.source.name
        return name if name in library.tasks() and _built_in(name) is self else None

    def level(self, number: int) -> "Scenario":
        if self.spec.generate is None or number == 0:
            return self.first
        return Scenario(self, number, Source(self.source.name, lines=self.source.lines))

    def remembered_level(self, number: int) -> "Scenario":
        """`level`, but the same one for as long as anyone holds it, and a little longer."""
        scenario = self._in_use.get(number) if self.spec.generate else self.first
        if scenario is None:
            scenario = self._in_use[number] = self.level(number)
            _recent.append(scenario)
        return scenario

    @cached_property
    def data(self) -> dict[str, Any]:
        return _as_data(self.spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return open_task, (self.data,)

    def __deepcopy__(self, memo: Any) -> Self:
        return self


class Scenario:
    """A table, two sides and a goal, ready to play. `load_scenario` makes one; it never changes."""

    def __init__(self, task: Task, level: int, source: Source) -> None:
        self._task = task
        self._level = level if task.spec.generate else None
        self._spec = generate(task.spec, level, source) if task.spec.generate else task.spec
        self._layout = lay_out(self._spec, task.roster, task.records, source)
        source.check()

    @property
    def name(self) -> str:
        return self._spec.name

    @property
    def board(self) -> tuple[float, float]:
        """Width and depth, in inches."""
        return self._spec.board

    @property
    def turns(self) -> int:
        return self._spec.turns

    @property
    def markers(self) -> tuple[tuple[float, float], ...]:
        return tuple(self._spec.goal.markers) if self._spec.goal else ()

    @property
    def level(self) -> int | None:
        """The level number, if a task generated this table."""
        return self._level

    def to_dict(self) -> dict[str, Any]:
        """The scenario as it was understood, in inches: JSON-ready, and fit to load again."""
        return _as_data(self._spec)

    @cached_property
    def _route_maps(self) -> RouteMaps:
        return chart_routes(*self._layout)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self._spec == other._spec

    def __hash__(self) -> int:
        return hash((self.name, self.board, self.markers))

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r}{'' if self._level is None else f', level {self._level}'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Task.level, (self._task, self._level or 0)

    def __deepcopy__(self, memo: Any) -> Self:
        return self


ScenarioSource = str | os.PathLike[str] | Mapping[str, Any] | Scenario | Task


def load_scenario(source: ScenarioSource, level: int = 0) -> Scenario:
    """Load a YAML or JSON file, a mapping, or a built-in scenario or task by name.

    `level` picks one of a task's tables. Raises `ScenarioError`, with every fault that it found.
    """
    if isinstance(source, Scenario):
        return source
    return open_task(source).level(check_level(level))


def check_level(level: Any) -> int:
    if isinstance(level, bool) or not hasattr(level, "__index__") or not 0 <= level <= MAX_LEVEL:
        raise ValueError(f"a level is a whole number, 0 or more, not {level!r}")
    return index(level)


def open_task(source: ScenarioSource) -> Task:
    if isinstance(source, Task):
        return source
    if isinstance(source, Scenario):
        return source._task if source.level is None else open_task(source.to_dict())
    if isinstance(source, Mapping):
        return Task(read_mapping(source))
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"a scenario is a path, a name or a mapping, not {type(source).__name__}")
    built_in = library.tasks() | library.scenarios()
    name = fold(str(source)).removeprefix("sbg/").removesuffix("_v0")
    if isinstance(source, str) and name in built_in:
        return _built_in(name)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (pathlib raises for an unknown user)
    if not path.suffix and path.parent == Path() and not os.path.lexists(path):
        raise ScenarioError(unknown("task, scenario or file", source, built_in))
    return Task(read_file(path))


@lru_cache
def _built_in(name: str) -> Task:
    return Task(read_file((library.tasks() | library.scenarios())[name], name))


def _as_data(spec: Spec) -> dict[str, Any]:
    head = {"format": FORMAT, "name": spec.name, "board": list(spec.board), "turns": spec.turns}
    return head | spec.model_dump(mode="json", exclude_defaults=True)


def draw_score(scenario: Scenario) -> float:
    """What a game with no winner scores: half, but nothing in a drill."""
    return 0.5 if len(scenario._task.sides) == 2 else 0.0
