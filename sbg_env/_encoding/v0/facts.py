"""A row of facts about each offered action: what its plan comes to, never whether it is wise."""

import math

from sbg_env._encoding.estimates import estimate_fight
from sbg_env._encoding.tallies import markers_held
from sbg_env._encoding.v0.observation import (
    BOUND,
    PER_INCH,
    PER_MODEL,
    PER_POINT,
    Value,
    shown_cost,
)
from sbg_env._encoding.v0.scratch import Ends, ViewScratch
from sbg_env._engine.data.board import Goal
from sbg_env._engine.data.plan import Verb
from sbg_env._engine.data.state import NOBODY, Model, facing
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import chances_of_test
from sbg_env._engine.rules.goals import would_count
from sbg_env._engine.rules.wounds import harm_of_failure
from sbg_env._engine.space.geometry import NEVER
from sbg_env._jit.bits import whole_vectors
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows
from sbg_env._menu import actions
from sbg_env._menu.scratch import Choice
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import (
    COST_UNIT,
    FAR,
    cell_hop,
    nearest_cell,
    on_grid,
    route_cost,
    viewpoint,
)

SUPPORT = 3.0
FURTHEST = 12.0


class ActionRow(Record):
    """One row of the `actions` table."""

    walks: Value
    crosses: Value
    charges: Value
    lies: Value
    ends: Value
    waits: Value
    chance: Value
    peril: Value
    move_left: Value
    dx: Value
    dy: Value
    dz: Value
    on_face: Value
    gain_1: Value
    gain_2: Value
    gain_3: Value
    gain_4: Value
    gain_5: Value
    route: Value
    holding: Value
    marker_lead: Value
    marker_friends_near: Value
    marker_enemies_near: Value
    threats: Value
    support: Value
    enemy_gap: Value
    duel: Value
    allies: Value
    traps: Value
    target_holding: Value
    target_worth: Value
    target_unmoved: Value


@kernel
def state_facts(
    table: Table, nav: Navigator, scratch: ViewScratch, model: Model, rows: Rows[ActionRow]
) -> None:
    """Fill the zeroed rows of the actions on the menu."""
    menu, ends, count = scratch.menu, scratch.ends, 0
    x, y = viewpoint(table, model)
    for action in range(actions.WAIT):
        ends.action[count] = action
        count += menu.offered[action] != 0
    for index in range(count):
        choice, row = menu.choices[ends.action[index]], rows[ends.action[index]]
        if choice.command.verb == Verb.END:
            choice.end.x, choice.end.y = x, y  # A model in reserve has no place of its own.
        ends.x[index], ends.y[index], ends.z[index] = choice.end.x, choice.end.y, choice.end.z
        ends.standing[index] = not choice.end.on_face
        ends.goal[index], ends.route[index] = NOBODY, NEVER
        _describe_order(model, choice, x, y, row)
        if choice.command.verb == Verb.CHARGE:
            _describe_charge(table, model, choice, row)
    for rank in range(menu.goal_count):
        _describe_gains(table, nav, scratch, model, rank, count, rows)
    _count_company(table, scratch, model, whole_vectors(count))
    for index in range(count):
        row = rows[ends.action[index]]
        row.threats, row.support = ends.threats[index] * PER_MODEL, ends.support[index] * PER_MODEL
        row.enemy_gap = math.sqrt(ends.squared[index]) * PER_INCH
        if ends.goal[index] != NOBODY:
            _describe_goal(table, scratch, model, index, row)


@kernel
def _describe_order(model: Model, choice: Choice, x: float, y: float, row: ActionRow) -> None:
    verb, end = choice.command.verb, choice.end
    row.walks = verb == Verb.MOVE or verb == Verb.ENTER
    row.crosses = verb == Verb.JUMP or verb == Verb.LEAP or verb == Verb.CLIMB or verb == Verb.SWIM
    row.charges, row.lies, row.ends = verb == Verb.CHARGE, verb == Verb.LIE, verb == Verb.END
    fails, flawless = chances_of_test(model, verb) if choice.tested else (0.0, 1.0)
    row.chance = 1.0 - fails
    if choice.tested:
        row.peril = fails * harm_of_failure(model, verb, choice.fall)
    goes_on = 0.0 if verb == Verb.CHARGE or end.escapes else flawless
    row.move_left = max(model.move_left - end.cost, 0.0) * goes_on * PER_INCH
    scale = facing(model.side) * PER_INCH
    row.dx, row.dy, row.dz = (end.x - x) * scale, (end.y - y) * scale, (end.z - model.z) * PER_INCH
    row.on_face = end.on_face


@kernel
def _describe_gains(
    table: Table,
    nav: Navigator,
    scratch: ViewScratch,
    model: Model,
    rank: int,
    count: int,
    rows: Rows[ActionRow],
) -> None:
    """Each action's gain on one goal. Notes where that goal is the nearest so far."""
    board, ends, goal = table.board, scratch.ends, scratch.menu.goals[rank].index
    x, y = viewpoint(table, model)
    before, hold = route_cost(nav, model, goal, x, y), board.goal == Goal.HOLD
    _route_costs(nav, model, goal, ends, count)
    marker, may_lead = board.markers[goal], hold | (rank == 0)
    for index in range(whole_vectors(count)):
        ends.gain[index] = min(max((before - ends.cost[index]) * PER_INCH, -4.0), 4.0)
        there = would_count(board, marker, model, ends.x[index], ends.y[index], ends.z[index])
        cost = 0.0 if hold & there & (ends.standing[index] != 0) else ends.cost[index]
        nearer = (cost < ends.route[index]) & may_lead
        ends.goal[index] = goal if nearer else ends.goal[index]
        ends.route[index] = cost if nearer else ends.route[index]
    for index in range(count):
        _set_gain(rows[ends.action[index]], rank, ends.gain[index])


@kernel
def _describe_goal(
    table: Table, scratch: ViewScratch, model: Model, index: int, row: ActionRow
) -> None:
    """How things stand at the goal that is nearest, by its route, to an action's end."""
    goal, cost = scratch.ends.goal[index], scratch.ends.route[index]
    row.route = shown_cost(cost)
    if table.board.goal != Goal.HOLD:
        row.holding = scratch.menu.choices[scratch.ends.action[index]].end.escapes
        return
    own, theirs = scratch.tallies[model.side], scratch.tallies[1 - model.side]
    others = own.on[goal] - (markers_held(model) >> goal & 1)
    row.holding, row.marker_lead = cost == 0.0, min(max(others - theirs.on[goal], -4), 4) / 2
    row.marker_friends_near = own.near[goal] * PER_MODEL
    row.marker_enemies_near = theirs.near[goal] * PER_MODEL


@kernel
def _set_gain(row: ActionRow, rank: int, gain: float) -> None:
    if rank == 0:
        row.gain_1 = gain
    elif rank == 1:
        row.gain_2 = gain
    elif rank == 2:
        row.gain_3 = gain
    elif rank == 3:
        row.gain_4 = gain
    else:
        row.gain_5 = gain


@kernel
def _count_company(table: Table, scratch: ViewScratch, model: Model, count: int) -> None:
    ends = scratch.ends
    for index in range(count):
        ends.threats[index], ends.support[index], ends.squared[index] = 0, 0, FURTHEST**2
    for near in scratch.menu.enemies[: scratch.menu.enemy_count]:
        enemy = table.models[near.index]
        reach, free = enemy.move + enemy.radius + model.radius, not enemy.engaged
        for index in range(count):
            squared = (enemy.x - ends.x[index]) ** 2 + (enemy.y - ends.y[index]) ** 2
            low_enough = ends.z[index] - enemy.z <= enemy.height
            ends.threats[index] += (squared <= reach * reach) & free & low_enough
            ends.squared[index] = min(ends.squared[index], squared)
    for near in scratch.menu.friends[: scratch.menu.friend_count]:
        friend = table.models[near.index]
        for index in range(count):
            squared = (friend.x - ends.x[index]) ** 2 + (friend.y - ends.y[index]) ** 2
            ends.support[index] += squared <= SUPPORT**2


@kernel
def _describe_charge(table: Table, model: Model, choice: Choice, row: ActionRow) -> None:
    duel, allies, traps = estimate_fight(table, model, choice.command, choice.end)
    row.duel, row.allies, row.traps = duel, allies / 2, traps
    enemy = table.models[choice.command.target]
    worth, holding, unmoved = enemy.worth, int(markers_held(enemy) != 0), int(enemy.move_left > 0)
    if choice.command.second_target != NOBODY:
        second = table.models[choice.command.second_target]
        holding += markers_held(second) != 0
        worth, unmoved = worth + second.worth, unmoved + (second.move_left > 0)
    row.target_holding, row.target_unmoved = holding, unmoved
    row.target_worth = min(worth * PER_POINT, BOUND)


@kernel
def _route_costs(nav: Navigator, model: Model, goal: int, ends: Ends, count: int) -> None:
    """`route_cost` from each end, into `ends.cost`. Only the middle loop cannot be vectorised."""
    route = nav.maps[model.routes]
    for index in range(whole_vectors(count)):
        across, up = on_grid(route, ends.x[index], ends.y[index])
        ends.hop[index] = cell_hop(route, goal, nearest_cell(route, across, up))
    waypoints = nav.waypoints[route.first_waypoint :]
    for index in range(count):
        hop, x, y = nav.hops[ends.hop[index]], ends.x[index], ends.y[index]
        if hop.to == NOBODY:
            ends.squared[index], ends.cost[index] = 0.0, route_cost(nav, model, goal, x, y)
        else:
            ends.squared[index] = (waypoints[hop.to].x - x) ** 2 + (waypoints[hop.to].y - y) ** 2
            ends.cost[index] = hop.cost * COST_UNIT
    for index in range(whole_vectors(count)):
        ends.cost[index] = min(math.sqrt(ends.squared[index]) + ends.cost[index], FAR)
