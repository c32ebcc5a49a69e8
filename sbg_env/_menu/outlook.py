"""What is nearest to a model."""

from sbg_env._engine.data.board import Goal
from sbg_env._engine.data.state import GOOD, PROFILE_LINES, Model, on_table
from sbg_env._engine.data.table import Table
from sbg_env._jit.bits import lowest, single, whole_vectors
from sbg_env._jit.decorators import kernel
from sbg_env._jit.prefetch import prefetch_starts
from sbg_env._jit.records import Rows
from sbg_env._menu.scratch import FEW, MenuScratch, Nearest
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import goal_count, goal_point, is_goal, viewpoint


@kernel
def look(table: Table, nav: Navigator, menu: MenuScratch, model: Model) -> None:
    """List the nearest friends, enemies, goals, ladders and doorways."""
    look_at_models(table, menu, model)
    look_at_goals(table, menu, model)
    _look_for_ways_through(nav, menu, model)


@kernel
def look_at_models(table: Table, menu: MenuScratch, model: Model) -> None:
    x, y = viewpoint(table, model)
    first_evil = _first_evil(table)
    good, evil = table.models[:first_evil], table.models[first_evil:]
    own, theirs = (good, evil) if model.side == GOOD else (evil, good)
    friends = _rank_all(menu, menu.friends, _measure(menu, own, model, x, y))
    enemies = _rank_all(menu, menu.enemies, _measure(menu, theirs, model, x, y))
    menu.friend_count, menu.enemy_count = friends, enemies
    if len(table.models) > FEW:  # The loop has fetched only the start of each.
        _prefetch_profiles(table, menu.friends[:friends])
        _prefetch_profiles(table, menu.enemies[:enemies])


@kernel
def look_at_goals(table: Table, menu: MenuScratch, model: Model) -> None:
    board, goals = table.board, 0
    x, y = viewpoint(table, model)
    for goal in range(goal_count(board)):
        if is_goal(board, goal):
            goal_x, goal_y = goal_point(board, goal, x, y)
            own_exit = board.goal == Goal.ESCAPE and goal == model.side  # It always comes first.
            goals = _rank(
                menu.goals, goals, goal, 0.0 if own_exit else (goal_x - x) ** 2 + (goal_y - y) ** 2
            )
    menu.goal_count = goals


@kernel
def _prefetch_profiles(table: Table, nearest: Rows[Nearest]) -> None:
    for near in nearest:
        prefetch_starts(table.models[near.index :][:1], PROFILE_LINES)


@kernel
def _look_for_ways_through(nav: Navigator, menu: MenuScratch, model: Model) -> None:
    route = nav.maps[model.routes]
    ladders = doorways = 0
    for index in range(route.first_waypoint, route.first_waypoint + route.aimed_count):
        waypoint = nav.waypoints[index]
        squared = (waypoint.x - model.x) ** 2 + (waypoint.y - model.y) ** 2
        if (squared <= model.move**2) & (abs(waypoint.z - model.z) <= model.height / 2):
            if waypoint.ladder:
                ladders = _rank(menu.ladders, ladders, index, squared)
            elif waypoint.doorway:
                doorways = _rank(menu.doorways, doorways, index, squared)
    menu.ladder_count, menu.doorway_count = ladders, doorways


@kernel
def _first_evil(table: Table) -> int:
    """Good's models come first."""
    count = 0
    for model in table.models:
        count += model.side == GOOD
    return count


@kernel
def _measure(menu: MenuScratch, others: Rows[Model], model: Model, x: float, y: float) -> int:
    """List those that are on the table, but for the model itself. Returns how many."""
    count = 0
    for other in others:
        menu.measured[count] = other.index
        menu.squares[count] = (other.x - x) ** 2 + (other.y - y) ** 2
        count += on_table(other) & (other.index != model.index)
    return count


@kernel
def _rank_all(menu: MenuScratch, nearest: Rows[Nearest], count: int) -> int:
    """List the nearest of the models that were measured."""
    if count > FEW:
        ranked = 0
        for index in range(count):
            ranked = _rank(nearest, ranked, menu.measured[index], menu.squares[index])
        return ranked
    free = -1
    for index in range(count):
        own, nearer = menu.squares[index], 0
        for other in range(whole_vectors(count)):
            nearer += (menu.squares[other] < own) & (other < count)
        place = lowest(free & (-1 << nearer))  # Of two that tie, the first goes first.
        menu.order[place], free = index, free & ~single(place, True)
    for place in range(min(count, len(nearest))):
        index = menu.order[place]
        nearest[place].index, nearest[place].squared = menu.measured[index], menu.squares[index]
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
