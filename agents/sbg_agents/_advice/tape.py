"""Where a model stands, as a player would measure it: from the edge of its base."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from sbg_agents._advice.words import length, marker_name, piece_name, wind
from sbg_env import Game
from sbg_env.toolkit.analysis import model_of, on_the_table
from sbg_env.toolkit.drawing import Point, setting_of

TOUCHING = 0.05
LINED_UP = 0.85  # As a cosine. Two things in nearly one direction do not fix a place.


class _Bearing(NamedTuple):
    """The nearest point of a landmark."""

    gap: float
    name: str
    at: Point
    is_edge: bool = False
    is_enemy: bool = False


def by_the_tape(game: Game, name: str) -> str:
    """From the two nearest things that lie in different directions."""
    view = game.model(name)
    if view.status != "table" or view.on_face or view.engaged:
        return ""
    here = view.x, view.y
    first, *others = sorted(_bearings(game, name))
    across = (other for other in others if not _is_alike(here, first, other))
    return ", and ".join(_told(here, bearing) for bearing in (first, next(across, others[0])))


def _bearings(game: Game, name: str) -> Iterator[_Bearing]:
    own, setting = model_of(game, name), setting_of(game.scenario)
    x, y, radius, centre = (
        float(own.x),
        float(own.y),
        float(own.radius),
        shapely.Point(own.x, own.y),
    )
    edges = {
        "west": (0, y),
        "east": (setting.width, y),
        "south": (x, 0),
        "north": (x, setting.depth),
    }
    for edge, at in edges.items():
        yield _Bearing(math.dist((x, y), at) - radius, f"the {edge} edge", at, is_edge=True)
    for number, at in enumerate(game.scenario.markers):
        yield _Bearing(math.dist((x, y), at) - radius, marker_name(game, number), at)
    for piece, region in setting.footprints:
        near_x, near_y = shapely.shortest_line(centre, region.boundary).coords[1]
        at = near_x, near_y
        gap, inside = math.dist((x, y), at) - radius, region.contains(centre)
        called = f"the edge of {piece_name(piece)}" if inside else piece_name(piece)
        yield _Bearing(gap, called, at)
    others, names = on_the_table(game), list(setting.cast)
    gaps = np.hypot(others["x"] - x, others["y"] - y) - others["radius"] - radius
    fixed = (others["side"] != own.side) | (gaps < TOUCHING) & (others["index"] != own.index)
    for other, gap in zip(others[fixed], gaps[fixed].tolist(), strict=True):
        at = float(other["x"]), float(other["y"])
        yield _Bearing(gap, names[other["index"]], at, is_enemy=other["side"] != own.side)


def _is_alike(here: Point, one: _Bearing, other: _Bearing) -> bool:
    a, b = np.subtract(one.at, here), np.subtract(other.at, here)
    is_lined_up = abs(a @ b) > LINED_UP * np.linalg.norm(a) * np.linalg.norm(b)
    return bool(is_lined_up) or one.name.endswith(other.name) or other.name.endswith(one.name)


def _told(here: Point, bearing: _Bearing) -> str:
    if bearing.gap < TOUCHING and bearing.is_enemy:  # To a player, touching one is charging it.
        return f"just clear of {bearing.name}"
    if bearing.gap < TOUCHING:
        return f"{'over' if bearing.gap < -TOUCHING else 'touching'} {bearing.name}"
    way = "from" if bearing.is_edge else f"{wind(bearing.at, here)} of"
    return f"{length(bearing.gap)} {way} {bearing.name}"
