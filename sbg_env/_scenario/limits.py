"""How large a scenario may be. docs/scenarios.md lists these."""

from typing import Any

from sbg_env._engine.data.board import MAX_MODELS
from sbg_env._scenario.source import Place, Source

MAX_BYTES = 8_000_000
MAX_VALUES = 130_000
MAX_DEPTH = 16
MAX_KEYS = MAX_MODELS  # In one mapping: enough for every model to have a profile of its own.
MAX_TEXT = 2_000

MAX_BOARD = 240.0
MAX_LENGTH = 10_000.0
MAX_TURNS = 100
MAX_PER_SIDE = MAX_MODELS // 2
MAX_PIECES = 1_000
MAX_VERTICES = 25_000
MAX_LADDERS = 1_000
MAX_DEPLOY_VERTICES = 200


def check_counts(source: Source) -> None:
    """Count the raw data before anything in it is converted, so that a refusal is quick."""
    pieces = _items(source.data, "terrain")
    vertices = sum(len(_items(piece, "polygon")) for piece in pieces)
    ladders = sum(len(_items(piece, "ladders")) for piece in pieces)
    counts: list[tuple[Place, str, int, int]] = [
        (("terrain",), "pieces", len(pieces), MAX_PIECES),
        (("terrain",), "polygon vertices", vertices, MAX_VERTICES),
        (("terrain",), "ladders", ladders, MAX_LADDERS),
    ]
    place: Place
    for place, what, most in (
        (("sides", "good", "models"), "models a side", MAX_PER_SIDE),
        (("sides", "evil", "models"), "models a side", MAX_PER_SIDE),
        (("sides", "good", "deploy", "polygon"), "vertices", MAX_DEPLOY_VERTICES),
        (("sides", "evil", "deploy", "polygon"), "vertices", MAX_DEPLOY_VERTICES),
    ):
        counts.append((place, what, len(_items(source.data, *place)), most))
    excesses = [(place, what, count, most) for place, what, count, most in counts if count > most]
    for place, what, count, most in excesses:
        source.complain(place, too_many(what, count, most))
    if excesses:
        raise source.error()


def too_many(what: str, count: int, most: int) -> str:
    return f"there may be {most:,} {what} at most, not {count:,}"


def _items(data: Any, *keys: str) -> list[Any]:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, list) else []
