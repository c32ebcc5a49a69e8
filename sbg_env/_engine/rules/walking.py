"""C, H4 and J2: legs, crawls and leaving the table."""

from sbg_env._engine.data.log import EventKind, Result, note, note_waypoint
from sbg_env._engine.data.plan import Blocker, Place, Plan, Verdict, blame, too_far
from sbg_env._engine.data.state import NOBODY, Model, Status, remove
from sbg_env._engine.data.surroundings import Span, Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._engine.space.sweep import (
    cost_of,
    covers,
    distance_for,
    is_face,
    last_clear,
    meets,
    place_along,
)
from sbg_env._jit.decorators import kernel

CRAWL = 1.0  # H4


@kernel
def allowance(model: Model) -> float:
    """The Move that a model may spend on a leg."""
    return min(model.move_left, CRAWL - model.crawled) if model.prone else model.move_left


@kernel
def leg_of(around: Surroundings, length: float, budget: float) -> tuple[float, bool]:
    """C1: how far a leg along the swept heading goes, and J2: whether it leaves the table."""
    distance = min(length, around.halt, distance_for(around, budget))
    if distance > around.escape + EPSILON:
        return around.escape, True
    return last_clear(around, min(distance, around.escape)), False


@kernel
def walk(around: Surroundings, length: float, budget: float, end: Place) -> float:
    """Find where a leg ends, and return how far that is."""
    distance, escapes = leg_of(around, length, budget)
    place_along(around, distance, end)
    end.escapes = escapes
    return distance


@kernel
def plan_leg(around: Surroundings, model: Model, length: float, plan: Plan) -> Verdict:
    if allowance(model) <= EPSILON:
        return Verdict.CRAWLED
    if walk(around, length, allowance(model), plan.end) > EPSILON or plan.end.escapes:
        return Verdict.LEGAL
    if meets(around, Blocker.DROP) and around.halt > EPSILON:
        return _astride(
            around, min(length, around.halt, distance_for(around, allowance(model))), plan
        )
    return blocked(around, plan)


@kernel
def plan_approach(around: Surroundings, model: Model, distance: float, plan: Plan) -> Verdict:
    """E1: the walk up to the place of a test, which nothing may stop first."""
    if min(around.halt, around.escape) < distance - EPSILON:
        return blocked(around, plan)
    return plan_stop(around, model, distance, plan.near, plan)


@kernel
def plan_stop(
    around: Surroundings, model: Model, distance: float, place: Place, plan: Plan
) -> Verdict:
    """A walk that must end exactly `distance` away."""
    if cost_of(around, distance) > allowance(model) + EPSILON:
        return too_far(plan, cost_of(around, distance))
    if last_clear(around, distance) < distance:
        return _astride(around, distance, plan)
    place_along(around, distance, place)
    return Verdict.LEGAL


@kernel
def blocked(around: Surroundings, plan: Plan) -> Verdict:
    """Blame whatever stops a leg first."""
    if around.halted_by == NOBODY or around.escape < around.halt:
        blame(plan, Blocker.EDGE, NOBODY, 0.0)
        return Verdict.BLOCKED
    return blocked_by(around, around.spans[around.halted_by], plan)


@kernel
def blocked_by(around: Surroundings, span: Span, plan: Plan) -> Verdict:
    if is_face(span):
        face = around.faces[span.which]
        blame(plan, span.blocker, NOBODY, face.high - face.low)
    else:
        owner = NOBODY if span.which == NOBODY else around.neighbours[span.which].index
        blame(plan, span.blocker, owner, 0.0)
    return Verdict.BLOCKED


@kernel
def _astride(around: Surroundings, distance: float, plan: Plan) -> Verdict:
    for span in around.spans[: around.span_count]:
        if span.blocker == Blocker.DROP and covers(span, distance):
            blocked_by(around, span, plan)
            return Verdict.NO_ROOM
    return Verdict.NOWHERE


@kernel
def go_to(table: Table, model: Model, place: Place) -> None:
    """Put a model at a place in its plan, and charge it the Move."""
    model.x, model.y, model.z, model.on_face = place.x, place.y, place.z, place.on_face
    spend(model, place.cost)
    if model.prone:
        model.crawled += place.cost
    pass_through(table, place)


@kernel
def pass_through(table: Table, place: Place) -> None:
    note_waypoint(table.scratch.log, place.x, place.y, place.z)


@kernel
def set_off(table: Table, model: Model) -> None:
    note_waypoint(table.scratch.log, model.x, model.y, model.z)


@kernel
def spend(model: Model, cost: float) -> None:
    left, model.spent = model.move_left - cost, model.spent + cost
    model.move_left = left if left > EPSILON else 0.0


@kernel
def resolve_leg(table: Table, model: Model, end: Place, kind: EventKind, result: Result) -> None:
    go_to(table, model, end)
    note(table.scratch.log, kind, model, result)
    if end.escapes:
        remove(model, Status.ESCAPED)
        table.state.score[model.side] += model.worth  # J3
        note(table.scratch.log, EventKind.ESCAPE, model, Result.NONE)
