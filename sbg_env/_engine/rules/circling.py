"""K1: the arc that a charger walks round its target's base.

Whether the base overlaps a thing can change only where the arc crosses that thing's outline, grown
by the base's radius. So the arc is cut at all those angles, and one point decides for each part.
"""

import math
from typing import NamedTuple

from sbg_env._engine.data.board import Patch
from sbg_env._engine.data.plan import Blocker, Plan, Verdict, blame
from sbg_env._engine.data.surroundings import Neighbour, Surroundings
from sbg_env._engine.space.angles import FINE_STEP
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    face_within,
    may_be_within,
    norm,
    side_of,
    unit,
)
from sbg_env._engine.space.room import GAP, closer_than, in_rough, level_at, terrain_leaves_room
from sbg_env._engine.space.shelter import is_sheltered
from sbg_env._engine.space.zones import ZONE, zone_reaches
from sbg_env._jit.decorators import kernel


class Arc(NamedTuple):
    """The circle that a charger's centre goes round, and where on it that starts."""

    x: float
    y: float
    radius: float
    start: float
    turn: float  # 1 for anticlockwise, -1 for clockwise.


@kernel
def point_on(arc: Arc, angle: float) -> tuple[float, float]:
    bearing = arc.start + arc.turn * angle
    return arc.x + arc.radius * math.cos(bearing), arc.y + arc.radius * math.sin(bearing)


@kernel
def plan_arc(around: Surroundings, arc: Arc, angle: float, in_zone: bool, plan: Plan) -> Verdict:
    """Walk `angle` round the arc, adding the cost to the plan's end."""
    done = 0.0
    while done < angle:
        following = min(_next_cut(around, arc, done), angle)
        x, y = point_on(arc, (done + following) / 2)
        if not terrain_leaves_room(around, x, y, not around.in_deep_water, plan):
            return Verdict.BLOCKED
        if not _models_leave_room(around, x, y, in_zone, plan):
            return Verdict.BLOCKED
        rate = around.rough_cost if in_rough(around, x, y) else 1.0
        plan.end.cost += (following - done) * arc.radius * rate
        done = following
    return Verdict.LEGAL


@kernel
def _keep_from(other: Neighbour, plan: Plan) -> float:
    targeted = other.index == plan.command.target or other.index == plan.command.second_target
    return other.touch if targeted else other.clearance


@kernel
def _models_leave_room(around: Surroundings, x: float, y: float, in_zone: bool, plan: Plan) -> bool:
    for other in around.neighbours[: around.neighbour_count]:
        if closer_than(around, other, x, y, _keep_from(other, plan)):
            blame(plan, Blocker.ENEMY if other.enemy else Blocker.FRIEND, other.index, 0.0)
            return False
        if in_zone or other.zone == 0.0 or other.index == plan.command.second_target:
            continue
        within = closer_than(around, other, x, y, _zone_limit(other))
        within = within and not is_sheltered(around, other, x, y)
        if within and zone_reaches(other, level_at(around, x, y)):
            blame(plan, Blocker.ZONE, other.index, 0.0)
            return False
    return True


@kernel
def _zone_limit(other: Neighbour) -> float:
    """D2 and D3: how close a charger that is in no target's zone may come."""
    return other.distance if other.holds_mover else other.zone


@kernel
def _next_cut(around: Surroundings, arc: Arc, after: float) -> float:
    radius, cut = around.radius, after + FINE_STEP if around.screened else NEVER
    swept = arc.radius + radius + GAP  # Nothing further from the arc's centre can matter.
    if min(arc.x, arc.y, around.width - arc.x, around.depth - arc.y) < swept:
        for x, y in ((0.0, 0.0), (around.width, around.depth)):
            cut = min(cut, _cut_by_line(arc, after, x, y, 1.0, 0.0, radius))
            cut = min(cut, _cut_by_line(arc, after, x, y, 0.0, 1.0, radius))
    for other in around.neighbours[: around.neighbour_count]:
        x, y = around.x + other.dx, around.y + other.dy
        if closer_than(around, other, arc.x, arc.y, arc.radius + other.touch + ZONE + GAP):
            for reach in (other.touch, other.clearance, _zone_limit(other)):
                cut = min(cut, _cut_by_circle(arc, after, x, y, reach))
    for face in around.faces[: around.face_count]:
        if face_within(face, arc.x, arc.y, swept):
            cut = min(cut, _cut_by_segment(arc, after, face.ax, face.ay, face.bx, face.by, radius))
    for patch in around.areas[: around.area_count]:
        if may_be_within(patch, arc.x, arc.y, swept):
            cut = min(cut, _cut_by_patch(arc, after, patch, radius))
    return cut


@kernel
def _cut_by_patch(arc: Arc, after: float, patch: Patch, reach: float) -> float:
    if patch.corners == 0:
        return _cut_by_circle(arc, after, patch.x, patch.y, patch.radius + reach)
    cut = NEVER
    for corner in range(patch.corners):
        ax, ay, bx, by = side_of(patch, corner)
        cut = min(cut, _cut_by_segment(arc, after, ax, ay, bx, by, reach))
    return cut


@kernel
def _cut_by_segment(
    arc: Arc, after: float, ax: float, ay: float, bx: float, by: float, reach: float
) -> float:
    dx, dy = unit(bx - ax, by - ay)
    return min(
        _cut_by_line(arc, after, ax, ay, -dy, dx, reach),
        _cut_by_circle(arc, after, ax, ay, reach),
        _cut_by_circle(arc, after, bx, by, reach),
    )


@kernel
def _cut_by_line(
    arc: Arc, after: float, x: float, y: float, normal_x: float, normal_y: float, reach: float
) -> float:
    offset = (x - arc.x) * normal_x + (y - arc.y) * normal_y
    return min(
        _cut(arc, after, normal_x, normal_y, (offset - reach) / arc.radius),
        _cut(arc, after, normal_x, normal_y, (offset + reach) / arc.radius),
    )


@kernel
def _cut_by_circle(arc: Arc, after: float, x: float, y: float, reach: float) -> float:
    distance = norm(x - arc.x, y - arc.y)
    if distance <= EPSILON:
        return NEVER
    cosine = (arc.radius**2 + distance**2 - reach**2) / (2 * arc.radius * distance)
    return _cut(arc, after, x - arc.x, y - arc.y, cosine)


@kernel
def _cut(arc: Arc, after: float, dx: float, dy: float, cosine: float) -> float:
    """The next angle at which the arc's bearing makes the given cosine with (dx, dy)."""
    if abs(cosine) >= 1.0:
        return NEVER
    middle, spread = arc.turn * (math.atan2(dy, dx) - arc.start), math.acos(cosine)
    cut = NEVER
    for turned in (middle - spread, middle + spread):
        angle = turned - math.tau * math.floor(turned / math.tau)  # `%` is a slow call.
        if angle > after + EPSILON:
            cut = min(cut, angle)
    return cut
