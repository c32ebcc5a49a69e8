"""Carries an intention out as far as the rules let it: a straight line, and whether to be bold.

Each of these leaves a legal order in the plan. `scratch.around` must hold the model's survey.
"""

from sbg_env._encoding.v1.actions import stride
from sbg_env._encoding.v1.aims import Aim
from sbg_env._engine.data.board import Edge
from sbg_env._engine.data.plan import Blocker, Plan, Verb, Verdict
from sbg_env._engine.data.state import NOBODY, Model, Status
from sbg_env._engine.data.surroundings import Span
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_charge, try_order, try_simple, try_swept
from sbg_env._engine.rules.calls import FAST_MARCH
from sbg_env._engine.rules.holds import Hold, hold_of
from sbg_env._engine.rules.jumping import plan_leap
from sbg_env._engine.rules.swimming import must_swim
from sbg_env._engine.space.geometry import norm, zigzag
from sbg_env._engine.space.survey import survey_from
from sbg_env._engine.space.sweep import is_face, meets, sweep
from sbg_env._jit.decorators import kernel, rare
from sbg_env._menu.flights import plan_flight_along
from sbg_env._menu.headings import is_afoot
from sbg_env._navigation.routes import viewpoint
from sbg_env._navigation.steering import goes_somewhere

ENTRY_TRIES = 25


@kernel
def plan_intention(
    table: Table, model: Model, aim: Aim, crosses: bool, charges: bool, plan: Plan
) -> None:
    dx, dy, length = aim
    if is_afoot(model):
        sweep(table.scratch.around, dx, dy)
        plan_along(table, model, length, crosses, charges, plan)
    elif not _plan_off_the_ground(table, model, aim, plan):
        try_simple(table, model, Verb.END, plan)


@kernel
def takes_wing(table: Table, model: Model, aim: Aim, plan: Plan) -> bool:
    return is_afoot(model) and plan_flight_along(table, model, aim[0], aim[1], aim[2], plan)


@kernel
def stands_first(table: Table, model: Model, plan: Plan) -> bool:
    return model.prone and try_simple(table, model, Verb.STAND, plan)


@kernel
def plan_along(
    table: Table, model: Model, length: float, crosses: bool, charges: bool, plan: Plan
) -> None:
    """Along the heading that was last swept. To get nowhere is to end the move."""
    around = table.scratch.around
    if must_swim(around, model):
        planned = try_swept(table, model, Verb.SWIM, length, plan)
    else:
        planned = _plan_past(table, model, length, crosses, charges, plan) or (
            try_swept(table, model, Verb.MOVE, length, plan) and goes_somewhere(model, plan)
        )
    if not planned:
        try_simple(table, model, Verb.END, plan)


@kernel
def _plan_past(
    table: Table, model: Model, length: float, crosses: bool, charges: bool, plan: Plan
) -> bool:
    """The test or the charge that would take the model past what stops its leg."""
    around = table.scratch.around
    if crosses and meets(around, Blocker.DROP) and _leaps_within(table, model, length, plan):
        return True
    if around.halted_by == NOBODY or around.halt > min(length, around.reach):
        return False
    span, dx, dy = around.spans[around.halted_by], around.dx, around.dy
    if is_face(span):
        return _plan_over(table, model, span, crosses, plan)
    if span.blocker == Blocker.DEEP_WATER and crosses:
        planned = try_swept(table, model, Verb.SWIM, length, plan)
    elif Blocker.ENEMY <= span.blocker <= Blocker.OWN_ZONE and charges:
        planned = try_charge(table, model, around.neighbours[span.which].index, NOBODY, plan)
    else:
        return crosses and around.has_prone and try_swept(table, model, Verb.JUMP, length, plan)
    if not planned:  # To try either spoils the sweep.
        sweep(around, dx, dy)
    return planned


@kernel
def _leaps_within(table: Table, model: Model, length: float, plan: Plan) -> bool:
    leaps = try_swept(table, model, Verb.LEAP, length, plan)
    return leaps and norm(plan.miss.x - model.x, plan.miss.y - model.y) < length


@kernel
def _plan_over(table: Table, model: Model, face: Span, crosses: bool, plan: Plan) -> bool:
    """A ladder needs no test, so even a careful model takes one."""
    around = table.scratch.around
    if hold_of(around, face) == Hold.LADDER and try_swept(table, model, Verb.CLIMB, 1.0, plan):
        return crosses or not (plan.tested or model.cavalry)
    if not crosses:
        return False
    if face.blocker == Blocker.WALL:
        return try_swept(table, model, Verb.JUMP, 1.0, plan)
    if face.blocker == Blocker.BRINK:
        if try_swept(table, model, Verb.LEAP, 1.0, plan):
            return True
        no_way_down = hold_of(around, face) == Hold.NONE and not model.cavalry  # L5
        if no_way_down or _could_leap_later(table, model, plan):
            return False
    return try_swept(table, model, Verb.CLIMB, 1.0, plan)


@rare
def _could_leap_later(table: Table, model: Model, plan: Plan) -> bool:
    """If only the Move is lacking, it waits at the brink, and does not climb down into the gap."""
    around, beyond = table.scratch.around, table.scratch.beyond
    reach = around.halt + 2 * model.height + 4 * model.radius
    survey_from(table, beyond, model, model.x, model.y, model.z, reach)
    sweep(beyond, around.dx, around.dy)
    too_far = plan_leap(beyond, model, plan) == Verdict.TOO_FAR
    return too_far and plan.needed - around.halt <= model.move


@rare
def _plan_off_the_ground(table: Table, model: Model, aim: Aim, plan: Plan) -> bool:
    """On a face, up or down. In reserve, on to the table opposite the point, or near there."""
    dx, dy, length = aim
    if model.on_face:
        return try_order(table, model, Verb.CLIMB, model.x + dx, model.y + dy, plan)
    board, radius = table.board, model.radius
    x, y = viewpoint(table, model)
    x = min(max(x + dx * length, radius), board.width - radius)
    y = min(max(y + dy * length, radius), board.depth - radius)
    for attempt in range(ENTRY_TRIES):
        shift = zigzag(attempt) * radius
        if try_order(table, model, Verb.ENTER, x + shift, y + shift, plan):
            return True
    return False


@kernel
def full_length(table: Table, model: Model) -> float:
    """How far the longest step points. In reserve, that is to either end of the model's edge."""
    if model.status != Status.RESERVE:
        return stride(model) + (FAST_MARCH * (model.march > 0) if model.fly else model.march)
    across = model.arrival_edge == Edge.NORTH or model.arrival_edge == Edge.SOUTH
    return (table.board.width if across else table.board.depth) / 2
