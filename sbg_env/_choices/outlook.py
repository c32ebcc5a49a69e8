"""What is nearest to a model, and how things stand at the markers."""

from sbg_env._choices.guide import Desk, Guide, Nearest
from sbg_env._choices.routes import goal_count, goal_point, is_goal
from sbg_env._engine.arriving import against_edge
from sbg_env._engine.board import Goal
from sbg_env._engine.goals import counts
from sbg_env._engine.jit import kernel
from sbg_env._engine.records import Rows
from sbg_env._engine.state import EVIL, GOOD, NOBODY, Model, Status, may_move, on_table
from sbg_env._engine.table import Table


@kernel
def viewpoint(table: Table, model: Model) -> tuple[float, float]:
    """Where a model stands or, if it is in reserve, the middle of its edge."""
    if model.status != Status.RESERVE:
        return model.x, model.y
    board = table.board
    return against_edge(board, model.arrival_edge, model.radius, board.width / 2, board.depth / 2)


@kernel
def look(table: Table, guide: Guide, model: Model) -> None:
    """List on the desk the nearest friends, enemies, goals, ladders and doorways."""
    desk, board = guide.desk, table.board
    x, y = viewpoint(table, model)
    friends = enemies = goals = 0
    for other in table.models:
        if on_table(other) & (other.index != model.index):
            squared = (other.x - x) ** 2 + (other.y - y) ** 2
            if other.side == model.side:
                friends = _rank(desk.friends, friends, other.index, squared)
            else:
                enemies = _rank(desk.enemies, enemies, other.index, squared)
    for goal in range(goal_count(board)):
        if is_goal(board, goal):
            goal_x, goal_y = goal_point(board, goal, x, y)
            own_exit = board.goal == Goal.ESCAPE and goal == model.side  # It always comes first.
            goals = _rank(
                desk.goals, goals, goal, 0.0 if own_exit else (goal_x - x) ** 2 + (goal_y - y) ** 2
            )
    desk.friend_count, desk.enemy_count, desk.goal_count = friends, enemies, goals
    _look_for_ways_through(guide, model)


@kernel
def _look_for_ways_through(guide: Guide, model: Model) -> None:
    desk, route = guide.desk, guide.maps[model.routes]
    ladders = doorways = 0
    for index in range(route.first_waypoint, route.first_waypoint + route.aimed_count):
        waypoint = guide.waypoints[index]
        squared = (waypoint.x - model.x) ** 2 + (waypoint.y - model.y) ** 2
        if (squared <= model.move**2) & (abs(waypoint.z - model.z) <= model.height / 2):
            if waypoint.ladder:
                ladders = _rank(desk.ladders, ladders, index, squared)
            elif waypoint.doorway:
                doorways = _rank(desk.doorways, doorways, index, squared)
    desk.ladder_count, desk.doorway_count = ladders, doorways


@kernel
def _rank(nearest: Rows[Nearest], count: int, index: int, squared: float) -> int:
    """Insert into a sorted list of fixed room, and return its new length."""
    place = count
    while place > 0 and nearest[place - 1].squared > squared:
        if place < len(nearest):
            nearest[place] = nearest[place - 1]
        place -= 1
    if place < len(nearest):
        nearest[place].index, nearest[place].squared = index, squared
    return min(count + 1, len(nearest))


@kernel
def tally_markers(table: Table, desk: Desk) -> None:
    board = table.board
    for tally in desk.tallies[: board.marker_count]:
        for side in (GOOD, EVIL):
            tally.on[side] = tally.near[side] = tally.coming[side] = 0
    for model in table.models:
        holding, side, reach = NOBODY, model.side, model.move + model.radius + board.marker_radius
        for goal in range(board.marker_count):
            marker, tally = board.markers[goal], desk.tallies[goal]
            on = counts(board, marker, model)
            squared = (model.x - marker.x) ** 2 + (model.y - marker.y) ** 2
            near = (squared <= reach * reach) & on_table(model) & (not on)
            tally.on[side] += on
            tally.near[side] += near
            tally.coming[side] += near & may_move(model)
            holding = goal if on else holding
        desk.holding[model.index] = holding
