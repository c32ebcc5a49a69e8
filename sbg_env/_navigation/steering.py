"""Turns a route into the next order along it."""

from sbg_env._engine.data.board import Goal
from sbg_env._engine.data.plan import Blocker, Plan, Verb, Verdict
from sbg_env._engine.data.state import NOBODY, Model, Status
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_order, try_swept
from sbg_env._engine.rules.swimming import must_swim
from sbg_env._engine.space.geometry import EPSILON, NEVER, norm, unit
from sbg_env._engine.space.survey import survey_from
from sbg_env._engine.space.sweep import find_halt, meets
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._navigation.navigator import Hop, Navigator, RouteScratch, Waypoint
from sbg_env._navigation.routes import (
    COST_UNIT,
    FAR,
    LINK_RANGE,
    UNREACHABLE,
    find_routes,
    first_hop,
    goal_point,
    grid_hop,
    in_units,
    leg_cost,
    route_cost,
)

LEAST_LEG = 0.05  # A leg any shorter is legal, but not worth offering.
CLOSE = 1.0  # From this near a waypoint, try for the one after it.


@kernel
def goes_somewhere(model: Model, plan: Plan) -> bool:
    gone = (plan.end.x - model.x) ** 2 + (plan.end.y - model.y) ** 2
    return gone >= LEAST_LEG**2 or plan.end.escapes


@kernel
def plan_route(table: Table, nav: Navigator, model: Model, goal: int, plan: Plan) -> bool:
    """The next order on the cheapest route to a goal.

    If there is none, `plan.hindrance` names any model that is in the way.
    """
    plan.hindrance.model = NOBODY
    board, route = table.board, nav.maps[model.routes]
    x, y = goal_point(board, goal, model.x, model.y)
    if model.status == Status.RESERVE:
        return try_order(table, model, Verb.ENTER, x, y, plan)
    if model.on_face:
        return _plan_climb_toward(table, nav, model, goal, plan)
    if board.goal == Goal.ESCAPE:
        cost = leg_cost(table.scratch.around, model, x, y)
        in_sight = norm(x - model.x, y - model.y) <= table.scratch.around.reach + model.radius
        if in_sight and cost <= route_cost(nav, model, goal, model.x, model.y) + CLOSE:
            return _plan_swept_leg(table, model, norm(x - model.x, y - model.y), plan)

    waypoints = nav.waypoints[route.first_waypoint :][: route.waypoint_count]
    hops = nav.hops[first_hop(route, goal) :]
    index = grid_hop(nav, route, goal, model.x, model.y)
    if index != NOBODY:
        found = _follow(table, model, waypoints, hops, nav.hops[index].to, plan)
        if found != Verdict.BLOCKED:
            return found == Verdict.LEGAL
    elif route_cost(nav, model, goal, model.x, model.y) >= FAR:
        return False
    best = _best_waypoint(table, model, waypoints, hops, nav.scratch)
    return best != NOBODY and _follow(table, model, waypoints, hops, best, plan) == Verdict.LEGAL


@kernel
def plan_chase(table: Table, nav: Navigator, model: Model, quarry: Model, plan: Plan) -> bool:
    """The next order on the cheapest route to another model. Its map must have links."""
    plan.hindrance.model = NOBODY
    if model.on_face:
        way = 1.0 if quarry.z > model.z else -1.0
        dx, dy = way * (model.grip.x - model.x), way * (model.grip.y - model.y)
        return try_order(table, model, Verb.CLIMB, model.x + dx, model.y + dy, plan)
    beyond, distance = table.scratch.beyond, norm(quarry.x - model.x, quarry.y - model.y)
    survey_from(table, beyond, model, model.x, model.y, model.z, distance)
    if leg_cost(beyond, model, quarry.x, quarry.y) <= 1.5 * distance:
        return plan_leg_to(table, model, quarry.x, quarry.y, plan) == Verdict.LEGAL

    route = nav.maps[model.routes]
    waypoints = nav.waypoints[route.first_waypoint :][: route.waypoint_count]
    hops = nav.scratch.chase[: route.waypoint_count]
    survey_from(table, beyond, model, quarry.x, quarry.y, quarry.z, LINK_RANGE / 2)
    for index in range(len(waypoints)):
        waypoint, cost = waypoints[index], NEVER
        near = norm(waypoint.x - quarry.x, waypoint.y - quarry.y) <= LINK_RANGE / 2
        if near and abs(waypoint.z - quarry.z) <= model.height / 2:
            cost = leg_cost(beyond, model, waypoint.x, waypoint.y)
        hops[index].cost, hops[index].to = in_units(cost) if cost < NEVER else UNREACHABLE, NOBODY
    find_routes(waypoints, nav.hops[route.first_link :], hops, nav.scratch)
    best = _best_waypoint(table, model, waypoints, hops, nav.scratch)
    if best != NOBODY and _follow(table, model, waypoints, hops, best, plan) == Verdict.LEGAL:
        return True
    if plan.hindrance.model != NOBODY:
        return False
    return try_order(table, model, Verb.MOVE, quarry.x, quarry.y, plan) and goes_somewhere(
        model, plan
    )


@kernel
def plan_leg_to(table: Table, model: Model, x: float, y: float, plan: Plan) -> Verdict:
    """Walk, or swim, toward a point. The verdict is `BLOCKED` only if terrain bars the way."""
    distance = norm(x - model.x, y - model.y)
    if distance < LEAST_LEG:
        return Verdict.NOWHERE
    if leg_cost(table.scratch.around, model, x, y) == NEVER:
        return Verdict.BLOCKED
    return Verdict.LEGAL if _plan_swept_leg(table, model, distance, plan) else Verdict.NOWHERE


@kernel
def _plan_swept_leg(table: Table, model: Model, distance: float, plan: Plan) -> bool:
    around = table.scratch.around
    plan.hindrance.model = NOBODY
    if must_swim(around, model) or meets(around, Blocker.DEEP_WATER):
        if try_swept(table, model, Verb.SWIM, distance, plan):
            return True
        _close_water(around)
    legal = try_swept(table, model, Verb.MOVE, distance, plan) and goes_somewhere(model, plan)
    plan.hindrance.model = _model_in_the_way(around, min(distance, model.move_left))
    return legal


@kernel
def _close_water(around: Surroundings) -> None:
    """Undo what a swim that came to nothing did to the sweep."""
    for span in around.spans[: 0 if around.in_deep_water else around.span_count]:
        if span.blocker == Blocker.DEEP_WATER:
            span.halt = span.enter
    find_halt(around)


@kernel
def _model_in_the_way(around: Surroundings, distance: float) -> int:
    if around.halted_by == NOBODY or around.halt >= distance - EPSILON:
        return NOBODY
    span = around.spans[around.halted_by]
    return around.neighbours[span.which].index if span.blocker <= Blocker.OWN_ZONE else NOBODY


@kernel
def _follow(
    table: Table, model: Model, waypoints: Rows[Waypoint], hops: Rows[Hop], index: int, plan: Plan
) -> Verdict:
    """Make for a waypoint, or for what comes after it if the model is all but there."""
    following = hops[index].to
    if following != NOBODY and _distance(model, waypoints[following]) < LEAST_LEG:
        index, following = following, hops[following].to
    waypoint, distance = waypoints[index], _distance(model, waypoints[index])
    if following != NOBODY and following == waypoint.landing and not waypoint.doorway:
        if plan_crossing(table, model, waypoint, waypoints[following], plan):
            return Verdict.LEGAL
        if distance < LEAST_LEG:
            return Verdict.NO_ROOM
    elif following != NOBODY and distance < CLOSE:
        verdict = plan_leg_to(table, model, waypoints[following].x, waypoints[following].y, plan)
        if verdict != Verdict.BLOCKED or distance < LEAST_LEG:
            return verdict
    return plan_leg_to(table, model, waypoint.x, waypoint.y, plan)


@kernel
def plan_crossing(
    table: Table, model: Model, gate: Waypoint, landing: Waypoint, plan: Plan
) -> bool:
    """Take a waypoint's way across in one order, if the model can from where it stands."""
    distance = _distance(model, gate)
    if distance > model.move_left:
        return False
    aimed = landing if distance < CLOSE / 4 or gate.verb == Verb.MOVE else gate
    plan.hindrance.model = NOBODY
    if not try_order(table, model, gate.verb, aimed.x, aimed.y, plan):
        return False
    arrives = norm(plan.end.x - landing.x, plan.end.y - landing.y) < CLOSE
    if gate.verb != Verb.CLIMB:
        return arrives
    at_gate = norm(plan.near.x - gate.x, plan.near.y - gate.y) < CLOSE
    return at_gate and plan.tested != gate.ladder


@kernel
def _plan_climb_toward(table: Table, nav: Navigator, model: Model, goal: int, plan: Plan) -> bool:
    dx, dy = unit(model.grip.x - model.x, model.grip.y - model.y)
    step = model.radius + CLOSE
    above = route_cost(nav, model, goal, model.x + dx * step, model.y + dy * step)
    way = 1.0 if above < route_cost(nav, model, goal, model.x, model.y) else -1.0
    return try_order(table, model, Verb.CLIMB, model.x + way * dx, model.y + way * dy, plan)


@kernel
def _best_waypoint(
    table: Table, model: Model, waypoints: Rows[Waypoint], hops: Rows[Hop], scratch: RouteScratch
) -> int:
    """Try waypoints in order of the least that they could cost, until none could do better."""
    beyond, bounds = table.scratch.beyond, scratch.bounds
    survey_from(table, beyond, model, model.x, model.y, model.z, LINK_RANGE / 2)
    for index in range(len(waypoints)):
        distance = _distance(model, waypoints[index])
        usable = distance <= LINK_RANGE / 2 and waypoints[index].z < model.z + model.height
        usable &= hops[index].cost != UNREACHABLE
        bounds[index] = distance + hops[index].cost * COST_UNIT if usable else NEVER
    best, least = NOBODY, NEVER
    for _ in range(len(waypoints)):
        index, bound = NOBODY, least - COST_UNIT
        for other in range(len(waypoints)):
            if bounds[other] < bound:
                index, bound = other, bounds[other]
        if index == NOBODY:
            break
        bounds[index] = NEVER
        cost = leg_cost(beyond, model, waypoints[index].x, waypoints[index].y)
        if cost + hops[index].cost * COST_UNIT < least:
            best, least = index, cost + hops[index].cost * COST_UNIT
    return best


@kernel
def _distance(model: Model, waypoint: Waypoint) -> float:
    return norm(waypoint.x - model.x, waypoint.y - model.y)
