"""`Scenario`, `load_scenario`, and the `Task` that both come from."""

import os
from collections import deque
from collections.abc import Mapping
from functools import cached_property, lru_cache
from operator import index
from pathlib import Path
from typing import Any, Self
from weakref import WeakValueDictionary

from sbg_env._common.wording import unknown
from sbg_env._navigation.charting import chart_routes
from sbg_env._navigation.navigator import RouteMaps
from sbg_env._scenario import library
from sbg_env._scenario.generation import generate, most_markers, most_models
from sbg_env._scenario.landmarks import find_landmarks
from sbg_env._scenario.layout import lay_out
from sbg_env._scenario.reading import read_file, read_mapping
from sbg_env._scenario.roster import check_drafts, forces_of
from sbg_env._scenario.schema import FORMAT, Spec
from sbg_env._scenario.source import ScenarioError, Source
from sbg_env._scenario.validation import validate
from sbg_env._scenario.values import SIDES

MAX_LEVEL = 2**63 - 1
HARD_LEVELS = range(10**9, 10**9 + 10**6)  # Of a task that has a `hard` block.
VERSIONS = (0, 1)

_recent: deque["Scenario"] = deque(maxlen=64)
forget_levels = _recent.clear


class Task:
    """A checked file, from which each level is made. With no `generate`, all levels are alike."""

    def __init__(self, source: Source, version: int | None = None) -> None:
        self.spec, self.source, self.version = validate(source), source, version
        check_drafts(self.spec, source)
        drafted = self.spec.generate and self.spec.generate.forces
        self.forces = None if drafted else forces_of(self.spec, source)  # If all levels share them.
        self._in_use: WeakValueDictionary[int, Scenario] = WeakValueDictionary()
        if self.spec.hard and not (self.spec.generate or source.lost(("generate",))):
            source.complain(("hard",), "hard levels need a 'generate' block beside them")
        # Laying out a level finds the remaining faults, and raises them all.
        self.first = Scenario(self, 0, source)
        source.data = None
        if self.spec.hard:
            self._check_hard_levels()

    @property
    def sides(self) -> list[str]:
        """Those that an agent can play: one in a drill, else both."""
        if not (sides := self.first._sides):
            raise ValueError(f"the scenario {self.spec.name!r} has no models")
        if self.spec.over:
            raise ValueError(f"the game in the scenario {self.spec.name!r} is already over")
        return sides

    @property
    def built_in(self) -> str | None:
        """Its name, if it is one of the tasks that have an id."""
        return None if self.version is None else self.source.name

    @cached_property
    def most_models(self) -> int:
        return max(sum(most_models(self.spec_of(level))) for level in (0, HARD_LEVELS.start))

    @property
    def most_markers(self) -> int:
        """On any level but a hard one."""
        return most_markers(self.spec)

    def largest_side(self, level: int) -> int:
        """On any level of the same kind as this one, hard or not."""
        return max(most_models(self.spec_of(level)))

    def spec_of(self, level: int) -> Spec:
        """What a level is made from."""
        return (
            self.spec.model_copy(update=self._changes(level)) if self._changes(level) else self.spec
        )

    def level(self, number: int) -> "Scenario":
        if self.spec.generate is None or number == 0:
            return self.first
        return Scenario(self, number, self._source_of(number))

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

    def _changes(self, level: int) -> dict[str, Any]:
        hard = self.spec.hard if level in HARD_LEVELS else None
        return {key: value for key, value in hard or () if value is not None}

    def _source_of(self, level: int) -> Source:
        """A fault in a hard level is told with its line in the `hard` block, if it has one."""
        lines, changed = self.source.lines, self._changes(level)
        if not changed:
            return Source(self.source.name, lines=lines)
        kept = {place: line for place, line in lines.items() if not changed.keys() & set(place[:1])}
        moved = {place[1:]: line for place, line in lines.items() if place[:1] == ("hard",)}
        return Source(f"{self.source.name} (hard)", lines=kept | moved)

    def _check_hard_levels(self) -> None:
        source = self._source_of(HARD_LEVELS.start)
        check_drafts(self.spec_of(HARD_LEVELS.start), source)
        if self.level(HARD_LEVELS.start)._sides != self.first._sides:
            raise source.refuse(("sides",), "the same sides must have models as on other levels")


class Scenario:
    """A table, two sides and a goal, ready to play. `load_scenario` makes one; it never changes."""

    def __init__(self, task: Task, level: int, source: Source) -> None:
        spec = task.spec_of(level)
        self._task = task
        self._level = level if spec.generate else None
        self._spec = generate(spec, level, source) if spec.generate else spec
        shared = task.forces if spec is task.spec else None
        self._forces = shared or forces_of(self._spec, source)
        self._layout = lay_out(self._spec, self._forces.roster, self._forces.records, source)
        source.check()

    @property
    def name(self) -> str:
        return self._spec.name

    @property
    def rules(self) -> str:
        """`"classic"`, `"2018"` or `"2024"`."""
        return self._spec.rules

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

    @property
    def _sides(self) -> list[str]:
        return [SIDES[side] for side in sorted({entry.side for entry in self._forces.roster})]

    @cached_property
    def _landmarks(self) -> Any:
        return find_landmarks(self._spec.terrain, self.board, self._layout)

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


def check_version(version: Any) -> int:
    if isinstance(version, bool) or version not in VERSIONS:
        raise ValueError(f"the version of an env is 0 or 1, not {version!r}")
    return int(version)


def open_tasks(sources: Any, version: int | None = None) -> tuple[list[Task], int]:
    """One scenario or a list, and the version of the env that is to play them.

    Unless it is given, that is the version that their names ask for, or else the oldest that
    can show their rules.
    """
    listed = list(sources) if isinstance(sources, list | tuple) else [sources]
    if not listed:
        raise ValueError("the list of scenarios is empty")
    asked = None if version is None else check_version(version)
    tasks = [open_task(source, asked) for source in listed]
    needed = max(task.version or int(not task.spec.is_classic) for task in tasks)
    version = needed if asked is None else asked
    for task in (task for task in tasks if task.version not in (None, version)):
        cause = f"{task.built_in} is a task of version {task.version}"
        raise ValueError(f"{cause}, so an env of version {version} cannot play it")
    for task in tasks if version == 0 else ():
        check_classic(task)
    return tasks, version


def check_classic(task: Task) -> None:
    if not task.spec.is_classic:
        cause = f"{task.spec.name!r} has the {task.spec.rules} rules, which -v0 cannot show"
        raise ValueError(f"{cause}; use sbg/Custom-v1, version=1 or --env-version 1")


def open_task(source: ScenarioSource, version: int | None = None) -> Task:
    """`version` says which task a bare name means."""
    if isinstance(source, Task):
        return source
    if isinstance(source, Scenario):
        return source._task if source.level is None else open_task(source.to_dict())
    if isinstance(source, Mapping):
        return Task(read_mapping(source))
    if not isinstance(source, str | os.PathLike):
        raise TypeError(f"a scenario is a path, a name or a mapping, not {type(source).__name__}")
    if isinstance(source, str) and (name := library.name_of(source, version)):
        return _built_in(name)
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (pathlib raises for an unknown user)
    if not path.suffix and path.parent == Path() and not os.path.lexists(path):
        built_in = library.tasks() | library.scenarios()
        raise ScenarioError(unknown("task, scenario or file", source, built_in))
    return Task(read_file(path))


@lru_cache
def _built_in(name: str) -> Task:
    if name in library.scenarios():
        return Task(read_file(library.scenarios()[name], name))
    return Task(read_file(library.tasks()[name], name), library.version_of(name))


def _as_data(spec: Spec) -> dict[str, Any]:
    head = {"format": FORMAT, "name": spec.name, "board": list(spec.board), "turns": spec.turns}
    return head | spec.model_dump(mode="json", exclude_defaults=True)


def draw_score(scenario: Scenario) -> float:
    """What a game with no winner scores: half, but nothing in a drill."""
    return 0.5 if len(scenario._task.sides) == 2 else 0.0
