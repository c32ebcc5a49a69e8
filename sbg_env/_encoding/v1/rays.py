"""What terrain lies along some straight lines from a model.

This is an estimate: a ray has no width where it meets a face, and pieces that overlap add up.
"""

import math

from sbg_env._encoding.v1.actions import stride
from sbg_env._encoding.v1.aims import Aim
from sbg_env._encoding.v1.rows import PER_LEVEL, Value, bounded
from sbg_env._encoding.v1.scratch import RAYS, Rays, ViewScratch
from sbg_env._engine.data.board import Face, Ground, Patch
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    along_and_aside,
    half_chord,
    rises,
    side_of,
    unit,
)
from sbg_env._engine.space.room import GAP, is_low, is_rough, is_tall
from sbg_env._engine.space.strips import runs_near, take_run
from sbg_env._engine.space.survey import hinders
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record
from sbg_env._navigation.routes import viewpoint

SIGHT = 30.0  # No ray is longer.


class RayRow(Record):
    """What lies along one ray."""

    clear: Value
    crossable: Value
    barred: Value
    rise: Value
    rough: Value


@kernel
def set_ray(rays: Rays, ray: int, aim: Aim) -> None:
    rays.dx[ray], rays.dy[ray], rays.length[ray] = aim[0], aim[1], min(aim[2], SIGHT)


@kernel
def cast_rays(table: Table, scratch: ViewScratch, model: Model) -> None:
    rays = scratch.rays
    x, y = viewpoint(table, model)
    for ray in range(RAYS):
        rays.up[ray] = rays.down[ray] = 1 / NEVER
        rays.impassable[ray], rays.water[ray], rays.rough[ray] = NEVER, NEVER, 0.0
    faces, patches = runs_near(table.board, x, y, x, y, SIGHT)
    for index in scratch.steep[: _list_steep_faces(table, scratch, model, x, y, faces)]:
        _cast_at_face(rays, table.faces[index], index, x, y)
    patches &= table.board.area_runs
    while patches:
        first, stop, patches = take_run(patches, len(table.patches))
        for patch in table.patches[first:stop]:
            if hinders(patch, model):
                _cast_at_patch(rays, patch, x, y, model.radius)
    for ray in range(RAYS):
        rays.up[ray], rays.down[ray] = 1 / rays.up[ray], 1 / rays.down[ray]
        rays.stop[ray] = min(rays.up[ray], rays.down[ray], rays.water[ray], rays.impassable[ray])


@kernel
def _list_steep_faces(
    table: Table, scratch: ViewScratch, model: Model, x: float, y: float, runs: int
) -> int:
    """Those that would stop this model, coming from its side of them."""
    count = 0
    while runs:
        first, stop, runs = take_run(runs, len(table.faces))
        for index in range(first, stop):
            face = table.faces[index]
            from_below = rises(face, face.ax - x, face.ay - y)
            scratch.steep[count] = index
            count += is_tall(face, model.height) | from_below & (not is_low(face, model.height))
    return count


@kernel
def _cast_at_face(rays: Rays, face: Face, index: int, x: float, y: float) -> None:
    """A ray is u of the way to one end and v to the other, so it meets the face at 1 / (u + v).

    To spare a division, `up` and `down` hold one over the distance until all faces are done.
    """
    ax, ay, bx, by = face.ax - x, face.ay - y, face.bx - x, face.by - y
    area = ax * by - ay * bx
    per_area = 1.0 / math.copysign(max(abs(area), EPSILON), area)
    for ray in range(RAYS):
        u = (rays.dx[ray] * by - rays.dy[ray] * bx) * per_area
        v = (rays.dy[ray] * ax - rays.dx[ray] * ay) * per_area
        nearness = u + v if min(u, v) >= 0.0 else 0.0
        up, down = (nearness, 0.0) if area < 0.0 else (0.0, nearness)
        rays.up_face[ray] = index if up > rays.up[ray] else rays.up_face[ray]
        rays.down_face[ray] = index if down > rays.down[ray] else rays.down_face[ray]
        rays.up[ray], rays.down[ray] = max(up, rays.up[ray]), max(down, rays.down[ray])


@kernel
def _cast_at_patch(rays: Rays, patch: Patch, x: float, y: float, radius: float) -> None:
    grown = radius - GAP if is_rough(patch) else 0.0
    for ray in range(RAYS):
        along, aside = along_and_aside(patch.x - x, patch.y - y, rays.dx[ray], rays.dy[ray])
        half = half_chord(aside, patch.radius + grown)
        rays.enter[ray], rays.leave[ray] = max(along - half, 0.0), along + half
    for corner in range(patch.corners):
        ax, ay, bx, by = side_of(patch, corner)
        way_x, way_y = unit(bx - ax, by - ay)
        inside = (ax - x) * way_y - (ay - y) * way_x + grown
        for ray in range(RAYS):
            outward = rays.dx[ray] * way_y - rays.dy[ray] * way_x
            across = inside / math.copysign(max(abs(outward), 1 / NEVER), outward)
            leaves = math.copysign(1.0, outward) > 0.0
            rays.enter[ray] = max(rays.enter[ray], 0.0 if leaves else across)
            rays.leave[ray] = min(rays.leave[ray], across if leaves else NEVER)
    rough, wet, solid = (
        is_rough(patch),
        patch.kind == Ground.DEEP_WATER,
        patch.kind == Ground.IMPASSABLE,
    )
    for ray in range(RAYS):
        enter = rays.enter[ray] if rays.enter[ray] < rays.leave[ray] else NEVER
        within = max(min(rays.leave[ray], rays.length[ray]) - enter, 0.0)
        rays.rough[ray] += within if rough else 0.0
        rays.water[ray] = min(rays.water[ray], enter if wet else NEVER)
        rays.impassable[ray] = min(rays.impassable[ray], enter if solid else NEVER)


@kernel
def is_stopped(rays: Rays, ray: int) -> bool:
    return rays.stop[ray] < rays.length[ray]


@kernel
def clear_length(rays: Rays, ray: int, model: Model) -> float:
    return max(min(rays.stop[ray] - model.radius, rays.length[ray]), 0.0)


@kernel
def rough_length(rays: Rays, ray: int) -> float:
    return min(rays.rough[ray], rays.length[ray])


@kernel
def may_cross(table: Table, rays: Rays, ray: int, model: Model) -> bool:
    """Whether a test could take the model past what stops a ray."""
    stop, up, down = rays.stop[ray], rays.up[ray], rays.down[ray]
    if stop != up and stop != down:
        return stop == rays.water[ray]
    face = table.faces[rays.up_face[ray] if stop == up else rays.down_face[ray]]
    springs = not is_tall(face, model.height) if stop == up else up - down <= 2 * model.height
    return springs | face.climbable & (not model.cavalry)


@kernel
def read_ray(table: Table, rays: Rays, ray: int, model: Model, row: RayRow) -> None:
    """Fill a zeroed row."""
    row.clear = clear_length(rays, ray, model) / stride(model)
    row.rough = rough_length(rays, ray) / stride(model)
    if is_stopped(rays, ray):
        row.crossable = may_cross(table, rays, ray, model)
        row.barred, up = 1.0 - row.crossable, rays.stop[ray] == rays.up[ray]
        if up or rays.stop[ray] == rays.down[ray]:
            face = table.faces[rays.up_face[ray] if up else rays.down_face[ray]]
            row.rise = bounded((face.high - face.low) * (PER_LEVEL if up else -PER_LEVEL))
