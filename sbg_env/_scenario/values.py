"""The small values of a scenario file, as people type them."""

import math
import re
import unicodedata
from decimal import Decimal
from typing import Annotated, Any, Literal, TypeVar, get_args

import shapely
from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from sbg_env._common.wording import decimal_comma, fold, unknown
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._scenario.limits import MAX_BOARD, MAX_LENGTH
from sbg_env._scenario.source import BARE

T = TypeVar("T")

# Whole tenths of a millimetre, so that 609.6mm is exactly 24".
_INCH = 254
_UNITS = {"mm": 10, "cm": 100} | dict.fromkeys(["ft", "feet", "foot", "'", "\u2019"], 12 * _INCH)
_UNITS |= dict.fromkeys(["", "in", "inch", "inches", '"', "''", "\u201d", "\u2032\u2032"], _INCH)
_QUANTITY = re.compile(r"([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d{1,3})?)\s*(\D*)")


def _quantity(value: Any, units: dict[str, int], wanted: str) -> float:
    number = math.nan
    if isinstance(value, str) and len(value) <= 80:
        text = unicodedata.normalize("NFKC", value).replace("\N{MINUS SIGN}", "-")
        match = _QUANTITY.fullmatch(text.strip().lower())
        if re.fullmatch(r"[+-]?\d+,\d+\D*", text.strip()):
            raise ValueError(decimal_comma(text.strip()))
        if match and (size := units.get(match[2])):
            number = float(match[1] if size == _INCH else Decimal(match[1]) * size / _INCH)
    elif isinstance(value, int | float) and not isinstance(value, bool):
        number = float(value)
    if not math.isfinite(number):
        raise ValueError(f"{_shown(value)} is not {wanted}")
    return number


def _shown(value: Any) -> str:
    if value in (None, BARE):
        return "a blank"
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a mapping"
    return repr(str(value)[:40])


def _inches(value: Any) -> float:
    length = _quantity(value, _UNITS, 'a length, such as 2.5, 6" or 25mm')
    if abs(length) > MAX_LENGTH:
        raise ValueError(f"no length may be over {MAX_LENGTH:,.0f} inches")
    return length + 0.0


def _number(value: Any) -> float:
    return _quantity(value, {"": _INCH}, "a number")


def _whole(value: Any) -> int:
    number = _quantity(value, {"": _INCH, "+": _INCH}, "a whole number")  # A roll may be "4+".
    if not number.is_integer():
        raise ValueError(f"{value} is not a whole number")
    return int(number)


def _courage(value: Any) -> int:
    """S7: the 2024 edition prints the roll that is needed, where a lower number is braver."""
    is_roll = unicodedata.normalize("NFKC", str(value)[:80]).strip().endswith("+")
    return 10 - _whole(value) if is_roll else _whole(value)


def _count(value: Any) -> int:
    """A whole number that may be large enough to have its digits grouped."""
    text = unicodedata.normalize("NFKC", str(value)[:80]).strip()
    if isinstance(value, str) and (unsure := re.fullmatch(r"(\d{1,3})[.,](\d{3})", text)):
        raise ValueError(
            f"{text!r} may be read in two ways; write {unsure[1]}{unsure[2]} or {int(unsure[1])}"
        )
    grouped = re.fullmatch(r"\d{1,3}([., '])\d{3}(\1\d{3})*|\d+(_\d+)+", text)
    return int(re.sub(r"\D", "", text)) if grouped and isinstance(value, str) else _whole(value)


def _name(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("a name must be text")
    name = unicodedata.normalize("NFC", str(value)[:1000]).strip()
    if not 0 < len(name) <= 200 or any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise ValueError("a name must be 1 to 200 characters, on one line")
    return name


def _flag(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "yes", "on", "y", "1", "false", "no", "off", "n", "0"):
        raise ValueError(f"{_shown(value)} is not true or false")
    return word in ("true", "yes", "on", "y", "1")


def one_of(what: str, words: Any) -> BeforeValidator:
    """Accept the words of a `Literal` in any letter case, and name the nearest to a typo."""

    spellings: dict[str, str] = {fold(word): word for word in get_args(words)}

    def choose(value: Any) -> str:
        if value is None or isinstance(value, list | dict):
            raise ValueError(f"must be one of {', '.join(get_args(words))}")
        if (word := spellings.get(fold(str(value)[:80]))) is None:
            raise ValueError(unknown(what, value, get_args(words)))
        return word

    return BeforeValidator(choose)


def numbers(*names: str) -> BeforeValidator:
    """Insist on a list with one item for each name."""

    def count(value: Any) -> Any:
        if not isinstance(value, list | tuple) or len(value) != len(names):
            extra = isinstance(value, list) and len(value) > len(names)
            advice = "; a decimal is written with a point, as in 2.5" * extra
            raise ValueError(f"must be [{', '.join(names)}]{advice}")
        return value

    return BeforeValidator(count)


def _rect(corners: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    x0, y0, x1, y1 = corners
    if min(abs(x1 - x0), abs(y1 - y0)) <= 10 * EPSILON:
        raise ValueError("the rect has no area; it is given by two opposite corners")
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _polygon(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Anticlockwise from the least corner, with no repeats, however it was written."""
    before = points[-1:] + points[:-1]
    corners = [p for p, q in zip(points, before, strict=True) if math.dist(p, q) > EPSILON]
    if len(corners) < 3:
        raise ValueError("a polygon needs three different corners")
    polygon = shapely.Polygon(corners)
    if polygon.convex_hull.area <= EPSILON:
        raise ValueError("the polygon has no area")
    if not polygon.is_valid:
        where = re.sub(r".*\[(\S+) (\S+)\]", r" at (\1, \2)", shapely.is_valid_reason(polygon))
        raise ValueError(f"the polygon crosses itself{where}")
    if not polygon.exterior.is_ccw:
        corners.reverse()
    first = corners.index(min(corners))
    return corners[first:] + corners[:first]


def _line(ends: tuple[tuple[float, float], ...]) -> tuple[tuple[float, float], ...]:
    if math.dist(*ends) <= 10 * EPSILON:
        raise ValueError("the line has no length")
    return ends


def _ends(value: Any) -> Any:
    flat = isinstance(value, list) and len(value) == 4 and not isinstance(value[0], list)
    return [value[:2], value[2:]] if flat else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _points(value: Any) -> Any:
    lone = isinstance(value, list) and len(value) == 2
    return [value] if lone and all(isinstance(v, str | int | float) for v in value) else value


def _corners(value: Any) -> Any:
    paired = isinstance(value, list) and all(isinstance(v, list) and len(v) == 2 for v in value)
    return [number for corner in value for number in corner] if paired else value


def _paired(value: Any) -> Any:
    if isinstance(value, list | tuple) and len(value) != 2:
        raise ValueError("must be one number, or [least, most]")
    return value if isinstance(value, list | tuple) else (value, value)


def _ordered(pair: tuple[float, float]) -> tuple[float, float]:
    return min(pair), max(pair)


_LENGTH_SCHEMA = {"type": ["number", "string"], "description": "Inches, or a number with a unit"}
_AS_LENGTH = BeforeValidator(_inches), WithJsonSchema(_LENGTH_SCHEMA)

Length = Annotated[float, *_AS_LENGTH]
Size = Annotated[float, Field(ge=0.01), *_AS_LENGTH]
Height = Annotated[float, Field(ge=0, le=MAX_BOARD), *_AS_LENGTH]
Number = Annotated[float, BeforeValidator(_number)]
Whole = Annotated[int, BeforeValidator(_whole)]
Courage = Annotated[int, BeforeValidator(_courage)]
Count = Annotated[int, BeforeValidator(_count)]
Flag = Annotated[bool, BeforeValidator(_flag)]
Name = Annotated[str, BeforeValidator(_name)]
Some = Annotated[list[T], BeforeValidator(_listed)]  # One word needs no brackets.
Between = Annotated[
    tuple[T, T],
    BeforeValidator(_paired),
    AfterValidator(_ordered),
    WithJsonSchema({"type": ["number", "string", "array"], "description": "One value, or a range"}),
]
Point = Annotated[tuple[Length, Length], numbers("x", "y")]
Spots = Annotated[list[Point], BeforeValidator(_points)]  # One point needs no outer brackets.
Rect = Annotated[
    tuple[Length, Length, Length, Length],
    numbers("x0", "y0", "x1", "y1"),
    BeforeValidator(_corners),
    AfterValidator(_rect),
]
Line = Annotated[
    tuple[Point, Point],
    numbers("[x0, y0]", "[x1, y1]"),
    BeforeValidator(_ends),
    AfterValidator(_line),
]
Circle = Annotated[tuple[Length, Length, Size], numbers("x", "y", "radius")]
Polygon = Annotated[list[Point], AfterValidator(_polygon)]

SideName = Literal["good", "evil"]
EdgeName = Literal["north", "east", "south", "west"]
Side = Annotated[SideName, one_of("side", SideName)]
BoardEdge = Annotated[EdgeName, one_of("edge", EdgeName)]

SIDES: tuple[SideName, ...] = get_args(SideName)
