"""The actions that a fan would miss: along routes, to ladders and doorways, and charges."""

import math

from sbg_env._engine.data.plan import Plan, Verb, Verdict, aim, begin
from sbg_env._engine.data.state import NOBODY, Model, engaged_with
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_charge, try_order, try_simple
from sbg_env._engine.rules.barriers import BARRIER_REACH
from sbg_env._engine.rules.flying import charge_range
from sbg_env._engine.rules.orders import plan_order
from sbg_env._engine.rules.walking import allowance
from sbg_env._engine.space.geometry import NEVER, norm, turned, unit
from sbg_env._engine.space.room import GAP
from sbg_env._engine.space.sight import gap_between
from sbg_env._jit.decorators import kernel
from sbg_env._menu import actions
from sbg_env._menu.flights import plan_flight_to
from sbg_env._menu.headings import is_afoot
from sbg_env._menu.scratch import MenuScratch
from sbg_env._navigation.navigator import Navigator, Waypoint
from sbg_env._navigation.routes import goal_point
from sbg_env._navigation.steering import LEAST_LEG, plan_crossing, plan_route


@kernel
def plan_aimed(
    table: Table, nav: Navigator, menu: MenuScratch, model: Model, action: int, plan: Plan
) -> bool:
    if action >= actions.CHARGE:
        return _plan_charge(table, menu, model, action, plan)
    if action < actions.LADDER:
        # With no way on this turn, to follow the route is to end the move.
        goal = menu.goals[action - actions.ROUTE].index
        if plan_flight_for(table, model, goal, plan):
            return True
        return plan_route(table, nav, model, goal, plan) or try_simple(table, model, Verb.END, plan)
    if action < actions.DOORWAY:
        rank, count, nearest = action - actions.LADDER, menu.ladder_count, menu.ladders
    else:
        rank, count, nearest = action - actions.DOORWAY, menu.doorway_count, menu.doorways
    if rank >= count or not is_afoot(model):
        return False
    gate = nav.waypoints[nearest[rank].index]
    landing = nav.waypoints[nav.maps[model.routes].first_waypoint + gate.landing]
    return _plan_way_through(table, model, gate, landing, plan)


@kernel
def plan_flight_for(table: Table, model: Model, goal: int, plan: Plan) -> bool:
    if not model.fly or not is_afoot(model):
        return False
    x, y = goal_point(table.board, goal, model.x, model.y)
    return plan_flight_to(table, model, x, y, plan)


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
def _plan_charge(table: Table, menu: MenuScratch, model: Model, action: int, plan: Plan) -> bool:
    group = actions.CHARGE_ROUND if action >= actions.CHARGE_ROUND else actions.CHARGE
    group = actions.CHARGE_TWO if action >= actions.CHARGE_TWO else group
    if action - group >= menu.enemy_count:
        return False
    enemy = table.models[menu.enemies[action - group].index]
    if group == actions.CHARGE:
        return try_charge(table, model, enemy.index, NOBODY, plan)
    if group == actions.CHARGE_ROUND:
        return plan_charge_round(table, model, enemy, plan)
    beside = enemy_beside(table, menu, model, action - group)
    return beside != NOBODY and try_charge(table, model, enemy.index, beside, plan)


@kernel
def in_charge_range(model: Model, enemy: Model) -> bool:
    """A quick test that spares most enemies the full plans."""
    reach = charge_range(model) + BARRIER_REACH + GAP + model.radius + enemy.radius
    return (enemy.x - model.x) ** 2 + (enemy.y - model.y) ** 2 <= reach * reach


@kernel
def plan_charge_round(table: Table, model: Model, enemy: Model, plan: Plan) -> bool:
    """To the side opposite a friend who has engaged it, to trap it; else to its back or flank."""
    dx, dy, flanks = model.x - enemy.x, model.y - enemy.y, not enemy.engaged
    for friend in table.models[: len(table.models) if enemy.engaged else 0]:
        if engaged_with(friend, enemy):
            dx, dy = friend.x - enemy.x, friend.y - enemy.y
    dx, dy = unit(-dx, -dy)
    touch = model.radius + enemy.radius
    for angle in (0.0, math.pi / 2, -math.pi / 2):
        out_x, out_y = turned(dx * touch, dy * touch, angle)
        x, y = enemy.x + out_x, enemy.y + out_y
        if (flanks or angle == 0.0) and norm(x - model.x, y - model.y) <= charge_range(model):
            begin(plan, model.index, Verb.CHARGE)
            plan.command.target = enemy.index
            aim(plan, x, y)
            if plan_order(table, table.scratch.around, model, plan) == Verdict.LEGAL:
                return True
    return False


@kernel
def enemy_beside(table: Table, menu: MenuScratch, model: Model, rank: int) -> int:
    """Of the enemies further off, the closest to this one, if the model's base could touch both."""
    enemy = table.models[menu.enemies[rank].index]
    beside, least = NOBODY, NEVER
    for other in menu.enemies[rank + 1 : menu.enemy_count]:
        gap = gap_between(enemy, table.models[other.index])
        if gap < least and gap <= 2 * model.radius:
            beside, least = other.index, gap
    return beside
