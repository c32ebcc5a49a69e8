"""H1, K1, K2 and L1: charges."""

import math

import numpy as np

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.log import Result, note_waypoint
from sbg_env._engine.data.plan import (
    Blocker,
    Plan,
    Verdict,
    blame,
    copy_place,
    give_reason,
    reason_of,
    set_place,
    too_far,
)
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.approach import (
    can_touch_both,
    check_contact,
    engage,
    may_charge,
    plan_run,
    touching_both,
    zone_entry,
)
from sbg_env._engine.rules.barriers import BARRIER_REACH, note_defence, plan_assault
from sbg_env._engine.rules.calls import check_call, keeps_up
from sbg_env._engine.rules.circling import Arc, plan_arc, point_on
from sbg_env._engine.rules.flying import may_take_off, plan_flying_charge, resolve_flight
from sbg_env._engine.rules.gaps import cut_charges
from sbg_env._engine.rules.walking import go_to
from sbg_env._engine.space.angles import direction_at, nearest_open
from sbg_env._engine.space.geometry import (
    EPSILON,
    along_and_aside,
    half_chord,
    meets_point,
    norm,
    turned_by,
    unit,
)
from sbg_env._engine.space.room import bases_leave_room, level_at, wall_between
from sbg_env._engine.space.sight import gap_between, in_contact, saw
from sbg_env._engine.space.sweep import sweep
from sbg_env._jit.decorators import kernel, rare

STEP = math.radians(15)
_STEP_COS = np.array([math.cos(step * STEP) for step in range(7)])
_STEP_SIN = np.array([math.sin(step * STEP) for step in range(7)])


@kernel
def plan_charge(table: Table, around: Surroundings, model: Model, plan: Plan) -> Verdict:
    """The charge that the plan's command names. P3: it is a flight if one is legal."""
    flight = may_take_off(table, model) if model.fly else Verdict.CANNOT_FLY
    takes_off = flight == Verdict.LEGAL
    if takes_off:
        flight = plan_flying_charge(table, model, plan)
    plan.flies, reason = flight == Verdict.LEGAL, reason_of(plan)
    verdict = flight if plan.flies else _plan_on_foot(table, around, model, plan)
    if takes_off and verdict == Verdict.TOO_FAR:
        give_reason(plan, reason)
        return flight
    return verdict


@kernel
def _plan_on_foot(table: Table, around: Surroundings, model: Model, plan: Plan) -> Verdict:
    command = plan.command
    enemy = table.models[command.target]
    plain = command.second_target == NOBODY and not command.has_point
    verdict = _may_reach(table, model, enemy, plan)
    if verdict == Verdict.LEGAL:
        if plain:
            verdict = _plan_straight(table, around, model, enemy, plan)
        elif command.has_point:
            verdict = _plan_round(table, around, model, enemy, command.x, command.y, plan)
        else:
            verdict = _plan_double(table, around, model, enemy, plan)
    if verdict == Verdict.LEGAL or not plain:
        return verdict
    return _instead_assault(table, around, model, enemy, verdict, plan)


@kernel
def _instead_assault(
    table: Table, around: Surroundings, model: Model, enemy: Model, verdict: Verdict, plan: Plan
) -> Verdict:
    """K3. If that fails too, the reason given is the one against an ordinary charge."""
    reason = reason_of(plan)
    if (
        around.face_count > 0
        and gap_between(model, enemy) <= model.move_left + BARRIER_REACH + EPSILON
        and may_charge(model, enemy, plan) == Verdict.LEGAL
        and plan_assault(table, around, model, enemy, plan)
    ):
        return Verdict.LEGAL
    give_reason(plan, reason)
    return verdict


@kernel
def _may_reach(table: Table, model: Model, enemy: Model, plan: Plan) -> Verdict:
    verdict = may_charge(model, enemy, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    if model.on_face:
        return Verdict.ON_FACE
    if gap_between(model, enemy) > model.move_left + EPSILON:
        return too_far(plan, gap_between(model, enemy))
    return Verdict.LEGAL if saw(table, model, enemy) else Verdict.UNSEEN


@kernel
def _tangent_angle(model: Model, enemy: Model) -> float:
    """How far round the enemy, from the nearest point of contact, a straight leg can end."""
    distance = norm(model.x - enemy.x, model.y - enemy.y)
    touch = model.radius + enemy.radius
    return math.acos(touch / distance) if distance > touch + EPSILON else 0.0


@kernel
def _plan_straight(
    table: Table, around: Surroundings, model: Model, enemy: Model, plan: Plan
) -> Verdict:
    """H1: the nearest point of contact, then others to either side, out to the tangents."""
    verdict = check_call(table, model, _plan_to(table, around, model, enemy, 0.0, plan), plan)
    if verdict == Verdict.LEGAL:
        return verdict
    reason = reason_of(plan)
    if around.edition == Edition.CLASSIC:
        found = _plan_by_steps(table, around, model, enemy, plan)
    else:
        found = _plan_exactly(table, around, model, enemy, plan)
    if found:
        return Verdict.LEGAL
    give_reason(plan, reason)
    return verdict


@kernel
def _plan_by_steps(
    table: Table, around: Surroundings, model: Model, enemy: Model, plan: Plan
) -> bool:
    tangent = _tangent_angle(model, enemy)
    for step in range(1, math.ceil(tangent / STEP - EPSILON) + 1):
        cos, sin = _STEP_COS[step], _STEP_SIN[step]
        if step * STEP > tangent:
            cos, sin = math.cos(tangent), math.sin(tangent)
        for aside in (sin, -sin):
            x, y = _contact(model, enemy, cos, aside)
            if _reaches(table, around, model, enemy, x, y, plan):
                return True
    return False


@rare
def _plan_exactly(
    table: Table, around: Surroundings, model: Model, enemy: Model, plan: Plan
) -> bool:
    """L1. A leg that turns clockwise ends anticlockwise round the enemy."""
    cut_charges(table, around, model, enemy)
    return nearest_open(table.scratch.angles, -1.0, _reaches_at, (table, around, model, plan))


@rare
def _reaches_at(charge: tuple[Table, Surroundings, Model, Plan], angle: float) -> bool:
    table, around, model, plan = charge
    enemy, (dx, dy) = table.models[plan.command.target], direction_at(table.scratch.angles, angle)
    along, aside = along_and_aside(enemy.x - model.x, enemy.y - model.y, dx, dy)
    length = along - half_chord(aside, model.radius + enemy.radius)
    x, y = model.x + dx * length, model.y + dy * length
    return _reaches(table, around, model, enemy, x, y, plan) and keeps_up(table, model, plan.end)


@kernel
def _reaches(
    table: Table, around: Surroundings, model: Model, enemy: Model, x: float, y: float, plan: Plan
) -> bool:
    return (
        _is_worth_sweeping(around, x, y, plan)
        and _plan_leg_to(table, around, model, enemy, x, y, plan) == Verdict.LEGAL
        and check_contact(table, model, plan.end, enemy, plan) == Verdict.LEGAL
    )


@kernel
def _is_worth_sweeping(around: Surroundings, x: float, y: float, plan: Plan) -> bool:
    """Most legs that fail do so plainly: they go up a face, are too long, or end on a base."""
    if wall_between(around, x, y) or norm(x - around.x, y - around.y) > around.reach + EPSILON:
        return False
    return bases_leave_room(around, x, y, 0.0, plan)


@kernel
def _plan_round(
    table: Table, around: Surroundings, model: Model, enemy: Model, x: float, y: float, plan: Plan
) -> Verdict:
    """K1: to the point of contact nearest (x, y), by the shorter side."""
    angle = _angle_to(model, enemy, x, y)
    if abs(angle) < math.pi - EPSILON:
        return _plan_to(table, around, model, enemy, angle, plan)
    if _plan_to(table, around, model, enemy, math.pi, plan) == Verdict.LEGAL:
        return Verdict.LEGAL
    return _plan_to(table, around, model, enemy, -math.pi, plan)


@kernel
def _angle_to(model: Model, enemy: Model, x: float, y: float) -> float:
    dx, dy = unit(model.x - enemy.x, model.y - enemy.y)
    along, aside = along_and_aside(x - enemy.x, y - enemy.y, dx, dy)
    return math.atan2(aside, along) if norm(along, aside) > EPSILON else 0.0


@kernel
def _plan_double(
    table: Table, around: Surroundings, model: Model, enemy: Model, plan: Plan
) -> Verdict:
    """K2: to either place that touches both enemies, the nearer first."""
    second = table.models[plan.command.second_target]
    verdict = _may_reach(table, model, second, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    if not can_touch_both(model, enemy, second):
        return Verdict.TOO_FAR_APART
    for way in (1.0, -1.0, 1.0):  # The nearer again, for its reason.
        x, y = touching_both(model, enemy, second, way)
        verdict = _plan_round(table, around, model, enemy, x, y, plan)
        if verdict == Verdict.LEGAL:
            verdict = check_contact(table, model, plan.end, second, plan)
        verdict = check_call(table, model, verdict, plan)
        if verdict == Verdict.LEGAL:
            break
    return verdict


@kernel
def _contact(model: Model, enemy: Model, cos: float, sin: float) -> tuple[float, float]:
    """The point of contact that is this angle round the enemy from the nearest one."""
    touch = model.radius + enemy.radius
    out_x, out_y = unit(model.x - enemy.x, model.y - enemy.y)
    out_x, out_y = turned_by(out_x, out_y, cos, sin)
    return enemy.x + out_x * touch, enemy.y + out_y * touch


@kernel
def _plan_leg_to(
    table: Table, around: Surroundings, model: Model, enemy: Model, x: float, y: float, plan: Plan
) -> Verdict:
    """The straight part of a charge, to a point of contact."""
    second = plan.command.second_target
    distance = norm(x - model.x, y - model.y) if gap_between(model, enemy) > EPSILON else 0.0
    if distance > model.move_left + EPSILON:
        return too_far(plan, distance)
    dx, dy = unit(x - model.x, y - model.y)
    sweep(around, dx, dy)
    if second != NOBODY and _runs_into(around, model, table.models[second], distance):
        blame(plan, Blocker.ENEMY, second, 0.0)
        return Verdict.BLOCKED
    verdict = plan_run(around, model, enemy.index, second, distance, plan.near, plan)
    copy_place(plan.end, plan.near)
    return verdict


@kernel
def _plan_to(
    table: Table, around: Surroundings, model: Model, enemy: Model, angle: float, plan: Plan
) -> Verdict:
    """A charge that ends `angle` round the enemy from the nearest point of contact."""
    touch, second = model.radius + enemy.radius, plan.command.second_target
    tangent = _tangent_angle(model, enemy) if angle != 0.0 else 0.0
    straight = min(max(angle, -tangent), tangent)
    x, y = _contact(model, enemy, math.cos(straight), math.sin(straight))
    verdict = _plan_leg_to(table, around, model, enemy, x, y, plan)
    if verdict != Verdict.LEGAL:
        return verdict

    plan.arc = angle - straight if abs(angle - straight) * touch > EPSILON else 0.0
    if plan.arc != 0.0:
        arc = _arc_of(model, enemy, plan)
        run = norm(x - model.x, y - model.y)
        in_zone = zone_entry(around, enemy.index, second) <= run + EPSILON
        verdict = plan_arc(around, arc, abs(plan.arc), in_zone, plan)
        if verdict != Verdict.LEGAL:
            return verdict
        if plan.end.cost > model.move_left + EPSILON:
            return too_far(plan, plan.end.cost)
        x, y = point_on(arc, abs(plan.arc))
        set_place(plan.end, x, y, level_at(around, x, y), plan.end.cost)
    return check_contact(table, model, plan.end, enemy, plan)


@kernel
def _runs_into(around: Surroundings, model: Model, other: Model, distance: float) -> bool:
    touch = model.radius + other.radius
    along, aside = along_and_aside(other.x - model.x, other.y - model.y, around.dx, around.dy)
    return (
        meets_point(along, aside, touch) and along - half_chord(aside, touch) < distance - EPSILON
    )


@kernel
def _arc_of(model: Model, enemy: Model, plan: Plan) -> Arc:
    start = math.atan2(plan.near.y - enemy.y, plan.near.x - enemy.x)
    return Arc(enemy.x, enemy.y, model.radius + enemy.radius, start, math.copysign(1.0, plan.arc))


@kernel
def resolve_charge(table: Table, model: Model, plan: Plan) -> None:
    enemy, log = table.models[plan.command.target], table.scratch.log
    if log.on and plan.arc != 0.0:
        arc = _arc_of(model, enemy, plan)
        for step in range(math.ceil(abs(plan.arc) / STEP - EPSILON)):
            x, y = point_on(arc, step * STEP)
            note_waypoint(log, x, y, plan.near.z)
    if plan.flies:
        resolve_flight(table, model, plan)
    else:
        go_to(table, model, plan.end)
    across = log.on and not in_contact(table, model, enemy)
    for index in (plan.command.target, plan.command.second_target):
        if index != NOBODY:
            engage(table, model, table.models[index], Result.BARRIER if across else Result.NONE)
            note_defence(table, table.models[index])
