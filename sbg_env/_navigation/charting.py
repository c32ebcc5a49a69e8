"""Makes a level's route maps: links the waypoints, solves each goal, and fills in the grid."""

import math
from typing import Annotated, Any

import numpy as np

from sbg_env._engine.data.board import MAX_MARKERS, Edge, Goal
from sbg_env._engine.data.plan import Blocker
from sbg_env._engine.data.state import NOBODY, Model, Status
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Scratch, Table
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.goals import would_count
from sbg_env._engine.space.geometry import EPSILON, NEVER, norm
from sbg_env._engine.space.room import is_low, wall_between
from sbg_env._engine.space.survey import survey_room
from sbg_env._engine.space.sweep import meets
from sbg_env._jit.decorators import entry, kernel
from sbg_env._jit.records import Record, Rows, clone, join
from sbg_env._navigation.navigator import (
    MAX_WAYPOINTS,
    Hop,
    RouteMap,
    RouteMaps,
    RouteScratch,
    Waypoint,
)
from sbg_env._navigation.routes import (
    COST_UNIT,
    LINK_RANGE,
    UNREACHABLE,
    cell_hop,
    find_routes,
    first_hop,
    goal_count,
    goal_point,
    in_units,
    is_goal,
    leg_cost,
)
from sbg_env._navigation.waypoints import MARGIN, Draft, has_room, place_waypoints, stand_at

MAX_LINKS = 2_000_000
MAX_CELLS = 170**2
CROWDED = 150  # Faces within a link's range.
LEAST_RANGE = 3.0
FINE_SPACING = 1.0
COARSE_SPACING = 1.5  # For boards over 24" a side, to keep a level's memory down.


class Chart(Record):
    """A route map while it is made."""

    draft: Draft
    link_count: int
    surveyed: bool  # Round the grid point in hand. It is put off until a leg needs it.
    ranges: Annotated[Rows[float], MAX_CELLS]  # How far each looks; 0 if no base fits there.
    links: Annotated[Rows[Hop], MAX_LINKS]
    hops: Annotated[Rows[Hop], MAX_MARKERS * (MAX_WAYPOINTS + MAX_CELLS)]


def chart_routes(state: Any, models: Any, board: Any, faces: Any, patches: Any) -> RouteMaps:
    """One map for each kind of model on a laid-out table."""
    kinds, examples = np.unique(models["routes"], return_index=True)
    maps, chart = RouteMap.zeros(len(kinds)), Chart.for_thread()
    chases = (board["goal"][0] != Goal.HOLD) & (board["exits"][0][models["side"]] == Edge.NONE)
    waypoints, hops = [Waypoint.zeros(0)], [Hop.zeros(0)]
    for kind, example in enumerate(examples):
        arrays = (
            state,
            clone(models[example : example + 1]),
            board,
            faces,
            patches,
            Scratch.for_thread(),
        )
        hop_count = _chart(arrays, maps[kind : kind + 1], chart, RouteScratch.for_thread())
        # Only a model with nowhere to go but after its enemies needs the links themselves.
        link_count = chart["link_count"][0] if chases[models["routes"] == kind].any() else 0
        first = sum(map(len, hops))
        maps["first_waypoint"][kind] = sum(map(len, waypoints))
        maps["first_hop"][kind], maps["first_link"][kind] = first, first + hop_count
        waypoints.append(clone(chart["draft"]["waypoints"][0, : maps["waypoint_count"][kind]]))
        hops += [clone(chart["hops"][0, :hop_count]), clone(chart["links"][0, :link_count])]
    return RouteMaps(maps, join(waypoints, Waypoint), join(hops, Hop))


@entry
def _chart(
    arrays: Arrays, maps: Rows[RouteMap], charts: Rows[Chart], scratches: Rows[RouteScratch]
) -> int:
    table, route, chart = table_of(arrays), maps[0], charts[0]
    model, board, draft = table.models[0], table.board, chart.draft
    model.index, model.status, model.move = 0, Status.TABLE, max(model.move, 1.0)
    model.prone = model.on_face = model.engaged = model.swam = model.entered = False
    model.called = model.strives = False
    model.wounds, model.might, model.crawled = (
        1,
        0,
        0.0,
    )  # So that a map does not depend on the state of play.
    place_waypoints(table, model, draft)
    _link(table, model, chart)

    spacing = FINE_SPACING if board.width * board.depth <= 24**2 else COARSE_SPACING
    route.columns = math.ceil(board.width / spacing) + 1
    route.rows = math.ceil(board.depth / spacing) + 1
    route.waypoint_count, route.aimed_count = draft.count, draft.aimed_count
    route.per_inch, route.goals = 1 / spacing, goal_count(board)
    hop_count = cell_hop(route, 0, route.columns * route.rows)
    for hop in chart.hops[:hop_count]:
        hop.cost, hop.to = UNREACHABLE, NOBODY
    for goal in range(goal_count(board)):
        hops = chart.hops[first_hop(route, goal) :]
        _mark_goal(table, model, draft, goal, hops)
        find_routes(draft.waypoints[: draft.count], chart.links[:], hops, scratches[0])
    _fill_grid(table, model, route, chart)
    return hop_count


@kernel
def _link(table: Table, model: Model, chart: Chart) -> None:
    """List, for each waypoint, the ways into it: crossings, then legs in order of their start."""
    draft, around = chart.draft, table.scratch.around
    chart.link_count = 0
    for index in range(draft.count):
        here = draft.waypoints[index]
        here.first_link = chart.link_count
        for other in range(draft.count):
            if draft.waypoints[other].landing == index:
                _add_link(chart, other, draft.crossing_costs[other])
        for other in range(index):  # A leg costs the same both ways, so look it up.
            there, cursor = draft.waypoints[other], draft.cursors[other]
            if cursor < there.first_link + there.link_count and chart.links[cursor].to == index:
                _add_link(chart, other, chart.links[cursor].cost * COST_UNIT)
                draft.cursors[other] += 1
        draft.cursors[index] = chart.link_count
        model.x, model.y = here.x, here.y
        fits = has_room(table, model, here.x, here.y)
        _look_round(table, model, _range_from(table, model, here.x, here.y) if fits else LINK_RANGE)
        for other in range(index + 1, draft.count):
            there = draft.waypoints[other]
            distance = norm(there.x - here.x, there.y - here.y)
            if distance <= around.reach and abs(there.z - here.z) < distance + model.height:
                cost = _cost_to(around, model, there)
                _add_link(chart, other, NEVER if _drops(around, distance) else cost)
        here.link_count = chart.link_count - here.first_link


@kernel
def _cost_to(around: Surroundings, model: Model, waypoint: Waypoint) -> float:
    if wall_between(around, waypoint.x, waypoint.y):
        return NEVER
    return leg_cost(around, model, waypoint.x, waypoint.y)


@kernel
def _range_from(table: Table, model: Model, x: float, y: float) -> float:
    """Where the terrain is crowded, look less far, so that the work does not grow with its cube."""
    if len(table.faces) <= CROWDED:
        return LINK_RANGE
    survey_room(table, table.scratch.around, model, x, y, LINK_RANGE)
    faces = max(table.scratch.around.face_count, CROWDED)
    return max(LINK_RANGE * math.sqrt(CROWDED / faces), LEAST_RANGE)


@kernel
def _look_round(table: Table, model: Model, reach: float) -> None:
    """Survey for legs. Levels matter to a leg only where it meets a steep face."""
    around = table.scratch.around
    survey_room(table, around, model, model.x, model.y, reach)
    for face in around.faces[: around.face_count]:
        if not is_low(face, model.height):
            stand_at(table, model, model.x, model.y, reach)
            return


@kernel
def _drops(around: Surroundings, distance: float) -> bool:
    for span in around.spans[: around.span_count if meets(around, Blocker.DROP) else 0]:
        if span.blocker == Blocker.DROP and span.enter < distance - EPSILON:
            return True
    return False


@kernel
def _add_link(chart: Chart, start: int, cost: float) -> None:
    if cost < NEVER and chart.link_count < MAX_LINKS:
        link = chart.links[chart.link_count]
        link.to, link.cost = start, in_units(cost)
        chart.link_count += 1


@kernel
def _mark_goal(table: Table, model: Model, draft: Draft, goal: int, hops: Rows[Hop]) -> None:
    board = table.board
    for index in range(draft.count if is_goal(board, goal) else 0):
        here = draft.waypoints[index]
        x, y = goal_point(board, goal, here.x, here.y)
        distance = norm(x - here.x, y - here.y)
        if board.goal == Goal.HOLD:
            if would_count(board, board.markers[goal], model, here.x, here.y, here.z):
                # Counting is what matters; the middle is only somewhat better than the rim.
                hops[index].cost = in_units(1.5 * distance)
        elif distance <= model.radius + 2 * MARGIN:
            hops[index].cost = 0


@kernel
def _fill_grid(table: Table, model: Model, route: RouteMap, chart: Chart) -> None:
    """Each grid point tries the waypoints beside it and those of its neighbours, there and back."""
    draft, cells = chart.draft, route.columns * route.rows
    draft.legs_from[: draft.count] = NOBODY
    for visit in range(2 * cells if route.goals else 0):
        cell, step = (visit, -1) if visit < cells else (2 * cells - 1 - visit, 1)
        x, y = model.x, model.y = _grid_point(table, model, route, cell)
        if visit < cells:
            fits = has_room(table, model, x, y)
            chart.ranges[cell] = _range_from(table, model, x, y) if fits else 0.0
        if chart.ranges[cell] == 0.0:
            continue
        chart.surveyed = False
        for index in range(draft.count if visit < cells else 0):
            waypoint = draft.waypoints[index]
            if (waypoint.x - x) ** 2 + (waypoint.y - y) ** 2 < (1.5 / route.per_inch) ** 2:
                for goal in range(route.goals):
                    _try_waypoint(table, model, route, chart, goal, cell, index)
        for across, up in ((1, 0), (-1, 1), (0, 1), (1, 1)):
            beside = cell + step * (across + up * route.columns)
            for goal in range(route.goals if 0 <= beside < cells else 0):
                theirs = chart.hops[cell_hop(route, goal, beside)].to
                _try_waypoint(table, model, route, chart, goal, cell, theirs)


@kernel
def _grid_point(table: Table, model: Model, route: RouteMap, cell: int) -> tuple[float, float]:
    x, y = cell % route.columns / route.per_inch, cell // route.columns / route.per_inch
    return (
        min(max(x, model.radius), table.board.width - model.radius),
        min(max(y, model.radius), table.board.depth - model.radius),
    )


@kernel
def _try_waypoint(
    table: Table, model: Model, route: RouteMap, chart: Chart, goal: int, cell: int, index: int
) -> None:
    """Send a grid point to this waypoint, or to the one after it, if that is cheaper."""
    hops, own = chart.hops[first_hop(route, goal) :], chart.hops[cell_hop(route, goal, cell)]
    if index != NOBODY and hops[index].cost != UNREACHABLE:
        if hops[index].to != NOBODY:
            _try_leg(table, model, chart, hops, own, cell, hops[index].to)
        _try_leg(table, model, chart, hops, own, cell, index)


@kernel
def _try_leg(
    table: Table, model: Model, chart: Chart, hops: Rows[Hop], own: Hop, cell: int, index: int
) -> None:
    draft = chart.draft
    waypoint, best = draft.waypoints[index], NEVER
    if own.to == index:
        return
    if own.to != NOBODY:
        best = _distance(model, draft.waypoints[own.to]) + own.cost * COST_UNIT - COST_UNIT
    distance, beyond = _distance(model, waypoint), hops[index].cost * COST_UNIT
    if distance > chart.ranges[cell] or distance + beyond >= best:
        return
    if draft.legs_from[index] != cell:
        if not chart.surveyed:
            _look_round(table, model, chart.ranges[cell])
            chart.surveyed = True
        draft.legs[index] = _cost_to(table.scratch.around, model, waypoint)
        draft.legs_from[index] = cell
    if draft.legs[index] + beyond < best:
        own.to, own.cost = index, in_units(draft.legs[index] - distance + beyond)


@kernel
def _distance(model: Model, waypoint: Waypoint) -> float:
    return norm(waypoint.x - model.x, waypoint.y - model.y)
