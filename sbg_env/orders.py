"""Orders, and their text."""

import json
import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Self

from sbg_env._common.wording import unknown

__all__ = ["IllegalOrder", "Order"]

_POINTED = ("move", "jump", "leap", "climb", "swim", "enter", "fly")
_FOR_SIDE = ("pass", "yield")
_BARE = ("stand", "lie", "end", "strive", "alone", "heroic_move", "heroic_march", *_FOR_SIDE)
# For each verb, the forms that it takes: (how many targets, whether it has a point).
_FORMS = (
    {verb: {(0, True)} for verb in _POINTED}
    | {"charge": {(1, False), (1, True), (2, False)}}
    | {verb: {(0, False)} for verb in _BARE}
)
_USAGE = {verb: f"MODEL {verb} X Y" for verb in _POINTED} | {
    "charge": "MODEL charge ENEMY, with X Y or a second enemy after it if need be",
    "pass": "pass",
    "yield": "yield",
}
_WORD = re.compile(r"""("(?:[^"\\]|\\["\\])*"|'[^']*')(?=\s|$)|(\S+)""")
_FAR = 1e6


class IllegalOrder(ValueError):
    """An order that cannot be read, or that the rules forbid. The game is unchanged."""


@dataclass(frozen=True, slots=True)
class Order:
    """One order to one model, or `pass` or `yield`. `Order.parse` and `str` are inverses."""

    model: str | None
    verb: str
    point: tuple[float, float] | None = None
    targets: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.verb not in _FORMS:
            raise IllegalOrder(unknown("verb", self.verb, _FORMS))
        targets = (self.targets,) if isinstance(self.targets, str) else tuple(self.targets)
        object.__setattr__(self, "targets", tuple(map(_normal, targets)))
        object.__setattr__(self, "model", self.model and _normal(self.model))
        form = len(targets), self.point is not None
        if form not in _FORMS[self.verb] or (self.model is None) != (self.verb in _FOR_SIDE):
            raise _misuse(self.verb)
        if self.point is not None:
            object.__setattr__(self, "point", _point(self.point))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read an order such as `boromir jump 12 9`. A name with spaces goes in quotes."""
        words = [
            bare or (json.loads(quoted, strict=False) if quoted[0] == '"' else quoted[1:-1])
            for quoted, bare in _WORD.findall(text)
        ]
        if len(words) == 1 and words[0].lower() in _FOR_SIDE:
            return cls(None, words[0].lower())
        if len(words) < 2:
            raise IllegalOrder(f"{text!r} is not an order; write MODEL VERB ..., or pass")
        if len(words) == 3 and words[1].lower() == "heroic":
            words[1:] = ["_".join(words[1:])]
        model, verb, rest = words[0], words[1].lower().replace("heroic-", "heroic_"), words[2:]
        if verb not in _FORMS and any(word.lower() in _FORMS for word in rest):
            raise IllegalOrder(f"cannot read {text!r}; a name with spaces goes in quotes")
        if verb in _POINTED or (verb == "charge" and len(rest) == 3):
            if len(rest) < 2:
                raise _misuse(verb)
            return cls(
                model, verb, _point([word.strip(",") for word in rest[-2:]]), tuple(rest[:-2])
            )
        return cls(model, verb, None, tuple(rest))

    def __str__(self) -> str:
        if self.model is None:
            return self.verb
        numbers = (repr(number).removesuffix(".0") for number in self.point or ())
        return " ".join([_quoted(self.model), self.verb, *map(_quoted, self.targets), *numbers])


def _normal(name: object) -> str:
    if not isinstance(name, str):
        raise IllegalOrder(f"a model is given by its name, not {name!r}")
    return unicodedata.normalize("NFC", name)


def _misuse(verb: str) -> IllegalOrder:
    return IllegalOrder(f"the form of this order is: {_USAGE.get(verb, f'MODEL {verb}')}")


def _point(pair: object) -> tuple[float, float]:
    try:
        x, y = map(float, pair)  # type: ignore[call-overload]
    except (TypeError, ValueError, OverflowError):
        x = y = math.nan
    if isinstance(pair, str) or not (abs(x) <= _FAR and abs(y) <= _FAR):
        raise IllegalOrder(f"a point is two finite numbers of inches, not {pair!r}")
    return x, y


def _quoted(name: str) -> str:
    return (
        name if re.fullmatch(r"[\w.-]+", name, re.ASCII) else json.dumps(name, ensure_ascii=False)
    )
