"""Where a scenario came from, and what is wrong with it."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

Place = tuple[str | int, ...]  # The keys and indices that lead to a value.

_MOST_SHOWN = 50
_SPELLINGS = {"defense": "defence", "center": "centre", "impassible": "impassable"}


class ScenarioError(ValueError):
    """A scenario cannot be loaded. `problems` has a line for each cause."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        hidden = len(self.problems) - _MOST_SHOWN
        return "\n".join([*self.problems[:_MOST_SHOWN], *[f"... and {hidden} more"] * (hidden > 0)])


@dataclass
class Source:
    """A scenario's raw data, with the line of each value. It collects problems, to give them all."""

    name: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict)
    problems: list[tuple[int, str]] = field(default_factory=list)
    _dropped: dict[Place, list[int]] = field(default_factory=dict)

    def complain(self, place: Place, cause: str, line: int = 0) -> None:
        place = self._as_written(place)
        known = (place[:length] for length in range(len(place), -1, -1))
        line = line or next((self.lines[part] for part in known if part in self.lines), 0)
        where = [f"{self.name}, line {line}" if line else self.name, _dotted(place)]
        self.problems.append((line, ": ".join(filter(None, [*where, cause]))))

    def error(self) -> ScenarioError:
        ordered = sorted(self.problems, key=lambda problem: problem[0])
        return ScenarioError(*dict.fromkeys(text for _, text in ordered))

    def refuse(self, place: Place, cause: str, line: int = 0) -> ScenarioError:
        self.complain(place, cause, line)
        return self.error()

    def check(self) -> None:
        if self.problems:
            raise self.error()

    def drop(self, places: Iterable[Place]) -> None:
        """Take out faulty parts, so that the rest can still be checked."""
        for place in sorted(set(places), key=_deepest_and_last, reverse=True):
            holder = self.data
            for step in place[:-1]:
                holder = holder[step]
            del holder[place[-1]]
            if isinstance(place[-1], int):
                self._dropped.setdefault(place[:-1], []).insert(0, place[-1])

    def _as_written(self, place: Place) -> Place:
        written: list[str | int] = []
        for step in place:
            if isinstance(step, int):
                for dropped in self._dropped.get(tuple(written), []):
                    step += step >= dropped
            written.append(step)
        return tuple(written)


def _deepest_and_last(place: Place) -> tuple[int, int]:
    return len(place), place[-1] if isinstance(place[-1], int) else 0


def _dotted(place: Place) -> str:
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s[:60]}" for s in place).lstrip(".")


def fold(word: str) -> str:
    """The one spelling of a key or a kind."""
    folded = re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", word).strip().lower())
    return _SPELLINGS.get(folded, folded)


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Complain of a word, and offer the nearest valid one, or all of them."""
    choices, text = list(known), str(word)[:60]
    nearest = difflib.get_close_matches(text.lower(), choices, n=1)
    listed = ", ".join(choices[:20]) + ", ..." * (len(choices) > 20)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"choose from {listed}"
    return f"unknown {what} {text!r}" + (f"; {hint}" if choices else "")
