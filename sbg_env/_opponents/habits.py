"""What the scripted players have in common."""

import math

from sbg_env._engine.data.board import Edge, Goal
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_order, try_simple
from sbg_env._engine.space.geometry import NEVER, norm, turned, unit, zigzag
from sbg_env._engine.space.room import GAP
from sbg_env._engine.space.zones import ZONE, has_zone
from sbg_env._jit.decorators import kernel
from sbg_env._menu.aimed import plan_flight_for
from sbg_env._menu.flights import plan_flight_to
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import route_cost
from sbg_env._navigation.steering import LEAST_LEG, goes_somewhere, plan_chase, plan_route

ENTRY_TRIES = 80


@kernel
def has_goal(table: Table, model: Model) -> bool:
    """Whether there is a marker or an exit to make for, and not only enemies."""
    return table.board.goal == Goal.HOLD or table.board.exits[model.side] != Edge.NONE


@kernel
def plan_recovery(table: Table, model: Model, plan: Plan) -> bool:
    return model.prone and try_simple(table, model, Verb.STAND, plan)


@kernel
def plan_entry_near(table: Table, model: Model, x: float, y: float, plan: Plan) -> bool:
    """Enter opposite a point, or as near to that as there is room."""
    for attempt in range(ENTRY_TRIES):
        shift = zigzag(attempt) * (2 * model.radius + GAP) * (1 if model.side == 0 else -1)
        if try_order(table, model, Verb.ENTER, x + shift, y + shift, plan):
            return True
    return False


@kernel
def plan_advance(table: Table, nav: Navigator, model: Model, goal: int, plan: Plan) -> bool:
    """Follow the route to a goal, going round any model in the way.

    If there is no way on, `plan.hindrance` names the model that blocks it, if one does.
    """
    if plan_flight_for(table, model, goal, plan):
        plan.hindrance.model = NOBODY
        return True
    found = plan_route(table, nav, model, goal, plan)
    blocker = plan.hindrance.model
    if blocker == NOBODY or model.on_face or (found and plan.command.verb != Verb.MOVE):
        return found
    straight_x, straight_y = plan.command.x, plan.command.y
    # A way round must gain on the goal, or at any rate not lose much, if the model is stuck.
    least = route_cost(nav, model, goal, model.x, model.y) + model.radius
    if found:
        least = route_cost(nav, model, goal, plan.end.x, plan.end.y) - LEAST_LEG
    best_x, best_y = NEVER, NEVER
    for way in (1.0, -1.0):
        x, y = point_past(model, table.models[blocker], way)
        if try_order(table, model, Verb.MOVE, x, y, plan) and goes_somewhere(model, plan):
            cost = route_cost(nav, model, goal, plan.end.x, plan.end.y)
            if cost < least and norm(plan.end.x - model.x, plan.end.y - model.y) > model.radius:
                best_x, best_y, least = x, y, cost
    if best_x < NEVER:
        return try_order(table, model, Verb.MOVE, best_x, best_y, plan)
    found = found and try_order(table, model, Verb.MOVE, straight_x, straight_y, plan)
    plan.hindrance.model = blocker
    return found


@kernel
def plan_pursuit(table: Table, nav: Navigator, model: Model, quarry: Model, plan: Plan) -> bool:
    flies = model.fly and plan_flight_to(table, model, quarry.x, quarry.y, plan)
    return flies or plan_chase(table, nav, model, quarry, plan)


@kernel
def point_past(model: Model, blocker: Model, way: float) -> tuple[float, float]:
    """Along the tangent to another's base or zone, on its left (1) or right (-1), and a bit on."""
    berth = model.radius + blocker.radius + 2 * GAP
    berth += ZONE if blocker.side != model.side and has_zone(blocker) else 0.0
    distance = norm(blocker.x - model.x, blocker.y - model.y)
    angle = math.asin(min(berth / distance, 1.0))
    dx, dy = unit(blocker.x - model.x, blocker.y - model.y)
    dx, dy = turned(dx, dy, way * angle)
    length = distance * math.cos(angle) + 0.8 * berth
    return model.x + dx * length, model.y + dy * length
