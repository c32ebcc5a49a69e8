"""H1: what any leg toward an enemy must satisfy, whatever kind of charge it belongs to."""

import math

from sbg_env._engine.data.log import EventKind, Result, write
from sbg_env._engine.data.plan import Blocker, Place, Plan, Verdict, blame
from sbg_env._engine.data.state import NOBODY, Model, on_table
from sbg_env._engine.data.surroundings import Span, Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.walking import blocked_by, plan_stop
from sbg_env._engine.space.geometry import EPSILON, NEVER, along_and_aside, half_chord, norm, unit
from sbg_env._engine.space.sight import face_between
from sbg_env._jit.decorators import kernel


@kernel
def may_charge(model: Model, enemy: Model, plan: Plan) -> Verdict:
    """What forbids a charge wherever the two stand."""
    blame(plan, Blocker.ENEMY, enemy.index, 0.0)
    if enemy.side == model.side or not on_table(enemy):
        return Verdict.NOT_AN_ENEMY
    if model.entered:
        return Verdict.JUST_ARRIVED  # J1
    if model.march > 0:
        return Verdict.MARCHING  # N6
    return Verdict.OUT_OF_REACH if hangs_too_high(enemy, model) else Verdict.LEGAL


@kernel
def hangs_too_high(climber: Model, charger: Model) -> bool:
    """F3."""
    return climber.on_face and climber.z - climber.grip.foot > charger.height + EPSILON


@kernel
def zone_entry(around: Surroundings, target: int, second_target: int) -> float:
    """Where the swept heading comes inside a target's zone."""
    for other in around.neighbours[: around.neighbour_count]:
        if other.holds_mover and (other.index == target or other.index == second_target):
            return 0.0
    entry = NEVER
    for span in around.spans[: around.span_count]:
        if span.blocker == Blocker.ZONE and _belongs(around, span, target, second_target):
            entry = min(entry, span.halt)
    return entry


@kernel
def plan_run(
    around: Surroundings,
    model: Model,
    target: int,
    second_target: int,
    distance: float,
    place: Place,
    plan: Plan,
) -> Verdict:
    """A charger's leg along the swept heading: once in its target's zone, no zone stops it."""
    inside = zone_entry(around, target, second_target)
    for span in around.spans[: around.span_count]:
        if span.halt < distance - EPSILON and not _belongs(around, span, target, second_target):
            is_zone = span.blocker == Blocker.ZONE or span.blocker == Blocker.OWN_ZONE
            if not is_zone or span.halt < inside - EPSILON:
                return blocked_by(around, span, plan)
    if min(around.edge, around.escape) < distance - EPSILON:
        blame(plan, Blocker.EDGE, NOBODY, 0.0)
        return Verdict.BLOCKED
    return plan_stop(around, model, distance, place, plan)


@kernel
def _belongs(around: Surroundings, span: Span, target: int, second_target: int) -> bool:
    """Whether a span is the base or the zone of a target."""
    if not Blocker.ENEMY <= span.blocker <= Blocker.OWN_ZONE:
        return False
    owner = around.neighbours[span.which].index
    return owner == target or owner == second_target


@kernel
def check_contact(table: Table, model: Model, place: Place, enemy: Model, plan: Plan) -> Verdict:
    if face_between(table, model, place.x, place.y, enemy) == NOBODY:
        return Verdict.LEGAL
    blame(plan, Blocker.ENEMY, enemy.index, 0.0)
    return Verdict.ACROSS_FACE


@kernel
def can_touch_both(model: Model, enemy: Model, second: Model) -> bool:
    reach = (model.radius + enemy.radius) + (model.radius + second.radius)
    return norm(second.x - enemy.x, second.y - enemy.y) <= reach + EPSILON


@kernel
def touching_both(model: Model, enemy: Model, second: Model, way: float) -> tuple[float, float]:
    """K2: the nearer (1) or the further (-1) of the two places that touch both enemies."""
    touch, second_touch = model.radius + enemy.radius, model.radius + second.radius
    apart = norm(second.x - enemy.x, second.y - enemy.y)
    dx, dy = unit(second.x - enemy.x, second.y - enemy.y)
    along = (apart**2 + touch**2 - second_touch**2) / (2 * apart)
    _, own_side = along_and_aside(model.x - enemy.x, model.y - enemy.y, dx, dy)
    aside = way * math.copysign(half_chord(along, touch), own_side)
    return enemy.x + along * dx - aside * dy, enemy.y + along * dy + aside * dx


@kernel
def engage(table: Table, model: Model, enemy: Model, result: Result) -> None:
    if model.target == NOBODY:
        model.target = enemy.index
    else:
        model.second_target = enemy.index
    model.charged = model.engaged = enemy.engaged = True
    model.move_left = enemy.move_left = 0.0
    if enemy.on_face:  # F3
        enemy.on_face, enemy.z = False, enemy.grip.foot
    write(
        table.scratch.log, EventKind.CHARGE, model.side, model.index, enemy.index, result, enemy.z
    )
