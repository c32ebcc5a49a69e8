"""A2 and A3: finds the faces among obstacles and pits that may overlap or touch.

Every outline is cut wherever another meets it. A part is then a face if the level differs a hair to
its left and to its right. Nothing is snapped to a grid, so the faces keep the file's coordinates.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from sbg_env._engine.data.board import MAX_FACES, Face
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._scenario.schema import Piece
from sbg_env._scenario.shapes import outline

Floats = NDArray[np.float64]

_HAIR = 1.01 * EPSILON
# A corner this near a side cuts it, so that no part is alongside a piece for only some way.
_NEAR = 1e-4
_FEW_PIECES = 50
_BATCH = 128  # Sides to look up at once, so that a tangle is refused before it fills memory.


class TooIntricate(Exception):
    """The outlines cross so often that the faces would not fit in the engine."""


def find_faces(terrain: Sequence[Piece], board: tuple[float, float]) -> Any:
    pieces = [piece for piece in terrain if piece.kind in ("obstacle", "pit")]
    if not pieces:
        return Face.zeros(0)
    width, depth = board
    rings = [list(outline(piece)) for piece in pieces]
    border = [(0.0, 0.0), (width, 0.0), (width, depth), (0.0, depth)]
    starts = np.array([corner for ring in [*rings, border] for corner in ring])
    ends = np.array([corner for ring in [*rings, border] for corner in ring[1:] + ring[:1]])
    owners = np.repeat(np.arange(len(rings)), [len(ring) for ring in rings])
    polygons = shapely.polygons(shapely.linearrings(starts[:-4], indices=owners))

    bands = _bands_round(
        np.append(np.asarray(polygons), np.array([shapely.box(0, 0, width, depth)]))
    )
    side, a, b = _cut_where_they_meet(starts, ends, _groups(bands)[np.append(owners, [-1] * 4)])
    left = (b - a)[:, ::-1] * (-1, 1) / np.hypot(*(b - a).T)[:, None] * _HAIR
    probes = np.concatenate([(a + b) / 2 + left, (a + b) / 2 - left])
    on_board = ((probes > 0) & (probes < board)).all(axis=1).reshape(2, -1).all(axis=0)
    level, built, climbable, piece = (
        v.reshape(2, -1) for v in _ground_at(probes, pieces, polygons, bands)
    )

    part, high = np.arange(len(a)), level.argmax(axis=0)
    former = np.where(built[high, part], high, 1 - high)  # A3: the obstacle, else the pit.
    holds = climbable[former, part]
    traits = np.column_stack([side, high, level.min(axis=0), level.max(axis=0), holds])
    is_face = on_board & (np.abs(level[0] - level[1]) > EPSILON)
    # Where outlines run together, only the piece that forms the face gives it.
    is_face &= piece[former, part] == np.append(owners, [-1] * 4)[side]
    return _as_records(a[is_face], b[is_face], traits[is_face])


def _bands_round(polygons: Any) -> Floats:
    """Rows of x, y and two radii: the round band that each outline lies in."""
    centres, rings = shapely.centroid(polygons), shapely.get_exterior_ring(polygons)
    inner, outer = shapely.distance(centres, rings), shapely.hausdorff_distance(centres, rings)
    return np.column_stack([shapely.get_coordinates(centres), inner - _NEAR, outer + _NEAR])


def _groups(bands: Floats) -> Any:
    """A number for each outline. Those with different numbers do not meet."""
    if len(bands) < _FEW_PIECES:
        return np.zeros(len(bands))
    from scipy.sparse.csgraph import connected_components

    x, y, inner, outer = bands.T
    apart = np.hypot(x - x[:, None], y - y[:, None])
    encloses = apart + outer < inner[:, None]
    return connected_components((apart <= outer + outer[:, None]) & ~encloses & ~encloses.T)[1]


def _cut_where_they_meet(starts: Floats, ends: Floats, groups: Any) -> tuple[Any, Floats, Floats]:
    """The parts of every side: which side each belongs to, and its two ends."""
    # Nested outlines would crowd the search's boxes, so each group is searched in a place apart.
    shifts = np.outer(groups, (np.ptp(starts[:, 0]) + 1, 0))
    this, other = _meetings(shapely.linestrings(np.stack([starts + shifts, ends + shifts], axis=1)))
    lengths = np.hypot(*(ends - starts).T)
    headings = (ends - starts) / lengths[:, None]
    offsets = np.stack([starts[other], ends[other]]) - starts[this]
    along = (offsets * headings[this]).sum(axis=2)
    aside = offsets[..., 1] * headings[this, 0] - offsets[..., 0] * headings[this, 1]
    touches = np.abs(aside) <= _NEAR
    crosses = (np.abs(aside) > _HAIR).all(axis=0) & (aside[0] * aside[1] < 0)
    weights = np.abs(aside[::-1, crosses])
    crossings = (along[:, crosses] * weights).sum(axis=0) / weights.sum(axis=0)

    # Each side meets itself, which gives the cuts at its own two ends.
    side = np.concatenate([np.stack([this, this])[touches], this[crosses]])
    cut = np.concatenate([along[touches], crossings]).clip(0, lengths[side])
    order = np.lexsort((cut, side))
    side, cut = side[order], cut[order]
    share = (cut / lengths[side])[:, None]
    points = np.where(share > 1 - 1e-12, ends[side], starts[side] + share * (ends - starts)[side])
    is_part = (side[1:] == side[:-1]) & (np.diff(cut) > 2 * _HAIR)
    return side[1:][is_part], points[:-1][is_part], points[1:][is_part]


def _meetings(sides: Any) -> tuple[Any, Any]:
    tree, found, count = shapely.STRtree(sides), [], 0
    for first in range(0, len(sides), _BATCH):
        pairs = tree.query(sides[first : first + _BATCH], "dwithin", _NEAR)
        found.append(pairs + np.array([[first], [0]]))
        count += pairs.shape[1]
        if count - 2 * min(first + _BATCH, len(sides)) > MAX_FACES:
            raise TooIntricate
    this, other = np.concatenate(found, axis=1)
    return this, other


def _ground_at(
    points: Floats, pieces: Sequence[Piece], polygons: Any, bands: Floats
) -> tuple[Any, ...]:
    """A2: the level at each point, if it is built up, if that can be climbed, and the piece."""
    # Bare ground first; a later row outranks an earlier one.
    rows = [(False, 0.0, False)]
    rows += [(p.kind == "obstacle", p.height or p.depth or 0.0, p.climbable) for p in pieces]
    order = sorted(range(len(rows)), key=rows.__getitem__)
    built, size, climbable = (np.array(v)[order] for v in zip(*rows, strict=True))
    rank, by_x = np.zeros(len(points), int), points[:, 0].argsort()
    xs, ys = points[by_x].T.copy()
    bounds = shapely.bounds(polygons)
    firsts, lasts = xs.searchsorted(bounds[:, 0]), xs.searchsorted(bounds[:, 2], "right")
    shapely.prepare(polygons)
    # From the top down, so that a point under many pieces is settled by the first.
    for place, row in reversed(list(enumerate(order))):
        if row == 0:
            break
        strip, (_, bottom, _, top) = slice(firsts[row - 1], lasts[row - 1]), bounds[row - 1]
        near = (rank[strip] == 0) & (ys[strip] >= bottom) & (ys[strip] <= top)
        near, (x, y, _, outer) = strip.start + near.nonzero()[0], bands[row - 1]
        near = near[(xs[near] - x) ** 2 + (ys[near] - y) ** 2 <= outer**2]
        rank[near[shapely.intersects_xy(polygons[row - 1], xs[near], ys[near])]] = place
    rank[by_x] = rank.copy()
    return (
        np.where(built, size, 0.0 - size)[rank],
        built[rank],
        climbable[rank],
        np.array(order)[rank] - 1,
    )


def _as_records(a: Floats, b: Floats, traits: Floats) -> Any:
    """Join the parts of a side that are alike, and put the high side on the left."""
    if len(a) == 0:
        return Face.zeros(0)
    joins = (traits[1:] == traits[:-1]).all(axis=1) & (np.hypot(*(a[1:] - b[:-1]).T) < 1e-4)
    first, last = np.append(True, ~joins), np.append(~joins, True)
    a, b, traits = a[first], b[last], traits[first]
    flipped = traits[:, 1:2] == 1
    rows = np.hstack([np.where(flipped, b, a), np.where(flipped, a, b), traits[:, 2:]])
    rows = rows[np.unique(rows.round(9) + 0.0, axis=0, return_index=True)[1]]
    if len(rows) > MAX_FACES:
        raise TooIntricate
    faces = Face.zeros(len(rows))
    names = "ax", "ay", "bx", "by", "low", "high", "climbable"
    for name, column in zip(names, rows.T, strict=True):
        faces[name] = column
    faces["length"] = np.sqrt(((rows[:, 2:4] - rows[:, :2]) ** 2).sum(axis=1))
    return faces


def distances_to(faces: Any, x: float, y: float) -> tuple[Floats, Floats]:
    """How far each face is from a point, and its nearest point."""
    starts = np.column_stack([faces["ax"], faces["ay"]])
    runs = np.column_stack([faces["bx"], faces["by"]]) - starts
    share = ((((x, y) - starts) * runs).sum(axis=1) / faces["length"] ** 2).clip(0, 1)
    nearest = starts + share[:, None] * runs
    return np.hypot(*(nearest - (x, y)).T), nearest


def lines_of(faces: Any) -> Any:
    """Some faces, as Shapely's lines."""
    ends = np.column_stack([faces[key] for key in ("ax", "ay", "bx", "by")])
    return shapely.linestrings(ends.reshape(-1, 2, 2))
