"""What is nearest to a model, and how things stand at the markers."""

import numpy as np

from sbg_env._engine.data.board import MAX_MARKERS, Goal
from sbg_env._engine.data.state import GOOD, PROFILE_LINES, Model, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._jit.bits import lowest, single, whole_vectors
from sbg_env._jit.decorators import kernel
from sbg_env._jit.prefetch import prefetch
from sbg_env._jit.records import Rows
from sbg_env._navigation.navigator import FEW, Desk, Navigator, Nearest
from sbg_env._navigation.routes import goal_count, goal_point, is_goal, remember_costs, viewpoint

_BITS = 1 << np.arange(MAX_MARKERS, dtype=np.int32)


@kernel
def look(table: Table, nav: Navigator, model: Model) -> None:
    """List on the desk the nearest friends, enemies, goals, ladders and doorways."""
    desk, board = nav.desk, table.board
    x, y = viewpoint(table, model)
    first_evil, goals = _first_evil(table), 0
    good, evil = table.models[:first_evil], table.models[first_evil:]
    own, theirs = (good, evil) if model.side == GOOD else (evil, good)
    friends = _rank_all(desk, desk.friends, _measure(desk, own, model, x, y))
    enemies = _rank_all(desk, desk.enemies, _measure(desk, theirs, model, x, y))
    for goal in range(goal_count(board)):
        if is_goal(board, goal):
            goal_x, goal_y = goal_point(board, goal, x, y)
            own_exit = board.goal == Goal.ESCAPE and goal == model.side  # It always comes first.
            goals = _rank(
                desk.goals, goals, goal, 0.0 if own_exit else (goal_x - x) ** 2 + (goal_y - y) ** 2
            )
    desk.friend_count, desk.enemy_count, desk.goal_count = friends, enemies, goals
    if len(table.models) > FEW:  # The loop has fetched only the start of each.
        _prefetch_profiles(table, desk.friends[:friends])
        _prefetch_profiles(table, desk.enemies[:enemies])
    _look_for_ways_through(nav, model)


@kernel
def _prefetch_profiles(table: Table, nearest: Rows[Nearest]) -> None:
    for near in nearest:
        prefetch(table.models[near.index :][:1], PROFILE_LINES)


@kernel
def _look_for_ways_through(nav: Navigator, model: Model) -> None:
    desk, route = nav.desk, nav.maps[model.routes]
    ladders = doorways = 0
    for index in range(route.first_waypoint, route.first_waypoint + route.aimed_count):
        waypoint = nav.waypoints[index]
        squared = (waypoint.x - model.x) ** 2 + (waypoint.y - model.y) ** 2
        if (squared <= model.move**2) & (abs(waypoint.z - model.z) <= model.height / 2):
            if waypoint.ladder:
                ladders = _rank(desk.ladders, ladders, index, squared)
            elif waypoint.doorway:
                doorways = _rank(desk.doorways, doorways, index, squared)
    desk.ladder_count, desk.doorway_count = ladders, doorways


@kernel
def _first_evil(table: Table) -> int:
    """Good's models come first."""
    count = 0
    for model in table.models:
        count += model.side == GOOD
    return count


@kernel
def _measure(desk: Desk, others: Rows[Model], model: Model, x: float, y: float) -> int:
    """List on the desk those that are on the table, but for the model itself. Returns how many."""
    count = 0
    for other in others:
        desk.measured[count] = other.index
        desk.squares[count] = (other.x - x) ** 2 + (other.y - y) ** 2
        count += on_table(other) & (other.index != model.index)
    return count


@kernel
def _rank_all(desk: Desk, nearest: Rows[Nearest], count: int) -> int:
    """List the nearest of the models that were measured."""
    if count > FEW:
        ranked = 0
        for index in range(count):
            ranked = _rank(nearest, ranked, desk.measured[index], desk.squares[index])
        return ranked
    free = -1
    for index in range(count):
        own, nearer = desk.squares[index], 0
        for other in range(whole_vectors(count)):
            nearer += (desk.squares[other] < own) & (other < count)
        place = lowest(free & (-1 << nearer))  # Of two that tie, the first goes first.
        desk.order[place], free = index, free & ~single(place, True)
    for place in range(min(count, len(nearest))):
        index = desk.order[place]
        nearest[place].index, nearest[place].squared = desk.measured[index], desk.squares[index]
    return min(count, len(nearest))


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
def tally_sides(table: Table, nav: Navigator) -> None:
    """This also brings every model's cache up to date."""
    for tally in nav.desk.tallies:
        tally.on[:] = tally.near[:] = tally.coming[:] = tally.models[:] = tally.to_move = 0
    for model in table.models:
        tally, moves = nav.desk.tallies[model.side], may_move(model)
        tally.models[model.status] += 1
        tally.to_move += moves
        if on_table(model):
            remember_costs(table.board, nav, model)
            on, near = model.goal_cache.on, model.goal_cache.near
            for goal in range(MAX_MARKERS):
                tally.on[goal] += on & _BITS[goal] != 0
                tally.near[goal] += near & _BITS[goal] != 0
                tally.coming[goal] += near * moves & _BITS[goal] != 0


@kernel
def markers_held(model: Model) -> int:
    """The set of markers at which a model counts, once the sides are tallied."""
    return model.goal_cache.on * on_table(model)
