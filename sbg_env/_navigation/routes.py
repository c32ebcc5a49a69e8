"""What it costs to get somewhere: goals, straight legs, and cheapest routes between waypoints.

A cost is the Move that a route is expected to take, in inches, with its dice weighed in.
"""

import numpy as np

from sbg_env._engine.data.board import Board, Edge, Goal
from sbg_env._engine.data.plan import Blocker, Verb
from sbg_env._engine.data.state import NOBODY, Model, Status
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.arriving import against_edge
from sbg_env._engine.rules.dice import chances_of_test
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.space.geometry import EPSILON, NEVER, norm
from sbg_env._engine.space.sweep import cost_of, sweep
from sbg_env._jit.bits import single
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.prefetch import prefetch
from sbg_env._jit.records import Rows
from sbg_env._navigation.navigator import Hop, Navigator, RouteMap, RouteScratch, Waypoint

COST_UNIT = 1 / 32
UNREACHABLE = 2**16 - 1
FAR = 400.0  # The cost of a goal that no route reaches.
LINK_RANGE = 12.0
LIFE = 40.0  # How much Move a route would spend to avoid a certain death.


@kernel
def viewpoint(table: Table, model: Model) -> tuple[float, float]:
    """Where a model stands or, if it is in reserve, the middle of its edge."""
    if model.status != Status.RESERVE:
        return model.x, model.y
    board = table.board
    return against_edge(board, model.arrival_edge, model.radius, board.width / 2, board.depth / 2)


@kernel
def goal_count(board: Board) -> int:
    """A goal is a marker's number or, under `escape`, the side whose exit it is."""
    return 2 if board.goal == Goal.ESCAPE else board.marker_count


@kernel
def is_goal(board: Board, goal: int) -> bool:
    return board.goal == Goal.HOLD or board.exits[goal] != Edge.NONE


@kernel
def goal_point(board: Board, goal: int, x: float, y: float) -> tuple[float, float]:
    """The marker, or the point of the exit edge that is nearest to (x, y)."""
    if board.goal == Goal.HOLD:
        return board.markers[goal].x, board.markers[goal].y
    return against_edge(board, board.exits[goal], 0.0, x, y)


@kernel
def in_units(cost: float) -> int:
    return int(min(cost / COST_UNIT + 0.5, UNREACHABLE - 1.0))


@kernel
def first_hop(route: RouteMap, goal: int) -> int:
    return route.first_hop + goal * route.waypoint_count


@kernel
def cell_hop(route: RouteMap, goal: int, cell: int) -> int:
    """A grid point's goals lie together, since they are looked up together."""
    return first_hop(route, route.goals) + cell * route.goals + goal


@kernel
def on_grid(route: RouteMap, x: float, y: float) -> tuple[float, float]:
    across = min(max(x * route.per_inch, 0.0), route.columns - 1.001)
    return across, min(max(y * route.per_inch, 0.0), route.rows - 1.001)


@kernel
def nearest_cell(route: RouteMap, across: float, up: float) -> int:
    return int(up + 0.5) * route.columns + int(across + 0.5)


@kernel
def grid_hop(nav: Navigator, route: RouteMap, goal: int, x: float, y: float) -> int:
    """Where in `nav.hops` the nearest grid point with a route is, or `NOBODY`."""
    across, up = on_grid(route, x, y)
    nearest = cell_hop(route, goal, nearest_cell(route, across, up))
    if nav.hops[nearest].to != NOBODY:
        return nearest
    return _corner_hop(nav, route, goal, across, up)


@rare
def _corner_hop(nav: Navigator, route: RouteMap, goal: int, across: float, up: float) -> int:
    nearest, least = NOBODY, NEVER
    for corner in range(4):
        column, row = int(across) + (corner & 1), int(up) + (corner >> 1)
        distance = (column - across) ** 2 + (row - up) ** 2
        hop = cell_hop(route, goal, row * route.columns + column)
        if distance < least and nav.hops[hop].to != NOBODY:
            nearest, least = hop, distance
    return nearest


@kernel
def prefetch_hops(nav: Navigator, model: Model) -> None:
    route = nav.maps[model.routes]
    across, up = on_grid(route, model.x, model.y)
    prefetch(nav.hops[cell_hop(route, 0, nearest_cell(route, across, up)) :][: route.goals])


@kernel
def route_cost(nav: Navigator, model: Model, goal: int, x: float, y: float) -> float:
    """About what the cheapest route from (x, y) to a goal costs this model, on an empty table."""
    route = nav.maps[model.routes]
    index = grid_hop(nav, route, goal, x, y)
    if index == NOBODY:
        return _cost_off_grid(nav, route, goal, x, y)
    hop = nav.hops[index]
    waypoint = nav.waypoints[route.first_waypoint + hop.to]
    return min(norm(waypoint.x - x, waypoint.y - y) + hop.cost * COST_UNIT, FAR)


@kernel
def remember_costs(board: Board, nav: Navigator, model: Model) -> None:
    """Bring a model's cache up to date. Most models have not moved since they were last asked."""
    cache = model.goal_cache
    if (cache.x != model.x) | (cache.y != model.y) | (cache.z != model.z):
        _fill_goal_cache(board, nav, model)


@rare
def _fill_goal_cache(board: Board, nav: Navigator, model: Model) -> None:
    cache, on, near = model.goal_cache, 0, 0
    for goal in range(goal_count(board)):
        known = is_goal(board, goal)
        cache.costs[goal] = route_cost(nav, model, goal, model.x, model.y) if known else FAR
    reach = model.move + model.radius + board.marker_radius
    for goal, marker in enumerate(board.markers[: board.marker_count]):
        on |= single(goal, counts(board, marker, model))
        near |= single(goal, (model.x - marker.x) ** 2 + (model.y - marker.y) ** 2 <= reach * reach)
    cache.x, cache.y, cache.z, cache.on, cache.near = model.x, model.y, model.z, on, near & ~on


@kernel
def cost_from_here(board: Board, nav: Navigator, model: Model, goal: int) -> float:
    remember_costs(board, nav, model)
    # Compiled, `float` alone would keep 32 bits.
    return float(np.float64(model.goal_cache.costs[goal]))


@rare
def _cost_off_grid(nav: Navigator, route: RouteMap, goal: int, x: float, y: float) -> float:
    """In a passage too narrow for the grid, go by the nearest waypoint."""
    cost, least = FAR, NEVER
    for index in range(route.waypoint_count):
        waypoint = nav.waypoints[route.first_waypoint + index]
        squared = (waypoint.x - x) ** 2 + (waypoint.y - y) ** 2
        if squared < least:
            cost, least = nav.hops[first_hop(route, goal) + index].cost * COST_UNIT, squared
    return min(cost + least**0.5, FAR)


@kernel
def leg_cost(around: Surroundings, model: Model, x: float, y: float) -> float:
    """The cost of a straight leg to a point, other models aside; `NEVER` if terrain bars it."""
    distance = norm(x - around.x, y - around.y)
    if distance <= EPSILON:
        return 0.0
    sweep(around, (x - around.x) / distance, (y - around.y) / distance)
    swims = around.in_deep_water
    for span in around.spans[: around.span_count]:
        if span.blocker == Blocker.DEEP_WATER:
            swims |= span.enter < distance - EPSILON
        elif span.blocker >= Blocker.IMPASSABLE and span.halt < distance - EPSILON:
            return NEVER
    return cost_of(around, distance) + (_swimming_cost(model) if swims else 0.0)


@kernel
def _swimming_cost(model: Model) -> float:
    drowns, _ = chances_of_test(model, Verb.SWIM)
    return model.move / 3 + drowns * LIFE


@kernel
def find_routes(
    waypoints: Rows[Waypoint], links: Rows[Hop], hops: Rows[Hop], scratch: RouteScratch
) -> None:
    """Dijkstra, outward from the waypoints whose hops already have a cost."""
    settled = scratch.settled
    settled[: len(waypoints)] = False
    while True:
        nearest, least = NOBODY, UNREACHABLE
        for index in range(len(waypoints)):
            if hops[index].cost < least and not settled[index]:
                nearest, least = index, int(hops[index].cost)
        if nearest == NOBODY:
            return
        settled[nearest] = True
        first = waypoints[nearest].first_link
        for link in links[first : first + waypoints[nearest].link_count]:
            cost = least + int(link.cost)
            if cost < hops[link.to].cost:
                hops[link.to].cost, hops[link.to].to = cost, nearest
