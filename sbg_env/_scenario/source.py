"""Where a scenario came from, and what is wrong with it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

Place = tuple[str | int, ...]  # The keys and indices that lead to a value.
Box = tuple[float, float, float, float]

BARE = Ellipsis  # The value of a key that was written alone, with no colon.
MAX_PROBLEMS = 200
_AGAIN = "given again"  # No folded key has a space.


class ScenarioError(ValueError):
    """A scenario cannot be loaded. `problems` has a line for each cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


@dataclass
class Source:
    """A scenario's raw data, with the line of each value. It collects problems, to give them all.

    Faulty parts are dropped or mended, so that the rest can be checked. Methods take places in the
    data as it now is; messages give them as they were written.
    """

    name: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)
    problems: dict[str, int] = field(default_factory=dict)  # Each message, and its line.
    blanks: list[Box] = field(default_factory=list)  # Where terrain was dropped.
    _lost: set[Place] = field(default_factory=set)
    _renamed: dict[Place, str | int] = field(default_factory=dict)
    _survivors: dict[Place, list[int]] = field(default_factory=dict)

    def complain(self, place: Place, cause: str, line: int = 0) -> None:
        """Note a fault, unless it only follows from an earlier one at the same place."""
        if not self.doubts(place):
            self._note(place, cause, line)

    def warn(self, place: Place, cause: str) -> None:
        """For a source that only collects warnings. Those past the limit are left out."""
        if len(self.problems) < MAX_PROBLEMS:
            self._note(place, cause, 0)

    def refuse(self, place: Place, cause: str, line: int = 0) -> ScenarioError:
        self._note(place, cause, line)
        return self.error()

    def error(self, *closing: str) -> ScenarioError:
        return ScenarioError(*sorted(self.problems, key=self.problems.__getitem__), *closing)

    def check(self) -> None:
        if self.problems:
            raise self.error()

    def at(self, place: Place) -> Any:
        value = self.data
        for step in place:
            value = value[step]
        return value

    def rename(self, place: Place, key: str | None) -> None:
        """Read an unknown key as `key`, or forget it."""
        holder = self.at(place[:-1])
        value = holder.pop(place[-1])
        if key is not None:
            holder[key] = value
            self._renamed[(*self._as_written(place[:-1]), key)] = place[-1]

    def drop(self, places: Iterable[Place]) -> None:
        for place in sorted(places, key=_deepest_and_last, reverse=True):
            self.lose(place)
            holder, last = self.at(place[:-1]), place[-1]
            if isinstance(last, int):
                written = self._as_written(place[:-1])
                del self._survivors.setdefault(written, list(range(len(holder))))[last]
                del holder[last]
            else:
                holder.pop(last, None)

    def lose(self, place: Place) -> None:
        self._lost.add(self._as_written(place))

    def lost(self, *places: Place) -> bool:
        """Whether what was written at any of these places had to be left out."""
        return bool(self._lost) and any(self._as_written(p) in self._lost for p in places)

    def doubled(self, place: Place) -> bool:
        """Whether a key was given twice, so that its second value was left out."""
        return self.lost((*place, _AGAIN))

    def lose_double(self, place: Place) -> None:
        self.lose((*place, _AGAIN))

    def lost_within(self, place: Place) -> bool:
        written = self._as_written(place)
        return any(lost[: len(written)] == written for lost in self._lost)

    def doubts(self, *places: Place) -> bool:
        """Whether any of these places was left out, or has a key that is only our guess."""
        guessed = ((*self._as_written(p[:-1]), *p[-1:]) in self._renamed for p in places)
        return self.lost(*places) or any(guessed)

    def is_blank(self, x: float, y: float, reach: float, *, surely: bool = False) -> bool:
        """Whether dropped terrain may have lain near a point, or is `surely` known to have."""
        return any(
            x0 - reach <= x <= x1 + reach and y0 - reach <= y <= y1 + reach
            for x0, y0, x1, y1 in self.blanks
            if math.isfinite(x0) or not surely
        )

    def _note(self, place: Place, cause: str, line: int) -> None:
        if len(self.problems) >= MAX_PROBLEMS:
            raise self.error(f"{self.name}: stopped after {MAX_PROBLEMS} faults")
        place = self._as_written(place)
        known = (place[:length] for length in range(len(place), -1, -1))
        line = line or next((self.lines[part] for part in known if part in self.lines), 0)
        where = [f"{self.name}, line {line}" if line else self.name, _dotted(place)]
        message = ": ".join(filter(None, [*where, cause]))
        self.problems[message.encode(errors="backslashreplace").decode()] = line

    def _as_written(self, place: Place) -> Place:
        written: Place = ()
        for step in place:
            if isinstance(step, int) and written in self._survivors:
                step = self._survivors[written][step]
            written += (self._renamed.get((*written, step), step),)
        return written


def _deepest_and_last(place: Place) -> tuple[int, int]:
    return len(place), place[-1] if isinstance(place[-1], int) else 0


def _dotted(place: Place) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s[:60]}" for s in place).lstrip(".")
