"""What the features need to know of one model. All of it is an estimate, and none is a rule."""

import math
from typing import Annotated

from sbg_env._engine.data.board import MAX_MARKERS, Edge, Edition, Goal
from sbg_env._engine.data.state import Model, Status, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.backing import find_retreat
from sbg_env._engine.rules.flying import FLIGHT, charge_range
from sbg_env._engine.rules.goals import would_count
from sbg_env._engine.rules.support import could_support
from sbg_env._engine.space.geometry import NEVER, norm, unit
from sbg_env._engine.space.zones import ZONE, has_zone
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Record, Rows
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import (
    cost_from_here,
    goal_count,
    goal_point,
    is_goal,
    route_cost,
    viewpoint,
)
from sbg_env._opponents.strategy import power, turns_left

PAIR_FEATURES = 23
STOREY = 0.6  # Two models whose levels differ by more are not on the same ground.
FARTHEST = 60.0  # A goal that no route reaches counts as this far.


class Bout(Record):
    """A model's part in its fight, before anyone gives ground."""

    wins: float
    blows: int  # That it would take if it lost, and were not trapped.
    wounding: float  # The chance of each.
    fellows: int  # Who share them, itself included.
    away_x: float
    away_y: float
    gives_ground: bool
    supports: bool  # It is not in the fight, but behind it.


class Sighting(Record):
    """All of a model that can change in a Move phase, as it was last seen."""

    x: float
    y: float
    z: float
    move_left: float
    wounds: int
    target: int
    second_target: int
    status: Status
    prone: bool
    on_face: bool
    engaged: bool
    heroics: int


class Summary(Record):
    """How one model stands to the goals, to its fight and to the other models."""

    seen: Sighting
    bout: Bout
    stale: bool  # The model has changed since this was made.
    touched: bool  # Its features have changed since it was embedded.
    placed: bool  # It is on the table, and counted in the others' `pairs`.
    in_play: bool
    side: int
    cavalry: bool
    flies: bool
    spear: bool  # It could support.
    banner: bool
    trapped: bool
    radius: float
    move: float
    zone: float
    wins: float  # Its duel; 1 if it has none.
    harm: float  # The Wounds that it should lose in it,
    lives: float  # and its chance to survive.
    extra: float  # How many plain warriors it is worth, beyond one.
    prize: float  # What it is worth to stop it.
    worth: float  # Its share of what escaping can score.
    late: float  # The Move that it will lose to standing up, or to being in reserve.
    reach_now: float
    reach_soon: float  # Next turn.
    distance: float  # To its nearest goal or, for a hunter, to the exit.
    spare: float  # The turns that a runner has in hand.
    way_x: float  # The straight way to that goal.
    way_y: float
    way_length: float
    on_marker: float
    holds: float  # The chance that it counts at its nearest after the fights.
    depth: float  # How far inside that marker's circle it is, as a share.
    ladder_top: float
    ladder_foot: float
    pairs: Annotated[Rows[float], PAIR_FEATURES]
    costs: Annotated[Rows[float], MAX_MARKERS]
    gaps: Annotated[Rows[float], MAX_MARKERS]  # From counting at each marker; 0 if it does.
    pulls: Annotated[Rows[float], MAX_MARKERS]
    stays: Annotated[Rows[float], MAX_MARKERS]  # The chance that it counts after the fights.


@kernel
def clipped(share: float) -> float:
    return min(max(share, 0.0), 1.0)


@kernel
def has_changed(model: Model, seen: Sighting) -> bool:
    moved = (model.x != seen.x) | (model.y != seen.y) | (model.z != seen.z)
    spent = (model.move_left != seen.move_left) | (model.wounds != seen.wounds)
    charged = (model.target != seen.target) | (model.second_target != seen.second_target)
    posture = (model.prone != seen.prone) | (model.on_face != seen.on_face)
    taken = (model.status != seen.status) | (model.engaged != seen.engaged)
    return moved | spent | charged | posture | taken


@kernel
def heroics_of(model: Model) -> int:
    """What else can change under an edition, as one number."""
    return (
        int(model.might) << 3
        | int(model.called) << 2
        | int(model.stands_fast) << 1
        | int(model.orders > 0)
    )


@kernel
def _sight(model: Model, seen: Sighting) -> None:
    seen.x, seen.y, seen.z, seen.move_left = model.x, model.y, model.z, model.move_left
    seen.wounds, seen.target, seen.second_target = model.wounds, model.target, model.second_target
    seen.status, seen.engaged = model.status, model.engaged
    seen.prone, seen.on_face = model.prone, model.on_face


@kernel
def summarise(table: Table, nav: Navigator, model: Model, stake: float, summary: Summary) -> None:
    """All but its `bout`, which must be up to date, and its `pairs`. It spoils the table's plan."""
    _sight(model, summary.seen)
    if table.board.edition != Edition.CLASSIC:
        summary.seen.heroics = heroics_of(model)
    summary.in_play, summary.side = model.status <= Status.RESERVE, model.side
    summary.pulls[: goal_count(table.board)] = 0.0
    if not summary.in_play:
        return
    summary.radius, summary.move, summary.cavalry = (
        model.radius,
        max(model.move, 1.0),
        model.cavalry,
    )
    summary.zone, summary.extra = ZONE * has_zone(model), min(power(model) - 1.0, 4.0) / 2
    summary.late = 0.5 * model.move * model.prone
    if not on_table(model):
        wait = (
            max(model.arrival_turn - table.state.turn - 1, 0) + max(model.arrival_roll - 1, 0) / 4
        )
        summary.late = model.move * wait
    summary.reach_now = model.move_left - summary.late if may_move(model) else -NEVER
    summary.reach_soon = model.move - summary.late
    summary.flies = summary.spear = summary.banner = False
    if table.board.edition != Edition.CLASSIC:
        _add_edition(model, summary)
    x, y = _foresee_fight(table, model, summary)
    _find_costs(table, nav, model, summary)
    summary.on_marker = summary.holds = summary.depth = 0.0
    summary.worth = summary.way_length = summary.distance = 0.0
    if table.board.goal == Goal.HOLD:
        _face_markers(table, model, x, y, summary)
    elif table.board.goal == Goal.ESCAPE:
        _face_exit(table, model, stake, summary)
    summary.prize = summary.on_marker + summary.worth
    _find_ladders(nav, model, summary)


@rare
def _add_edition(model: Model, summary: Summary) -> None:
    summary.spear, summary.banner = could_support(model, model), model.banner and not model.prone
    summary.flies = model.fly
    if model.fly:
        summary.move, summary.reach_soon = FLIGHT, FLIGHT / (1 + model.prone)
        summary.reach_now = charge_range(model) - summary.late if may_move(model) else -NEVER
    if model.march > 0:
        summary.reach_now = -NEVER


@kernel
def _foresee_fight(table: Table, model: Model, summary: Summary) -> tuple[float, float]:
    """Returns where it would stand if it lost."""
    summary.wins, summary.harm, summary.lives, summary.trapped = 1.0, 0.0, 1.0, False
    x, y, bout, end = model.x, model.y, summary.bout, table.scratch.plan.end
    if not (model.engaged and on_table(model)):
        return x, y
    if bout.gives_ground:
        summary.trapped = not find_retreat(table, model, bout.away_x, bout.away_y, True, end)
        if not summary.trapped:
            x, y, summary.trapped = end.x, end.y, model.prone
    blows = bout.blows * (1 + summary.trapped)
    harm = min(blows * bout.wounding, 1.0 * model.wounds)
    if model.wounds == 1:
        harm = 1.0 - (1.0 - bout.wounding) ** blows
    summary.wins, summary.harm = bout.wins, (1.0 - bout.wins) * harm / bout.fellows
    summary.lives = 1.0 - summary.harm * (model.wounds == 1)
    return x, y


@kernel
def _find_costs(table: Table, nav: Navigator, model: Model, summary: Summary) -> None:
    board, (x, y) = table.board, viewpoint(table, model)
    for goal in range(goal_count(board)):
        cost = FARTHEST
        if summary.flies and is_goal(board, goal):
            to_x, to_y = goal_point(board, goal, x, y)
            cost = norm(to_x - x, to_y - y)
        elif on_table(model):
            cost = cost_from_here(board, nav, model, goal)
            cost -= 2 * (model.z - model.grip.foot) if model.on_face else 0.0
        elif is_goal(board, goal):
            cost = route_cost(nav, model, goal, x, y) + 2 * model.radius
        summary.costs[goal] = min(cost, FARTHEST)


@kernel
def _face_markers(table: Table, model: Model, x: float, y: float, summary: Summary) -> None:
    """(x, y) is where it would stand if it lost its fight."""
    board, total, nearest = table.board, 0.0, 0
    standing, reach = on_table(model) and not model.on_face, board.marker_radius + model.radius
    for goal, marker in enumerate(board.markers[: board.marker_count]):
        there = standing and would_count(board, marker, model, model.x, model.y, model.z)
        pushed_there = standing and would_count(board, marker, model, x, y, model.z)
        gap = 0.0 if there else max(summary.costs[goal] - reach, 0.1)
        summary.stays[goal] = summary.wins * there
        summary.stays[goal] += max(summary.lives - summary.wins, 0.0) * pushed_there
        summary.gaps[goal], summary.pulls[goal] = gap, 1.0 / ((1.0 + gap / 6.0) ** 2) ** 2
        total += summary.pulls[goal]
        nearest = goal if gap < summary.gaps[nearest] else nearest
    for goal in range(board.marker_count):
        summary.pulls[goal] /= total
    marker = board.markers[nearest]
    length = norm(marker.x - model.x, marker.y - model.y)
    summary.distance, summary.holds = summary.gaps[nearest], summary.stays[nearest]
    if summary.distance == 0.0:
        summary.on_marker, summary.depth = 1.0, 1.0 - length / reach
    else:
        summary.way_x, summary.way_y = unit(marker.x - model.x, marker.y - model.y)
        summary.way_length = min(max(length - reach, 0.1), model.move)


@kernel
def _face_exit(table: Table, model: Model, stake: float, summary: Summary) -> None:
    if table.board.exits[model.side] == Edge.NONE:
        summary.distance = summary.costs[1 - model.side]
        return
    summary.distance, summary.worth = summary.costs[model.side], model.worth / stake
    summary.pulls[model.side] = summary.worth
    ahead = summary.distance + summary.late - model.move_left
    summary.spare = turns_left(table) - ahead / summary.move
    x, y = goal_point(table.board, model.side, model.x, model.y)
    summary.way_x, summary.way_y = unit(x - model.x, y - model.y)
    summary.way_length = min(summary.distance, 1.5 * model.move)


@kernel
def _find_ladders(nav: Navigator, model: Model, summary: Summary) -> None:
    route, top, foot = nav.maps[model.routes], 0.0, 0.0
    waypoints = nav.waypoints[route.first_waypoint :]
    for waypoint in waypoints[: route.aimed_count if on_table(model) else 0]:
        squared = (model.x - waypoint.x) ** 2 + (model.y - waypoint.y) ** 2
        if squared < 4.0 and waypoint.ladder and abs(model.z - waypoint.z) < STOREY:
            nearness = clipped((2.0 - math.sqrt(squared)) / 1.5)
            if waypoints[waypoint.landing].z < waypoint.z:
                top = max(top, nearness)
            else:
                foot = max(foot, nearness)
    summary.ladder_top, summary.ladder_foot = top, foot
