"""What is nearest to a model, and how things stand at the markers."""

from sbg_env._choices.guide import Guide, Nearest
from sbg_env._choices.routes import goal_count, goal_point, is_goal, remember_costs
from sbg_env._engine.arriving import against_edge
from sbg_env._engine.board import Goal
from sbg_env._engine.geometry import NEVER
from sbg_env._engine.jit import kernel
from sbg_env._engine.records import Rows
from sbg_env._engine.state import EVIL, GOOD, NOBODY, Model, Status, may_move, on_table
from sbg_env._engine.table import Table

_HALF = 16  # Bits, of a count that holds both sides' numbers.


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
    models, goals = table.models, 0
    first_evil = 0  # Good's models come first.
    for index, other in enumerate(models):
        desk.bounds[index] = (other.x - x) ** 2 + (other.y - y) ** 2 if on_table(other) else NEVER
        first_evil += other.side == GOOD
    desk.bounds[model.index] = NEVER
    good, evil = (0, first_evil), (first_evil, len(models))
    own, theirs = (good, evil) if model.side == GOOD else (evil, good)
    friends = _rank_all(desk.friends, desk.bounds[:], own[0], own[1])
    enemies = _rank_all(desk.enemies, desk.bounds[:], theirs[0], theirs[1])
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
def _rank_all(nearest: Rows[Nearest], squares: Rows[float], start: int, stop: int) -> int:
    """List the nearest of some models. With few, counting who is nearer beats sorting."""
    count, few = 0, stop - start <= len(nearest)
    for index in range(start, stop):
        squared = squares[index]
        if few:
            place = 0
            for other in range(start, stop):
                wins_tie = (squares[other] == squared) & (other < index)
                place += (squares[other] < squared) | wins_tie
            nearest[place].index, nearest[place].squared = index, squared
            count += squared < NEVER
        elif squared < NEVER:
            count = _rank(nearest, count, index, squared)
    return count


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
def tally_markers(table: Table, guide: Guide) -> None:
    """This also brings every model's memo up to date."""
    board, desk = table.board, guide.desk
    for index, model in enumerate(table.models):
        desk.holding[index] = NOBODY
        if on_table(model):
            remember_costs(board, guide, model)
    for goal in range(board.marker_count):
        # Each count keeps Good's number in its low half and Evil's in its high half.
        on = near = coming = 0
        for index, model in enumerate(table.models):
            one = (1 if on_table(model) else 0) << (_HALF * model.side)
            is_on, is_near = model.memo.on >> goal & 1, model.memo.near >> goal & 1
            on, near = on + one * is_on, near + one * is_near
            coming += one * is_near * may_move(model)
            if one * is_on:
                desk.holding[index] = goal
        tally = desk.tallies[goal]
        tally.on[EVIL], tally.on[GOOD] = divmod(on, 1 << _HALF)
        tally.near[EVIL], tally.near[GOOD] = divmod(near, 1 << _HALF)
        tally.coming[EVIL], tally.coming[GOOD] = divmod(coming, 1 << _HALF)
