"""Terrain and deployment areas as patches."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from sbg_env._engine.data.board import MAX_PATCHES, Ground
from sbg_env._engine.rules.holds import LADDER_REACH
from sbg_env._engine.space.geometry import EPSILON, NEVER
from sbg_env._scenario.faces import TooIntricate, distances_to
from sbg_env._scenario.schema import Piece, Shape
from sbg_env._scenario.shapes import (
    PatchRow,
    circle_patch,
    line_patch,
    outline,
    patches_of,
    triangles_of,
    with_handholds,
)
from sbg_env._scenario.source import Source

LADDER_TOLERANCE = 0.1  # How far from a face a file may put a ladder.


def terrain_patches(terrain: Sequence[Piece], faces: Any, source: Source) -> list[PatchRow]:
    rows, covers = [], _covers(terrain)
    ladders = _ladder_patches(terrain, faces, source)
    for index, piece in enumerate(terrain):
        if piece.kind == "doorway":
            continue
        kind, level = _ground_of(piece)
        if index in covers:
            rows += triangles_of(shapely.Polygon(outline(piece)) - covers[index], kind, level)
        elif piece.circle and kind > Ground.PIT:  # Anything with faces must match its outline.
            rows.append(circle_patch(*piece.circle, kind, level))
        else:
            own = patches_of(outline(piece), kind, level)
            rows += with_handholds(own) if piece.climbable else own
        rows += ladders.get(index, [])
        if len(rows) > MAX_PATCHES:
            raise TooIntricate
    return rows


def doorway_patches(terrain: Sequence[Piece]) -> list[PatchRow]:
    return [line_patch(piece.line, Ground.DOORWAY) for piece in terrain if piece.line]


def _ladder_patches(
    terrain: Sequence[Piece], faces: Any, source: Source
) -> dict[int, list[PatchRow]]:
    """F4: each piece's ladders, moved on to the nearest face."""
    rows: dict[int, list[PatchRow]] = {}
    middle_x, middle_y = (faces["ax"] + faces["bx"]) / 2, (faces["ay"] + faces["by"]) / 2
    reach = faces["length"] / 2 + 2 * LADDER_TOLERANCE
    for index, piece in enumerate(terrain):
        for number, (x, y) in enumerate(piece.ladders):
            near = faces[(np.abs(middle_x - x) <= reach) & (np.abs(middle_y - y) <= reach)]
            distances, points = distances_to(near, x, y)
            if len(near) and distances.min() <= LADDER_TOLERANCE + EPSILON:
                face = distances.argmin()
                (x, y), top = points[face], near["high"][face]
                ladder = circle_patch(x, y, LADDER_REACH, Ground.LADDER, top)
                rows.setdefault(index, []).append(ladder)
            elif not source.is_blank(x, y, LADDER_TOLERANCE, surely=True):
                source.complain(("terrain", index, "ladders", number), _on_no_face(faces, x, y))
    return rows


def _on_no_face(faces: Any, x: float, y: float) -> str:
    cause = f"the ladder at ({x:g}, {y:g}) is on no face"
    if len(faces) == 0:
        return cause
    distances, points = distances_to(faces, x, y)
    x, y = points[distances.argmin()]
    return f"{cause}; the nearest is at ({x:.2f}, {y:.2f})"


def _ground_of(piece: Piece) -> tuple[Ground, float]:
    match piece.kind:
        case "obstacle":
            return Ground.OBSTACLE, piece.height or 0.0
        case "pit":
            return Ground.PIT, 0.0 - (piece.depth or 0.0)
        case "impassable":
            return Ground.IMPASSABLE, NEVER if piece.height is None else piece.height
        case "water":
            return Ground.DEEP_WATER if piece.deep else Ground.SHALLOW_WATER, 0.0
    return {"wood": Ground.WOOD, "rock": Ground.ROCK}.get(piece.type or "", Ground.DIFFICULT), 0.0


def _covers(terrain: Sequence[Piece]) -> dict[int, shapely.Geometry]:
    """K5: what hides each piece of water: obstacles, and deep water where it is shallow."""
    waters = {index: piece for index, piece in enumerate(terrain) if piece.kind == "water"}
    if not waters:
        return {}
    over = [piece for piece in terrain if piece.kind == "obstacle" or piece.deep]
    tree = shapely.STRtree([shapely.Polygon(outline(piece)) for piece in over])
    covers: dict[int, shapely.Geometry] = {}
    for index, water in waters.items():
        met = np.sort(tree.query(shapely.Polygon(outline(water)), "intersects"))
        if hiding := [other for other in met if not (water.deep and over[other].deep)]:
            covers[index] = shapely.union_all(tree.geometries[hiding])
    return covers


def deployment_patches(area: Shape, radius: float, number: int) -> list[PatchRow]:
    """Where a centre may go so that the base is wholly within the area; nothing if nowhere."""
    inset = radius - EPSILON / 10
    if area.circle:
        x, y, reach = area.circle
        return [circle_patch(x, y, reach - inset, Ground.DEPLOYMENT, number)] * (reach > inset)
    if area.rect:
        x0, y0, x1, y1 = (v + inset * way for v, way in zip(area.rect, (1, 1, -1, -1), strict=True))
        corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
        return patches_of(corners, Ground.DEPLOYMENT, number) if x0 < x1 and y0 < y1 else []
    inner = shapely.Polygon(outline(area)).buffer(-inset, join_style="mitre")
    return triangles_of(inner, Ground.DEPLOYMENT, number)


def box_round(rows: Sequence[PatchRow]) -> tuple[float, float, float, float]:
    xs: list[float] = []
    ys: list[float] = []
    for x, y, radius, _, _, corners, _, corner_xs, corner_ys in rows:
        xs += corner_xs[:corners] or [x - radius, x + radius]
        ys += corner_ys[:corners] or [y - radius, y + radius]
    return min(xs), min(ys), max(xs), max(ys)
