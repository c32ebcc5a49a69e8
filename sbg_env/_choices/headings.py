"""The actions of the fan: legs, climbs and crossings along each heading."""

import math

from sbg_env._choices import actions
from sbg_env._choices.actions import HEADINGS, LEAST_LEG, SHORT_LEG, direction, facing
from sbg_env._choices.guide import Choice, Desk, Glance, Guide
from sbg_env._choices.steering import (
    try_order,
    try_swept,
)
from sbg_env._engine.board import Edge
from sbg_env._engine.geometry import EPSILON, unit
from sbg_env._engine.holds import Hold, hold_of
from sbg_env._engine.jit import kernel
from sbg_env._engine.plan import (
    Command,
    Place,
    Plan,
    Thing,
    Verb,
    begin,
    copy_command,
    copy_place,
    set_place,
)
from sbg_env._engine.state import NOBODY, Model, Status, on_table
from sbg_env._engine.surroundings import GAP, Surroundings
from sbg_env._engine.sweep import cost_of, is_face, meets
from sbg_env._engine.table import Table
from sbg_env._engine.walking import allowance, leg_of, walk

_CROSSABLE = sum(1 << thing for thing in Thing if thing == Thing.DEEP_WATER or thing > Thing.STEP)
DISTINCT = 0.25  # A short leg is offered only if the full one goes this much further.


@kernel
def offer(desk: Desk, action: int, plan: Plan) -> None:
    choice = desk.menu[action]
    copy_command(choice.command, plan.command)
    copy_place(choice.end, plan.end)
    choice.end.on_face, choice.end.escapes = plan.end.on_face, plan.end.escapes
    desk.offered[action], choice.tested, choice.fall = True, plan.tested, plan.fall


@kernel
def is_afoot(model: Model) -> bool:
    return on_table(model) and not model.on_face


@kernel
def fill_off_the_ground(table: Table, guide: Guide, model: Model) -> None:
    for heading in range(HEADINGS):
        glance = guide.desk.glances[heading]
        glance.distance, glance.cost, glance.rise, glance.stopped_by = 0.0, 0.0, 0.0, Thing.NOTHING
        for row in (actions.FULL, actions.CLIMB):
            if plan_off_the_ground(table, model, row, heading, table.work.plan):
                offer(guide.desk, row + heading, table.work.plan)


@kernel
def fill_heading(
    table: Table, guide: Guide, model: Model, heading: int, walks: bool, detailed: bool
) -> None:
    around, plan = table.work.around, table.work.plan
    menu, offered, glance = guide.desk.menu, guide.desk.offered, guide.desk.glances[heading]
    _note_stop(around, glance)
    budget = max(allowance(model), 0.0) * walks
    glance.distance, escapes = leg_of(around, budget, budget)
    glance.cost = cost_of(around, glance.distance)
    offered[actions.FULL + heading] = (glance.distance >= LEAST_LEG) | escapes
    for row in (actions.HALF, actions.SHORT):
        length = leg_length(model, row)
        offered[row + heading] = _is_distinct(length, glance.distance)
        if meets(around, Thing.DROP) and offered[row + heading]:  # C3: a drop may shorten it.
            offered[row + heading] = leg_of(around, length, budget)[0] >= LEAST_LEG
    for row in range(actions.FULL, actions.CLIMB if detailed else actions.FULL, HEADINGS):
        if offered[row + heading]:
            walk(around, leg_length(model, row), budget, menu[row + heading].end)
            _describe_choice(model, heading, leg_length(model, row), menu[row + heading])
    level = around.level_until > glance.distance and not meets(around, Thing.DROP)
    if level and glance.cost == glance.distance and not escapes:
        # Its legs, at least, turned out to be plain.
        guide.desk.fan.legs[heading] = glance.distance
    if around.met & _CROSSABLE or around.has_prone:
        for row in (actions.CLIMB, actions.CROSS):
            if _may_cross(around, row) and plan_fan(table, model, row, plan):
                offer(guide.desk, row + heading, plan)


@kernel
def fill_plain_heading(guide: Guide, model: Model, heading: int, detailed: bool) -> None:
    fan, menu, glance = guide.desk.fan, guide.desk.menu, guide.desk.glances[heading]
    distance = min(fan.legs[heading], max(allowance(model), 0.0))
    stop = Thing.FRIEND if fan.halt[heading] < fan.edge[heading] else Thing.EDGE
    glance.distance, glance.cost, glance.rise = distance, distance, 0.0
    glance.stopped_by = stop if fan.legs[heading] < model.move_left else Thing.NOTHING
    guide.desk.offered[actions.FULL + heading] = distance >= LEAST_LEG
    for row in (actions.HALF, actions.SHORT):
        guide.desk.offered[row + heading] = _is_distinct(leg_length(model, row), distance)
    for row in range(actions.FULL, actions.CLIMB if detailed else actions.FULL, HEADINGS):
        choice, length = menu[row + heading], leg_length(model, row)
        _walk_plainly(model, heading, min(length, distance), choice.end)
        _describe_choice(model, heading, length, choice)


@kernel
def _is_distinct(length: float, full: float) -> bool:
    return (length < full - DISTINCT) & (length >= LEAST_LEG)


@kernel
def _walk_plainly(model: Model, heading: int, distance: float, end: Place) -> None:
    dx, dy = direction(model.side, heading)
    set_place(end, model.x + dx * distance, model.y + dy * distance, model.z, distance)


@kernel
def _describe_leg(model: Model, heading: int, length: float, command: Command) -> None:
    dx, dy = direction(model.side, heading)
    command.model, command.verb, command.has_point = model.index, Verb.MOVE, True
    command.x, command.y = model.x + dx * length, model.y + dy * length
    command.target = command.second_target = NOBODY


@kernel
def _describe_choice(model: Model, heading: int, length: float, choice: Choice) -> None:
    _describe_leg(model, heading, length, choice.command)
    choice.tested, choice.fall = False, 0.0


@kernel
def _may_cross(around: Surroundings, row: int) -> bool:
    """A quick test that spares most headings the full plans."""
    limit = min(around.reach if around.in_deep_water else around.halt + GAP, around.reach) + EPSILON
    for span in around.spans[: around.span_count]:
        if span.enter > limit or span.thing == Thing.STEP:
            continue
        if row == actions.CLIMB:
            needed = Hold.HANDHOLDS if span.thing >= Thing.BRINK else Hold.LADDER
            if is_face(span) and hold_of(around, span) >= needed:
                return True
        elif span.thing == Thing.DEEP_WATER:
            return True
        elif span.leave <= around.reach + EPSILON:  # Else it could not pay its way across.
            is_base = Thing.FRIEND <= span.thing <= Thing.ENEMY
            is_prone = is_base and around.neighbours[span.which].prone
            if is_prone or Thing.DROP <= span.thing <= Thing.BRINK:
                return True
    return False


@kernel
def _note_stop(around: Surroundings, glance: Glance) -> None:
    glance.rise, glance.stopped_by = 0.0, Thing.NOTHING
    if around.halt >= around.reach:
        return
    glance.stopped_by = Thing.EDGE
    if around.halted_by != NOBODY:
        span = around.spans[around.halted_by]
        glance.stopped_by = span.thing
        if is_face(span):
            face = around.faces[span.which]
            glance.rise = (face.high - face.low) * (-1.0 if span.thing == Thing.BRINK else 1.0)


@kernel
def leg_length(model: Model, row: int) -> float:
    if row == actions.FULL:
        return allowance(model)
    return model.move / 2 if row == actions.HALF else SHORT_LEG


@kernel
def plan_fan(table: Table, model: Model, row: int, plan: Plan) -> bool:
    """One row's order along the heading that was last swept."""
    around = table.work.around
    if row < actions.CLIMB:
        return try_swept(table, model, Verb.MOVE, leg_length(model, row), plan)
    length = max(allowance(model), SHORT_LEG)
    if row == actions.CLIMB:
        return try_swept(table, model, Verb.CLIMB, length, plan)
    descends = meets(around, Thing.DROP) or meets(around, Thing.BRINK)
    return (
        (
            (meets(around, Thing.WALL) or around.has_prone)
            and try_swept(table, model, Verb.JUMP, length, plan)
        )
        or (descends and try_swept(table, model, Verb.LEAP, length, plan))
        or (meets(around, Thing.DEEP_WATER) and try_swept(table, model, Verb.SWIM, length, plan))
    )


@kernel
def plan_off_the_ground(table: Table, model: Model, row: int, heading: int, plan: Plan) -> bool:
    """In reserve, the full legs are places to enter. On a face, two climbs: toward it, and away."""
    if model.status == Status.RESERVE:
        return row == actions.FULL and plan_entry(table, model, (heading + 0.5) / HEADINGS, plan)
    dx, dy = direction(model.side, heading)
    grip_x, grip_y = unit(model.grip.x - model.x, model.grip.y - model.y)
    square_on = abs(dx * grip_x + dy * grip_y) >= math.cos(math.pi / HEADINGS) - 1e-9
    if row != actions.CLIMB or not square_on:
        return False
    return try_order(table, model, Verb.CLIMB, model.x + dx, model.y + dy, plan)


@kernel
def plan_entry(table: Table, model: Model, share: float, plan: Plan) -> bool:
    """Enter this far along the edge, from the side's own left or rear."""
    share, board = 0.5 + facing(model.side) * (share - 0.5), table.board
    across = model.arrival_edge == Edge.NORTH or model.arrival_edge == Edge.SOUTH
    along = model.radius + share * ((board.width if across else board.depth) - 2 * model.radius)
    x, y = (along, 0.0) if across else (0.0, along)
    x += board.width if model.arrival_edge == Edge.EAST else 0.0
    y += board.depth if model.arrival_edge == Edge.NORTH else 0.0
    return try_order(table, model, Verb.ENTER, x, y, plan)


@kernel
def plan_plain_leg(model: Model, row: int, heading: int, clear: float, plan: Plan) -> None:
    begin(plan, model.index, Verb.MOVE)
    length = leg_length(model, row)
    _describe_leg(model, heading, length, plan.command)
    _walk_plainly(model, heading, min(length, clear), plan.end)
