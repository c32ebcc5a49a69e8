"""Finds the open way that turns least from a given one, for L1, L8 and P3.

A way can open or shut only where it grazes something, or where its end, which is on a circle,
crosses something's outline. Those *cuts* have closed forms, and each is tried, with one way between
each two. A bound that has no closed form, such as a cost, is then found by halving.
"""

import math
from collections.abc import Callable
from typing import TypeVar

from sbg_env._engine.data.board import Patch
from sbg_env._engine.data.surroundings import MAX_ANGLES, Angles, Surroundings
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    along_and_aside,
    face_within,
    half_chord,
    may_be_within,
    norm,
    side_of,
    turned,
    turned_by,
    unit,
)
from sbg_env._engine.space.room import GAP, is_low
from sbg_env._jit.decorators import kernel, rare

Context = TypeVar("Context")

FINE_STEP = math.radians(1)  # For when a whole arc could lie between bounds with no closed form.
_SLACK = 2e-3  # How far before a cut A1's tolerance may already let a way through.
_PRECISION = 1e-8


@kernel
def begin_angles(angles: Angles, x: float, y: float, dx: float, dy: float, limit: float) -> None:
    angles.x, angles.y, angles.dx, angles.dy = x, y, dx, dy
    angles.limit, angles.step, angles.count = limit, NEVER, 0


@kernel
def set_ring(angles: Angles, x: float, y: float, radius: float) -> None:
    angles.ring_x, angles.ring_y, angles.ring_radius = x, y, radius


@kernel
def direction_at(angles: Angles, angle: float) -> tuple[float, float]:
    return turned(angles.dx, angles.dy, angle)


@rare
def cut_toward(angles: Angles, dx: float, dy: float) -> None:
    along, aside = along_and_aside(dx, dy, angles.dx, angles.dy)
    angle = math.atan2(aside, along) if along > 0.0 or angles.limit > math.pi / 2 else NEVER
    if abs(angle) < angles.limit and angles.count < MAX_ANGLES:
        angles.cuts[angles.count] = angle
        angles.count += 1


@rare
def cut_by_circle(angles: Angles, x: float, y: float, radius: float) -> None:
    tangent = half_chord(radius, norm(x - angles.x, y - angles.y))
    for aside in (radius, -radius):
        dx, dy = turned_by(x - angles.x, y - angles.y, tangent, aside)
        cut_toward(angles, dx, dy)
    dx, dy = x - angles.ring_x, y - angles.ring_y
    apart = norm(dx, dy)
    if apart > EPSILON:
        offset = (apart**2 + angles.ring_radius**2 - radius**2) / (2 * apart)
        _cut_by_line(angles, dx / apart, dy / apart, offset)


@rare
def _cut_by_line(angles: Angles, normal_x: float, normal_y: float, offset: float) -> None:
    """Where the ring crosses a line that is so far from its centre."""
    if abs(offset) <= angles.ring_radius + EPSILON:
        half = half_chord(offset, angles.ring_radius)
        for aside in (half, -half):
            dx, dy = turned_by(normal_x, normal_y, offset, aside)
            cut_toward(angles, angles.ring_x + dx - angles.x, angles.ring_y + dy - angles.y)


@rare
def _cut_by_segment(
    angles: Angles, ax: float, ay: float, bx: float, by: float, reach: float
) -> None:
    """It leaves out the circle round `b`, where the next side of an outline begins."""
    dx, dy = unit(bx - ax, by - ay)
    _, offset = along_and_aside(ax - angles.ring_x, ay - angles.ring_y, dx, dy)
    for way in (1.0, -1.0):
        cut_toward(angles, way * dx, way * dy)  # A base that touches it may slide along it.
        _cut_by_line(angles, -dy, dx, offset + way * reach)
    cut_by_circle(angles, ax, ay, reach)


@rare
def cut_by_patch(angles: Angles, patch: Patch, reach: float) -> None:
    if patch.corners == 0:
        cut_by_circle(angles, patch.x, patch.y, patch.radius + reach)
    for corner in range(patch.corners):
        ax, ay, bx, by = side_of(patch, corner)
        _cut_by_segment(angles, ax, ay, bx, by, reach)


@rare
def cut_by_terrain(angles: Angles, around: Surroundings) -> None:
    """The board's edges, and the steep faces and the areas that lie where the ways do."""
    radius = around.radius
    x, y = (angles.x + angles.ring_x) / 2, (angles.y + angles.ring_y) / 2
    reach = norm(x - angles.x, y - angles.y) + angles.ring_radius + radius + GAP
    for edge in (radius, around.width - radius):
        _cut_by_line(angles, 1.0, 0.0, edge - angles.ring_x)
    for edge in (radius, around.depth - radius):
        _cut_by_line(angles, 0.0, 1.0, edge - angles.ring_y)
    for face in around.faces[: around.face_count]:
        if not is_low(face, around.height) and face_within(face, x, y, reach):
            _cut_by_segment(angles, face.ax, face.ay, face.bx, face.by, radius)
            cut_by_circle(angles, face.bx, face.by, radius)
    for patch in around.areas[: around.area_count]:
        if may_be_within(patch, x, y, reach):
            cut_by_patch(angles, patch, radius)


@kernel
def nearest_open(
    angles: Angles, first: float, is_open: Callable[[Context, float], bool], context: Context
) -> bool:
    """Whether any angle but 0 is open. If so, the last that `is_open` saw is the least.

    On a tie, that is the one with the sign of `first`.
    """
    best, slack = NEVER, _SLACK if angles.step == NEVER else 10 * EPSILON
    for way in (first, -first):
        shut, found, limit = 0.0, NEVER, min(angles.limit, abs(best))
        while found == NEVER and shut < limit:
            cut = _next_cut(angles, way, shut)
            trials = 1 + math.ceil((cut - shut) / angles.step)
            while trials > 0 and found == NEVER:
                trial, trials = cut if trials == 1 else shut + (cut - shut) / trials, trials - 1
                if is_open(context, way * trial):
                    found = trial
                else:
                    shut = trial
            if found == cut and (cut - shut < slack or not is_open(context, way * (cut - slack))):
                shut = cut
        while found - shut > _PRECISION and found < NEVER:
            trial = (shut + found) / 2
            shut, found = (shut, trial) if is_open(context, way * trial) else (trial, found)
        if found < abs(best) - EPSILON:
            best = way * found
    return best < NEVER and is_open(context, best)


@kernel
def _next_cut(angles: Angles, way: float, after: float) -> float:
    least = angles.limit
    for cut in angles.cuts[: angles.count]:
        least = min(least, way * cut if way * cut > after + _PRECISION else NEVER)
    return least
