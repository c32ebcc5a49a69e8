"""Finds a table's landmarks: its openings, ladders and corners."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from sbg_env._engine.data.board import Ground
from sbg_env._engine.rules.holds import LADDER_REACH
from sbg_env._jit.records import join
from sbg_env._navigation.landmarks import Landmark, LandmarkKind
from sbg_env._scenario.faces import distances_to
from sbg_env._scenario.layout import Layout
from sbg_env._scenario.schema import Piece
from sbg_env._scenario.shapes import outline

KERB = 0.25  # An obstacle no higher than this is a floor, such as a bridge.
OPENING_WIDTHS = 0.6, 6.0
THIN = 0.6  # A wall no thicker than this has one landmark at its end, and not two corners.
_SHARP = np.cos(np.radians(30))  # A lesser turn is part of a curve.
_OPPOSITE = -np.cos(np.radians(10))
_TOLERANCE = 0.02  # Levels are rounded to 0.01", which bends their straight lines.


class _Sides(NamedTuple):
    """The outline of a region, which lies on the left of each side."""

    start: Any
    way: Any  # A unit vector.
    length: Any
    before: Any  # The side that ends where this one starts.
    juts: Any  # Whether it starts at a sharp outer corner.
    is_end: Any  # Whether it ends at one too.

    @property
    def outward(self) -> Any:
        return self.way[:, ::-1] * (1, -1)

    @property
    def middle(self) -> Any:
        return self.start + self.way * self.length[:, None] / 2


def find_landmarks(terrain: Sequence[Piece], board: tuple[float, float], layout: Layout) -> Any:
    found = [_ladders(layout)]
    for region, blocks in _regions(terrain):
        if not shapely.is_empty(region):
            sides = _sides_of(region)
            openings, jambs = _openings(region, sides)
            found += [openings, _corners(sides, jambs)] if blocks else [openings]
    marks = join(found, Landmark)
    x, y = marks["x"].round(4), marks["y"].round(4)
    order = np.lexsort((y, x, marks["kind"]))  # Shapely's own order may change.
    return marks[order[((x > 0) & (x < board[0]) & (y > 0) & (y < board[1]))[order]]]


def _regions(terrain: Sequence[Piece]) -> list[tuple[shapely.Geometry, bool]]:
    """What stands up, what lies below and what slows, and whether each blocks the way."""
    raised, floors, sunk, rough = [], [], [], []
    for piece in terrain:
        if piece.kind == "obstacle" and (piece.height or 0.0) <= KERB:
            floors.append(piece)
        elif piece.kind in ("obstacle", "impassable"):
            raised.append(piece)
        elif piece.kind == "pit" or piece.deep:
            sunk.append(piece)
        elif piece.kind == "difficult" and not piece.circle:
            rough.append(piece)
    below = shapely.difference(_union(sunk), _union(floors))
    return [(_union(raised), True), (below, True), (_union(rough), False)]


def _union(pieces: list[Piece]) -> shapely.Geometry:
    return shapely.union_all([shapely.polygons(outline(piece)) for piece in pieces])


def _sides_of(region: shapely.Geometry) -> _Sides:
    tidy = shapely.orient_polygons(shapely.simplify(region, _TOLERANCE))
    points, ring = shapely.get_coordinates(
        shapely.get_rings(shapely.get_parts(tidy)), return_index=True
    )
    steps = np.diff(points, axis=0)
    kept = (ring[1:] == ring[:-1]) & steps.any(axis=1)
    start, steps, ring = points[:-1][kept], steps[kept], ring[:-1][kept]
    length = np.hypot(*steps.T)
    way, before = steps / length[:, None], np.arange(len(ring)) - 1
    first = np.flatnonzero(np.diff(ring, prepend=-1))
    before[first] = np.append(first[1:], len(ring)) - 1
    turns_left = way[before, 0] * way[:, 1] > way[before, 1] * way[:, 0]
    juts = turns_left & (_dot(way[before], way) < _SHARP)
    return _Sides(start, way, length, before, juts, juts & juts[np.argsort(before)])


def _openings(region: shapely.Geometry, sides: _Sides) -> tuple[Any, Any]:
    """Where two ends face each other across clear ground; and which sides those are."""
    ends = np.flatnonzero(sides.is_end)
    middle, outward = sides.middle, sides.outward
    tips = sides.start[ends], sides.start[ends] + (sides.way * sides.length[:, None])[ends]
    lines: Any = shapely.linestrings(np.stack(tips, axis=1))
    a, b = ends[shapely.STRtree(lines).query(lines, "dwithin", OPENING_WIDTHS[1])]
    width, shift = (_dot(middle[b] - middle[a], axis[a]) for axis in (outward, sides.way))
    low = np.maximum(-sides.length[a] / 2, shift - sides.length[b] / 2)
    high = np.minimum(sides.length[a] / 2, shift + sides.length[b] / 2)
    facing = (a < b) & (_dot(sides.way[a], sides.way[b]) < _OPPOSITE) & (width >= OPENING_WIDTHS[0])
    facing &= high - low > np.maximum(sides.length[a], sides.length[b]) / 2
    a, b, width, low, high = (column[facing] for column in (a, b, width, low, high))

    centre = middle[a] + sides.way[a] * (low + high)[:, None] / 2 + outward[a] * width[:, None] / 2
    clear = ~shapely.dwithin(region, shapely.points(centre), 0.45 * width)
    openings = _records(LandmarkKind.OPENING, centre, sides.way[a], width / 2)
    openings["half_length"] = (high - low) / 2
    return openings[clear], np.append(a[clear], b[clear])


def _corners(sides: _Sides, jambs: Any) -> Any:
    in_opening = np.isin(np.arange(len(sides.start)), jambs)
    thin = sides.is_end & (sides.length <= THIN)
    spoken_for = in_opening | thin
    lone, tips = sides.juts & ~spoken_for & ~spoken_for[sides.before], thin & ~in_opening
    out = (sides.way[sides.before] - sides.way)[lone]
    kind = LandmarkKind.CORNER
    corners = _records(kind, sides.start[lone], out / np.hypot(*out.T)[:, None], 0.0)
    ends = _records(kind, sides.middle[tips], sides.outward[tips], sides.length[tips] / 2)
    return join([corners, ends], Landmark)


def _ladders(layout: Layout) -> Any:
    patches = layout.patches[layout.patches["kind"] == Ground.LADDER]
    ladders = Landmark.zeros(len(patches))
    for index, (x, y) in enumerate(zip(patches["x"].tolist(), patches["y"].tolist(), strict=True)):
        face = layout.faces[distances_to(layout.faces, x, y)[0].argmin()]
        down = (face.by - face.ay) / face.length, (face.ax - face.bx) / face.length
        ladders[index] = x, y, *down, LADDER_REACH, 0.0, face.low, face.high, LandmarkKind.LADDER
    return ladders


def _records(kind: LandmarkKind, points: Any, ways: Any, half_width: Any) -> Any:
    records = Landmark.zeros(len(points))
    (records["x"], records["y"]), (records["dx"], records["dy"]) = points.T, ways.T
    records["kind"], records["half_width"] = kind, half_width
    return records


def _dot(a: Any, b: Any) -> Any:
    return (a * b).sum(axis=1)
