"""Terrain and deployment areas as patches."""

from collections.abc import Sequence
from typing import Any

import shapely

from sbg_env._engine.board import Ground
from sbg_env._engine.geometry import EPSILON, NEVER
from sbg_env._engine.holds import LADDER_REACH
from sbg_env._scenario.faces import distances_to
from sbg_env._scenario.schema import Piece, Shape
from sbg_env._scenario.shapes import PatchRow, circle_patch, outline, patches_of, triangles_of
from sbg_env._scenario.source import Source

LADDER_TOLERANCE = 0.1  # How far from a face a file may put a ladder.


def terrain_patches(terrain: Sequence[Piece], faces: Any, source: Source) -> list[PatchRow]:
    rows = []
    for index, piece in enumerate(terrain):
        kind, level = _ground_of(piece)
        dry = _covered_part(piece, terrain) if piece.kind == "water" else None
        if dry is not None:
            rows += triangles_of(shapely.Polygon(outline(piece)) - dry, kind, level)
        elif piece.circle and kind > Ground.PIT:  # Anything with faces must match its outline.
            rows.append(circle_patch(*piece.circle, kind, level))
        else:
            rows += patches_of(outline(piece), kind, level)
        for number, (x, y) in enumerate(piece.ladders):
            distances, nearest = distances_to(faces, x, y)
            if len(faces) == 0 or distances.min() > LADDER_TOLERANCE:
                cause = f"the ladder at ({x:g}, {y:g}) is on no face"
                if len(faces):
                    cause += "; the nearest is at ({:.2f}, {:.2f})".format(
                        *nearest[distances.argmin()]
                    )
                source.complain(("terrain", index, "ladders", number), cause)
            else:
                face = distances.argmin()
                x, y = nearest[face]
                rows.append(circle_patch(x, y, LADDER_REACH, Ground.LADDER, faces["high"][face]))
    return rows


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


def _covered_part(water: Piece, terrain: Sequence[Piece]) -> shapely.Geometry | None:
    """K5: water does not count under an obstacle, nor shallow water where there is deep."""
    x0, y0, x1, y1 = _bounds(water)
    covers = []
    for piece in terrain:
        if piece.kind == "obstacle" or (piece.deep and not water.deep):
            left, bottom, right, top = _bounds(piece)
            if left < x1 and x0 < right and bottom < y1 and y0 < top:
                covers.append(shapely.Polygon(outline(piece)))
    cover = shapely.union_all(covers)
    return cover if cover.intersects(shapely.Polygon(outline(water))) else None


def _bounds(shape: Shape) -> tuple[float, float, float, float]:
    if shape.circle:
        x, y, radius = shape.circle
        return x - radius, y - radius, x + radius, y + radius
    xs, ys = zip(*outline(shape), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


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
    xs, ys = [], []
    for x, y, radius, _, _, corners, corner_xs, corner_ys in rows:
        xs += corner_xs[:corners] or [x - radius, x + radius]
        ys += corner_ys[:corners] or [y - radius, y + radius]
    return min(xs), min(ys), max(xs), max(ys)
