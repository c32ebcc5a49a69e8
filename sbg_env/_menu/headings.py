"""The actions of the fan: legs, climbs and crossings along each heading."""

import math

from sbg_env._engine.data.board import Edge
from sbg_env._engine.data.plan import (
    Blocker,
    Command,
    Place,
    Plan,
    Verb,
    begin,
    copy_command,
    copy_place,
    set_place,
)
from sbg_env._engine.data.state import NOBODY, Model, Status, facing, on_table
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_order, try_swept
from sbg_env._engine.rules.holds import Hold, hold_of
from sbg_env._engine.rules.walking import allowance, leg_of, walk
from sbg_env._engine.space.geometry import EPSILON, unit
from sbg_env._engine.space.room import GAP
from sbg_env._engine.space.sweep import cost_of, is_face, meets
from sbg_env._jit.decorators import kernel
from sbg_env._menu import actions
from sbg_env._menu.actions import HEADINGS, SHORT_LEG, direction
from sbg_env._menu.scratch import Choice, MenuScratch
from sbg_env._navigation.steering import LEAST_LEG

_CROSSABLE = sum(
    1 << blocker for blocker in Blocker if blocker == Blocker.DEEP_WATER or blocker > Blocker.STEP
)
DISTINCT = 0.25  # A short leg is offered only if the full one goes this much further.


@kernel
def offer(menu: MenuScratch, action: int, plan: Plan) -> None:
    choice = menu.choices[action]
    copy_command(choice.command, plan.command)
    copy_place(choice.end, plan.end)
    choice.end.on_face, choice.end.escapes = plan.end.on_face, plan.end.escapes
    menu.offered[action], choice.tested, choice.fall = True, plan.tested, plan.fall


@kernel
def is_afoot(model: Model) -> bool:
    return on_table(model) and not model.on_face


@kernel
def fill_off_the_ground(table: Table, menu: MenuScratch, model: Model) -> None:
    results = menu.leg_results
    results.distance[:] = results.cost[:] = results.rise[:] = 0.0
    for heading in range(HEADINGS):
        results.stopped_by[heading] = Blocker.NOTHING
        for row in (actions.FULL, actions.CLIMB):
            if plan_off_the_ground(table, model, row, heading, table.scratch.plan):
                offer(menu, row + heading, table.scratch.plan)


@kernel
def fill_heading(
    table: Table, menu: MenuScratch, model: Model, heading: int, walks: bool, detailed: bool
) -> None:
    around, plan = table.scratch.around, table.scratch.plan
    choices, offered, results = menu.choices, menu.offered, menu.leg_results
    budget = max(allowance(model), 0.0) * walks
    distance, escapes = leg_of(around, budget, budget)
    results.distance[heading], results.cost[heading] = distance, cost_of(around, distance)
    results.stopped_by[heading], results.rise[heading] = _stop_of(around)
    offered[actions.FULL + heading] = (distance >= LEAST_LEG) | escapes
    half, short = leg_length(model, actions.HALF), leg_length(model, actions.SHORT)
    offered[actions.HALF + heading] = _offers_shorter(around, half, distance, budget)
    offered[actions.SHORT + heading] = _offers_shorter(around, short, distance, budget)
    for row in range(actions.FULL, actions.CLIMB if detailed else actions.FULL, HEADINGS):
        if offered[row + heading]:
            walk(around, leg_length(model, row), budget, choices[row + heading].end)
            _describe_choice(model, heading, leg_length(model, row), choices[row + heading])
    level = around.level_until > distance and not meets(around, Blocker.DROP)
    if level and results.cost[heading] == distance and not escapes:
        menu.fan.legs[heading] = distance  # Its legs, at least, turned out to be plain.
    if around.met & _CROSSABLE or around.has_prone:
        for row in (actions.CLIMB, actions.CROSS):
            if _may_cross(around, row) and plan_fan(table, model, row, plan):
                offer(menu, row + heading, plan)


@kernel
def fill_plain_headings(menu: MenuScratch, model: Model, detailed: bool) -> None:
    """The others are offered nothing, until `fill_heading` comes to them."""
    fan, results, budget = menu.fan, menu.leg_results, max(allowance(model), 0.0)
    half, short = leg_length(model, actions.HALF), leg_length(model, actions.SHORT)
    for heading in range(HEADINGS):
        distance = min(fan.legs[heading], budget)
        stop = Blocker.FRIEND if fan.halt[heading] < fan.edge[heading] else Blocker.EDGE
        results.distance[heading] = results.cost[heading] = distance
        results.rise[heading] = 0.0
        results.stopped_by[heading] = (
            stop if fan.legs[heading] < model.move_left else Blocker.NOTHING
        )
        menu.offered[actions.FULL + heading] = distance >= LEAST_LEG
        menu.offered[actions.HALF + heading] = _is_distinct(half, distance)
        menu.offered[actions.SHORT + heading] = _is_distinct(short, distance)
    for row in range(actions.FULL, actions.CLIMB if detailed else actions.FULL, HEADINGS):
        length = leg_length(model, row)
        for heading in range(HEADINGS):
            if menu.offered[row + heading]:
                choice = menu.choices[row + heading]
                _walk_plainly(model, heading, min(length, results.distance[heading]), choice.end)
                _describe_choice(model, heading, length, choice)


@kernel
def _offers_shorter(around: Surroundings, length: float, full: float, budget: float) -> bool:
    if meets(around, Blocker.DROP) and _is_distinct(length, full):  # C3: a drop may shorten it.
        return leg_of(around, length, budget)[0] >= LEAST_LEG
    return _is_distinct(length, full)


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
        if span.enter > limit or span.blocker == Blocker.STEP:
            continue
        if row == actions.CLIMB:
            needed = Hold.HANDHOLDS if span.blocker >= Blocker.BRINK else Hold.LADDER
            if is_face(span) and hold_of(around, span) >= needed:
                return True
        elif span.blocker == Blocker.DEEP_WATER:
            return True
        elif span.leave <= around.reach + EPSILON:  # Else it could not pay its way across.
            is_base = Blocker.FRIEND <= span.blocker <= Blocker.ENEMY
            is_prone = is_base and around.neighbours[span.which].prone
            if is_prone or Blocker.DROP <= span.blocker <= Blocker.BRINK:
                return True
    return False


@kernel
def _stop_of(around: Surroundings) -> tuple[int, float]:
    """What stops the swept heading within reach, and its rise."""
    if around.halt >= around.reach:
        return Blocker.NOTHING.value, 0.0
    if around.halted_by == NOBODY:
        return Blocker.EDGE.value, 0.0
    span = around.spans[around.halted_by]
    if not is_face(span):
        return span.blocker, 0.0
    face = around.faces[span.which]
    return span.blocker, (face.high - face.low) * (-1.0 if span.blocker == Blocker.BRINK else 1.0)


@kernel
def leg_length(model: Model, row: int) -> float:
    if row == actions.FULL:
        return allowance(model)
    return model.move / 2 if row == actions.HALF else SHORT_LEG


@kernel
def plan_fan(table: Table, model: Model, row: int, plan: Plan) -> bool:
    """One row's order along the heading that was last swept."""
    around = table.scratch.around
    if row < actions.CLIMB:
        return try_swept(table, model, Verb.MOVE, leg_length(model, row), plan)
    length = max(allowance(model), SHORT_LEG)
    if row == actions.CLIMB:
        return try_swept(table, model, Verb.CLIMB, length, plan)
    descends = meets(around, Blocker.DROP) or meets(around, Blocker.BRINK)
    return (
        (
            (meets(around, Blocker.WALL) or around.has_prone)
            and try_swept(table, model, Verb.JUMP, length, plan)
        )
        or (descends and try_swept(table, model, Verb.LEAP, length, plan))
        or (meets(around, Blocker.DEEP_WATER) and try_swept(table, model, Verb.SWIM, length, plan))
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
