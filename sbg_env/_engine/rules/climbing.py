"""F, L4 and L5: climbing."""

import math

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.plan import Blocker, Place, Plan, Verdict, copy_place, set_place, too_far
from sbg_env._engine.data.state import NOBODY, Grip, Model
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.holds import Hold, climbing_rate, hold_of, touch_point
from sbg_env._engine.rules.jumping import (
    check_way_across,
    ground_between,
    plan_over_wall,
    plan_run_up,
)
from sbg_env._engine.space.geometry import EPSILON, NEVER, unit
from sbg_env._engine.space.room import level_at
from sbg_env._engine.space.survey import survey_from
from sbg_env._engine.space.sweep import first_clear, is_steep, point_along, sweep
from sbg_env._jit.decorators import kernel


@kernel
def plan_climb(table: Table, around: Surroundings, model: Model, plan: Plan) -> Verdict:
    """F1: up or down the first tall face, or ladder, on the swept heading."""
    near, hold, chosen = NEVER, Hold.NONE, NOBODY
    for index in range(around.span_count):
        span = around.spans[index]
        if is_steep(span) and span.enter <= near + EPSILON:
            offered = hold_of(around, span)
            needs_climb = span.blocker >= Blocker.BRINK or (
                offered == Hold.LADDER and not model.cavalry
            )
            if needs_climb and (span.enter < near - EPSILON or offered > hold):
                near, hold, chosen = span.enter, offered, index
    verdict = plan_run_up(around, model, near, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    if model.cavalry and around.spans[chosen].blocker != Blocker.BRINK:
        return Verdict.CAVALRY
    if hold == Hold.NONE and not model.cavalry:
        return Verdict.SHEER
    if plan.near.cost >= model.move_left - EPSILON:
        return too_far(plan, plan.near.cost)

    span = around.spans[chosen]
    face, grip = around.faces[span.which], plan.grip
    grip.x, grip.y = touch_point(around, span)
    grip.foot, grip.top, grip.ladder = face.low, face.high, hold == Hold.LADDER
    # At the tip of a pit, the far face rises along the heading, but only to the model's own level.
    rising = span.blocker == Blocker.WALL or span.blocker == Blocker.CLIFF
    up = rising and face.high > plan.near.z + EPSILON
    verdict = _plan_step_across(table, model, face.high if up else face.low, plan)
    may_cross = up and face.climbable and span.blocker == Blocker.CLIFF
    if verdict == Verdict.TOO_THIN and may_cross and around.edition != Edition.CLASSIC:
        return plan_over_wall(table, around, model, span, plan)
    if verdict == Verdict.LEGAL and model.cavalry:
        plan.end.cost, plan.fall = plan.near.cost, plan.near.z - plan.end.z
    elif verdict == Verdict.LEGAL:
        _plan_height(model, plan.near if up else plan.end, up, plan)
    return verdict


@kernel
def plan_climb_on(table: Table, model: Model, x: float, y: float, plan: Plan) -> Verdict:
    """F3: a model on a face goes up if the point lies on the face's side of it, else down."""
    grip = plan.grip
    copy_grip(grip, model.grip)
    set_place(plan.near, model.x, model.y, model.z, 0.0)
    plan.near.on_face = True
    up = (x - model.x) * (grip.x - model.x) + (y - model.y) * (grip.y - model.y) > EPSILON
    if up:
        verdict = _plan_step_across(table, model, grip.top, plan)
        if verdict != Verdict.LEGAL:
            return verdict
    else:
        set_place(plan.end, model.x, model.y, grip.foot, 0.0)
    set_place(plan.miss, model.x, model.y, grip.foot, 0.0)
    _plan_height(model, plan.miss, up, plan)
    return Verdict.LEGAL


@kernel
def _plan_step_across(table: Table, model: Model, other_level: float, plan: Plan) -> Verdict:
    """F2: the first place wholly past the face, on the line through the point of touch."""
    near, grip, limit = plan.near, plan.grip, 4 * model.radius
    beyond = table.scratch.beyond
    survey_from(table, beyond, model, near.x, near.y, near.z, limit)
    dx, dy = unit(grip.x - near.x, grip.y - near.y)
    sweep(beyond, dx, dy)
    landing = first_clear(beyond, model.radius)
    x, y = point_along(beyond, landing)
    set_place(plan.end, x, y, level_at(beyond, x, y), 0.0)
    if landing > limit + EPSILON or abs(plan.end.z - other_level) > model.height / 2 + EPSILON:
        return Verdict.TOO_THIN
    if not ground_between(beyond, 0.0, landing, -NEVER, grip.top + model.height / 2):
        return Verdict.UNEVEN
    return check_way_across(beyond, 0.0, near.z, landing, plan.end, plan)


@kernel
def _plan_height(model: Model, foot: Place, up: bool, plan: Plan) -> None:
    """F1 to F3: pay for the height, or stay on the face; and find where a 1 would drop it."""
    near, grip = plan.near, plan.grip
    copy_place(plan.miss, foot)
    grip.foot, plan.fall, plan.tested = foot.z, near.z - foot.z, not grip.ladder
    rise = (grip.top if up else grip.foot) - near.z
    rate = climbing_rate(grip.ladder)
    plan.end.cost = near.cost + abs(rise) * rate
    if plan.end.cost > model.move_left + EPSILON:
        z = near.z + math.copysign((model.move_left - near.cost) / rate, rise)
        set_place(plan.end, plan.miss.x, plan.miss.y, z, model.move_left)
        plan.end.on_face = True


@kernel
def copy_grip(grip: Grip, source: Grip) -> None:
    grip.x, grip.y, grip.ladder = source.x, source.y, source.ladder
    grip.foot, grip.top = source.foot, source.top
