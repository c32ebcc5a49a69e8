"""Shapes as outlines, and as the convex patches that the engine sweeps against."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from sbg_env._engine.data.board import Ground
from sbg_env._scenario.schema import Shape

Corners = Sequence[tuple[float, float]]
PatchRow = tuple[Any, ...]  # The fields of a `Patch`.

CIRCLE_TOLERANCE = 0.001
MAX_CIRCLE_SIDES = 96
_MOST_AT_ONCE = 4_000  # Vertices. Triangulating takes time that grows with their square.


def outline(shape: Shape) -> Corners:
    """The corners, anticlockwise. A circle becomes a regular polygon with corners on its axes."""
    if shape.rect:
        x0, y0, x1, y1 = shape.rect
        return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
    if shape.circle:
        x, y, radius = shape.circle
        needed = math.pi / math.acos(1 - CIRCLE_TOLERANCE / radius)
        sides = min(8 * math.ceil(needed / 8), MAX_CIRCLE_SIDES)
        angles = (math.tau * side / sides for side in range(sides))
        return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
    return shape.polygon or []


def circle_patch(x: float, y: float, radius: float, kind: Ground, level: float) -> PatchRow:
    return x, y, radius, level, kind, 0, False, [0.0] * 4, [0.0] * 4


def line_patch(ends: Corners, kind: Ground) -> PatchRow:
    return _convex_patch(ends, kind, 0.0)


def with_handholds(rows: list[PatchRow]) -> list[PatchRow]:
    return [(*row[:6], True, *row[7:]) for row in rows]


def patches_of(corners: Corners, kind: Ground, level: float) -> list[PatchRow]:
    if len(corners) <= 4 and _is_convex(corners):
        return [_convex_patch(corners, kind, level)]
    return triangles_of(shapely.Polygon(corners), kind, level)


def triangles_of(region: shapely.Geometry, kind: Ground, level: float) -> list[PatchRow]:
    triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(_divided(region)))
    rings = shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3].tolist()
    return [_convex_patch(ring, kind, level) for ring in rings if _is_convex(ring)]


def _divided(region: shapely.Geometry) -> list[shapely.Geometry]:
    """Halve a region until its parts have few vertices, or halving no longer helps."""
    count = shapely.get_num_coordinates(region)
    if count <= _MOST_AT_ONCE:
        return [region]
    points = shapely.get_coordinates(region)
    (x0, y0, x1, y1), (x, y) = shapely.bounds(region), np.median(points, axis=0)
    # Cut along the teeth of a comb, not across them.
    crossings = np.diff(points > (x, y), axis=0).sum(axis=0)
    across_x, across_y = np.where((x1 > x > x0, y1 > y > y0), crossings, count)
    if min(across_x, across_y) > count / 8:
        return [region]
    boxes = [(x0 - 1, y0 - 1, x, y1 + 1), (x, y0 - 1, x1 + 1, y1 + 1)]
    if across_y < across_x:
        boxes = [(x0 - 1, y0 - 1, x1 + 1, y), (x0 - 1, y, x1 + 1, y1 + 1)]
    parts = shapely.get_parts([region & shapely.box(*box) for box in boxes])
    if shapely.get_num_coordinates(parts).max() > 0.75 * count:
        return [region]
    return [piece for part in parts if part.area > 0 for piece in _divided(part)]


def _is_convex(corners: Corners) -> bool:
    for index, (cx, cy) in enumerate(corners):
        (ax, ay), (bx, by) = corners[index - 2], corners[index - 1]
        if (bx - ax) * (cy - by) - (by - ay) * (cx - bx) <= 0:
            return False
    return True


def _convex_patch(corners: Corners, kind: Ground, level: float) -> PatchRow:
    xs, ys = zip(*corners, strict=True)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    radius = max(math.dist(centre, corner) for corner in corners)
    padding = (0.0,) * (4 - len(corners))
    return *centre, radius, level, kind, len(corners), False, xs + padding, ys + padding
