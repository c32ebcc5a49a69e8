"""Checks raw data against the schema, and keeps what is sound, so that it can be checked further.

A mistyped key is read as the nearest valid one, and a faulty value is taken out. That is repeated
until the rest is valid. What goes wrong only because of such a repair is not reported.
"""

import math
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from sbg_env._common.wording import fold, nearest, unknown
from sbg_env._scenario.causes import cause_of, keys_at
from sbg_env._scenario.likeness import spell_out_likes
from sbg_env._scenario.limits import MAX_BOARD, check_counts
from sbg_env._scenario.schema import FORMAT, Conflict, Spec
from sbg_env._scenario.source import Box, Place, Source
from sbg_env._scenario.values import Length, Point, Rect

_LISTS_OF_PARTS = ("terrain", "models", "ladders", "markers")
_MOST_ROUNDS = 12


def validate(source: Source) -> Spec:
    """The spec, less any faulty parts, which are complained of in `source`."""
    if source.data is None:
        raise source.refuse((), "the file is empty")
    if not isinstance(source.data, dict):
        raise source.refuse((), "a scenario is a mapping, with keys such as 'board' and 'sides'")
    if {"position", "orders"} <= source.data.keys():
        raise source.refuse((), "this is a game's record, not a scenario; `sbg replay` shows it")
    source.data.pop("$schema", None)
    _check_format(source)
    check_counts(source)
    spell_out_likes(source)
    for _ in range(_MOST_ROUNDS):
        try:
            return Spec.model_validate(source.data)
        except ValidationError as failure:
            errors = failure.errors(include_url=False)
        if strangers := [error for error in errors if error["type"] == "extra_forbidden"]:
            _mend_keys(source, strangers)
            check_counts(source)
        else:
            _drop_faults(source, errors)
    raise source.error()


def _check_format(source: Source) -> None:
    version = source.data.get("format")
    if version is not None and str(version).strip() not in (str(FORMAT), f"{FORMAT}.0"):
        cause = f"this release of sbg-env reads format {FORMAT}, not {str(version)[:40]}"
        raise source.refuse(("format",), cause)


def _mend_keys(source: Source, errors: list[ErrorDetails]) -> None:
    for error in errors:
        place = error["loc"]
        keys, holder = keys_at(place[:-1]), source.at(place[:-1])
        meant = nearest(place[-1], (key for key in keys if key not in holder))
        source.complain(place, unknown("key", place[-1], [meant] if meant else keys))
        source.rename(place, meant)


def _drop_faults(source: Source, errors: list[ErrorDetails]) -> None:
    parts = {_report(source, error) for error in errors}
    # Past this limit, the rest of the file is unlikely to lie on any board.
    if any(e["loc"][:1] == ("board",) and e["type"] == "less_than_equal" for e in errors):
        raise source.error()
    if () in parts:
        raise source.error()
    if "generate" in source.data and parts & {("board",), ("goal",)}:
        parts.add(("generate",))
    pieces = [source.at(part) for part in parts if part[0] == "terrain" and len(part) <= 2]
    source.blanks += [_box_of(piece) for piece in pieces if _may_have_faces(piece)]
    source.drop(parts)
    source.data.setdefault("board", [MAX_BOARD, MAX_BOARD])


def _report(source: Source, error: ErrorDetails) -> Place:
    """Complain of an error, and return the smallest part that must go with it."""
    place, conflict = error["loc"], error.get("ctx", {}).get("error")
    if isinstance(conflict, Conflict):
        keys = [(*place, key) for key in conflict.keys]
        given = [key for key in keys if key[-1] in source.at(place)]
        if not (source.doubts(*keys) or source.lost_within((*place, "exits"))):
            source.complain(given[0] if given else place, cause_of(error))
        return next((key for key in given if source.doubts(key)), _part_at(place))
    place = place[:-1] if place[-1:] == ("[key]",) else place
    source.complain(place, cause_of(error))
    return _part_at(place[:-1] if error["type"] == "missing" and len(place) > 1 else place)


def _part_at(place: Place) -> Place:
    """A point or a polygon goes as a whole; a list of pieces or models loses only the one."""
    if place[:1] in (("generate",), ("hard",)):
        return place[:1]
    while place and isinstance(place[-1], int) and place[-2] not in _LISTS_OF_PARTS:
        place = place[:-1]
    return place


def _may_have_faces(piece: Any) -> bool:
    kind = piece.get("kind") if isinstance(piece, dict) else None
    return fold(str(kind)) not in ("difficult", "impassable", "water", "doorway")


def _box_of(piece: Any) -> Box:
    """Roughly where a faulty piece lies: anywhere, if even that cannot be read."""
    try:
        if "rect" in piece:
            return TypeAdapter[Box](Rect).validate_python(piece["rect"])
        if "circle" in piece:
            x, y, radius = TypeAdapter(list[Length]).validate_python(piece["circle"])
            return x - abs(radius), y - abs(radius), x + abs(radius), y + abs(radius)
        xs, ys = zip(*TypeAdapter(list[Point]).validate_python(piece["polygon"]), strict=True)
    except (ValueError, TypeError, LookupError):
        return -math.inf, -math.inf, math.inf, math.inf
    return min(xs), min(ys), max(xs), max(ys)
