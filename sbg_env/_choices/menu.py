"""The order behind each discrete action. The mask and the step both come from these plans."""

import math

from sbg_env._choices import actions
from sbg_env._choices.actions import HEADINGS, LEAST_LEG, SHORT_LEG, direction, facing
from sbg_env._choices.fan import spread_fan, sweep_heading
from sbg_env._choices.guide import Choice, Glance, Guide, Waypoint
from sbg_env._choices.outlook import look
from sbg_env._choices.steering import (
    plan_crossing,
    plan_route,
    try_charge,
    try_order,
    try_simple,
    try_swept,
)
from sbg_env._engine.barriers import BARRIER_REACH
from sbg_env._engine.board import Edge
from sbg_env._engine.geometry import EPSILON, NEVER, norm, turned, unit
from sbg_env._engine.holds import Hold, hold_of
from sbg_env._engine.jit import kernel
from sbg_env._engine.orders import may_try, plan_order
from sbg_env._engine.plan import Plan, Thing, Verb, Verdict, aim, begin, copy_command, copy_place
from sbg_env._engine.sight import gap_between
from sbg_env._engine.state import NOBODY, Model, Status, engaged_with, may_move, on_table
from sbg_env._engine.surroundings import GAP, Surroundings
from sbg_env._engine.survey import survey
from sbg_env._engine.sweep import is_face, meets, point_along, sweep
from sbg_env._engine.table import Table
from sbg_env._engine.turn import queue_rank
from sbg_env._engine.walking import allowance, walk

_CROSSABLE = sum(1 << thing for thing in Thing if thing == Thing.DEEP_WATER or thing > Thing.STEP)
DISTINCT = 0.25  # A short leg is offered only if the full one goes this much further.


@kernel
def fill_menu(table: Table, guide: Guide, model: Model, detailed: bool) -> None:
    """Plan every action but `wait`, for a model that may take orders. Leaves `look` done.

    Unless it is `detailed`, the menu says only which actions are offered.
    """
    desk = guide.desk
    around = survey(table, model, model.move_left)
    look(table, guide, model)
    for choice in desk.menu:
        choice.offered = False
    if _is_afoot(model):
        walks = may_try(around, model, Verb.MOVE) == Verdict.LEGAL
        spread_fan(around, model.side, desk.fan)
        for heading in range(HEADINGS):
            sweep_heading(around, model.side, desk.fan, heading)
            _fill_heading(table, guide, model, heading, walks, detailed)
    else:
        _fill_off_the_ground(table, guide, model)
    for choice in desk.menu[actions.ROUTE : actions.ROUTE + desk.goal_count]:
        choice.offered = True
    _fill_aimed(table, guide, model, actions.ROUTE, actions.ROUTE + desk.goal_count * detailed)
    _fill_aimed(table, guide, model, actions.LADDER, actions.LADDER + desk.ladder_count)
    _fill_aimed(table, guide, model, actions.DOORWAY, actions.DOORWAY + desk.doorway_count)
    in_reach = 0
    for near in desk.enemies[: desk.enemy_count]:
        in_reach += _in_charge_range(model, table.models[near.index])
    _fill_aimed(table, guide, model, actions.CHARGE if in_reach else actions.STAND, actions.WAIT)


@kernel
def _fill_aimed(table: Table, guide: Guide, model: Model, start: int, stop: int) -> None:
    for action in range(start, stop):
        if _plan_aimed(table, guide, model, action, table.work.plan):
            _offer(guide.desk.menu[action], table.work.plan)


@kernel
def plan_action(table: Table, guide: Guide, model: Model, action: int, plan: Plan) -> bool:
    """Plan one action that the menu offered."""
    around = survey(table, model, model.move_left)
    if action >= actions.ROUTE:
        if action < actions.STAND:
            look(table, guide, model)
        return _plan_aimed(table, guide, model, action, plan)
    heading = action % HEADINGS
    if not _is_afoot(model):
        return _plan_off_the_ground(table, model, action - heading, heading, plan)
    dx, dy = direction(model.side, heading)
    sweep(around, dx, dy)
    return _plan_fan(table, model, action - heading, plan)


@kernel
def may_wait(table: Table, model: Model) -> bool:
    """Once a turn, an unmoved model may let a fellow go first."""
    if model.waited or model.orders > 0:
        return False
    for other in table.models:
        fellow = other.side == model.side and other.index != model.index
        if fellow and may_move(other) and queue_rank(other) == queue_rank(model):
            return True
    return False


@kernel
def _offer(choice: Choice, plan: Plan) -> None:
    copy_command(choice.command, plan.command)
    copy_place(choice.end, plan.end)
    choice.end.on_face, choice.end.escapes = plan.end.on_face, plan.end.escapes
    choice.offered, choice.tested, choice.fall = True, plan.tested, plan.fall


@kernel
def _is_afoot(model: Model) -> bool:
    return on_table(model) and not model.on_face


@kernel
def _fill_off_the_ground(table: Table, guide: Guide, model: Model) -> None:
    for heading in range(HEADINGS):
        glance = guide.desk.glances[heading]
        glance.distance, glance.cost, glance.rise, glance.stopped_by = 0.0, 0.0, 0.0, Thing.NOTHING
        for row in (actions.FULL, actions.CLIMB):
            if _plan_off_the_ground(table, model, row, heading, table.work.plan):
                _offer(guide.desk.menu[row + heading], table.work.plan)


@kernel
def _fill_heading(
    table: Table, guide: Guide, model: Model, heading: int, walks: bool, detailed: bool
) -> None:
    around, plan, menu, glance = (
        table.work.around,
        table.work.plan,
        guide.desk.menu,
        guide.desk.glances[heading],
    )
    _note_stop(around, glance)
    full, budget = menu[actions.FULL + heading], max(allowance(model), 0.0) * walks
    glance.distance = walk(around, budget, budget, full.end)
    glance.cost = full.end.cost
    full.offered = (glance.distance >= LEAST_LEG) | full.end.escapes
    _describe_leg(around, model, budget, full, detailed)
    for row in (actions.HALF, actions.SHORT):
        choice, length = menu[row + heading], _leg_length(model, row)
        choice.offered = (length < glance.distance - DISTINCT) & (length >= LEAST_LEG)
        if (detailed | meets(around, Thing.DROP)) and choice.offered:  # C3: a drop may shorten it.
            choice.offered = walk(around, length, budget, choice.end) >= LEAST_LEG
            _describe_leg(around, model, length, choice, detailed)
    if around.met & _CROSSABLE or around.has_prone:
        for row in (actions.CLIMB, actions.CROSS):
            if _may_cross(around, row) and _plan_fan(table, model, row, plan):
                _offer(menu[row + heading], plan)


@kernel
def _describe_leg(
    around: Surroundings, model: Model, length: float, choice: Choice, detailed: bool
) -> None:
    if detailed:
        command = choice.command
        command.model, command.verb, command.has_point = model.index, Verb.MOVE, True
        command.x, command.y = point_along(around, length)
        command.target = command.second_target = NOBODY
        choice.tested, choice.fall = False, 0.0


@kernel
def _may_cross(around: Surroundings, row: int) -> bool:
    """A quick test that spares most headings the full plans."""
    for span in around.spans[: around.span_count]:
        if span.enter > around.halt + GAP + EPSILON and not around.in_deep_water:
            continue
        if row == actions.CLIMB:
            if span.thing >= Thing.BRINK or (
                span.thing > Thing.STEP and hold_of(around, span) == Hold.LADDER
            ):
                return True
        elif Thing.DEEP_WATER <= span.thing <= Thing.BRINK and span.thing != Thing.STEP:
            return True
        elif Thing.FRIEND <= span.thing <= Thing.ENEMY and around.neighbours[span.which].prone:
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
            glance.rise = (
                face.low - face.high if span.thing == Thing.BRINK else face.high - face.low
            )


@kernel
def _leg_length(model: Model, row: int) -> float:
    if row == actions.FULL:
        return allowance(model)
    return model.move / 2 if row == actions.HALF else SHORT_LEG


@kernel
def _plan_fan(table: Table, model: Model, row: int, plan: Plan) -> bool:
    """One row's order along the heading that was last swept."""
    around = table.work.around
    if row < actions.CLIMB:
        return try_swept(table, model, Verb.MOVE, _leg_length(model, row), plan)
    length = max(allowance(model), SHORT_LEG)
    if row == actions.CLIMB:
        return try_swept(table, model, Verb.CLIMB, length, plan)
    descends = meets(around, Thing.DROP) or meets(around, Thing.BRINK)
    return (
        try_swept(table, model, Verb.JUMP, length, plan)
        or (descends and try_swept(table, model, Verb.LEAP, length, plan))
        or (meets(around, Thing.DEEP_WATER) and try_swept(table, model, Verb.SWIM, length, plan))
    )


@kernel
def _plan_off_the_ground(table: Table, model: Model, row: int, heading: int, plan: Plan) -> bool:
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
def _plan_aimed(table: Table, guide: Guide, model: Model, action: int, plan: Plan) -> bool:
    desk = guide.desk
    if action >= actions.STAND:
        verb = (
            Verb.STAND
            if action == actions.STAND
            else Verb.LIE
            if action == actions.LIE
            else Verb.END
        )
        return try_simple(table, model, verb, plan)
    if action >= actions.CHARGE:
        return _plan_charge(table, guide, model, action, plan)
    if action < actions.LADDER:
        # With no way on this turn, to follow the route is to end the move.
        goal = desk.goals[action - actions.ROUTE].index
        return plan_route(table, guide, model, goal, plan) or try_simple(
            table, model, Verb.END, plan
        )
    if action < actions.DOORWAY:
        rank, count, nearest = action - actions.LADDER, desk.ladder_count, desk.ladders
    else:
        rank, count, nearest = action - actions.DOORWAY, desk.doorway_count, desk.doorways
    if rank >= count or not _is_afoot(model):
        return False
    gate = guide.waypoints[nearest[rank].index]
    landing = guide.waypoints[guide.maps[model.routes].first_waypoint + gate.landing]
    return _plan_way_through(table, model, gate, landing, plan)


@kernel
def _plan_way_through(
    table: Table, model: Model, gate: Waypoint, landing: Waypoint, plan: Plan
) -> bool:
    """Up a ladder or through a doorway if one order can do it; otherwise, to its foot or mouth."""
    if plan_crossing(table, model, gate, landing, plan) and (gate.ladder or _is_at(plan, landing)):
        return True
    at_gate = norm(gate.x - model.x, gate.y - model.y) < LEAST_LEG / 10
    aimed = landing if at_gate and gate.doorway else gate
    if not try_order(table, model, Verb.MOVE, aimed.x, aimed.y, plan):
        return False
    return _is_at(plan, aimed) or (plan.end.cost >= allowance(model) - LEAST_LEG)


@kernel
def _is_at(plan: Plan, waypoint: Waypoint) -> bool:
    return norm(plan.end.x - waypoint.x, plan.end.y - waypoint.y) < LEAST_LEG / 10


@kernel
def _plan_charge(table: Table, guide: Guide, model: Model, action: int, plan: Plan) -> bool:
    group = actions.CHARGE_ROUND if action >= actions.CHARGE_ROUND else actions.CHARGE
    group = actions.CHARGE_TWO if action >= actions.CHARGE_TWO else group
    if action - group >= guide.desk.enemy_count:
        return False
    enemy = table.models[guide.desk.enemies[action - group].index]
    if not _in_charge_range(model, enemy):
        return False
    if group == actions.CHARGE:
        return try_charge(table, model, enemy.index, NOBODY, plan)
    if group == actions.CHARGE_ROUND:
        return plan_charge_round(table, model, enemy, plan)
    beside = enemy_beside(table, guide, model, action - group)
    return beside != NOBODY and try_charge(table, model, enemy.index, beside, plan)


@kernel
def _in_charge_range(model: Model, enemy: Model) -> bool:
    return gap_between(model, enemy) <= model.move_left + BARRIER_REACH + EPSILON


@kernel
def plan_charge_round(table: Table, model: Model, enemy: Model, plan: Plan) -> bool:
    """To the side opposite a friend who has engaged it, which traps it; else to its back or flank."""
    dx, dy, flanks = model.x - enemy.x, model.y - enemy.y, not enemy.engaged
    for friend in table.models[: len(table.models) if enemy.engaged else 0]:
        if engaged_with(friend, enemy):
            dx, dy = friend.x - enemy.x, friend.y - enemy.y
    dx, dy = unit(-dx, -dy)
    touch = model.radius + enemy.radius
    for angle in (0.0, math.pi / 2, -math.pi / 2):
        out_x, out_y = turned(dx * touch, dy * touch, angle)
        x, y = enemy.x + out_x, enemy.y + out_y
        if (flanks or angle == 0.0) and norm(x - model.x, y - model.y) <= model.move_left:
            begin(plan, model.index, Verb.CHARGE)
            plan.command.target = enemy.index
            aim(plan, x, y)
            if plan_order(table, table.work.around, model, plan) == Verdict.LEGAL:
                return True
    return False


@kernel
def enemy_beside(table: Table, guide: Guide, model: Model, rank: int) -> int:
    """Of the enemies further off, the closest to this one, if the model's base could touch both."""
    desk = guide.desk
    enemy = table.models[desk.enemies[rank].index]
    beside, least = NOBODY, NEVER
    for other in desk.enemies[rank + 1 : desk.enemy_count]:
        gap = gap_between(enemy, table.models[other.index])
        if gap < least and gap <= 2 * model.radius:
            beside, least = other.index, gap
    return beside
