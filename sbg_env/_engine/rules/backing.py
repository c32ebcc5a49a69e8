"""I3 and L8: backing away."""

import math

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.log import EventKind, Result, note, note_pair
from sbg_env._engine.data.plan import Blocker, Place
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.surroundings import Angles, Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.swimming import stay_afloat
from sbg_env._engine.rules.walking import go_to, set_off
from sbg_env._engine.space.angles import (
    begin_angles,
    cut_by_circle,
    cut_by_terrain,
    direction_at,
    nearest_open,
    set_ring,
)
from sbg_env._engine.space.geometry import (
    EPSILON,
    along_and_aside,
    half_chord,
    meets_point,
    norm,
    turned,
    unit,
    zigzag,
)
from sbg_env._engine.space.room import GAP, closer_than
from sbg_env._engine.space.survey import survey, survey_from
from sbg_env._engine.space.sweep import first_clear, meets, place_along, point_along, sweep
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows

RETREAT = 1.0
STEP = math.radians(15)
WIDEST = math.radians(75)
ATTEMPTS = 11  # Straight back, and out to 75 degrees on either side.

_PERILS = sum(1 << blocker for blocker in (Blocker.DEEP_WATER, Blocker.DROP, Blocker.BRINK))
_SOLIDS = sum(1 << blocker for blocker in (Blocker.IMPASSABLE, Blocker.WALL, Blocker.CLIFF))
_SEVERAL = -2  # In place of the one model that is in the way.


@kernel
def find_retreat(
    table: Table, model: Model, dx: float, dy: float, has_lost: bool, end: Place
) -> bool:
    """Find where a model backs away to, when (dx, dy) is directly away.

    `scratch.retreat` has the rest. Only one that `has_lost` is driven over a drop or into water.
    """
    length, retreat = norm(dx, dy), table.scratch.retreat
    retreat.friend, retreat.drop, retreat.swims = NOBODY, 0.0, False
    if model.on_face or length <= EPSILON:
        return False
    if table.board.edition == Edition.CLASSIC:
        found = not model.prone and _find_by_steps(table, model, dx / length, dy / length, end)
    else:
        found = _find_exactly(table, model, dx / length, dy / length, has_lost, end)
    end.cost = 0.0
    return found


@kernel
def _find_by_steps(table: Table, model: Model, dx: float, dy: float, end: Place) -> bool:
    around = survey(table, model, RETREAT)
    for attempt in range(ATTEMPTS):
        heading_x, heading_y = turned(dx, dy, zigzag(attempt) * STEP)
        sweep(around, heading_x, heading_y)
        if _has_room(around, RETREAT, _SOLIDS | _PERILS) and _base_in(around, RETREAT) == NOBODY:
            place_along(around, RETREAT, end)
            return True
    return False


@rare
def _find_exactly(
    table: Table, model: Model, dx: float, dy: float, has_lost: bool, end: Place
) -> bool:
    around, angles = survey(table, model, RETREAT + 2 * model.radius), table.scratch.angles
    begin_angles(angles, model.x, model.y, dx, dy, WIDEST)
    for stage in range(2):
        way = table, stage == 1
        found = _is_way_back(way, 0.0)
        if not found:
            _cut_retreats(table, around, stage == 1)
            found = nearest_open(angles, 1.0, _is_way_back, way)
        if found:
            place_along(around, RETREAT, end)
            return True
    return has_lost and _find_peril(table, model, dx, dy, end)


@kernel
def _cut_retreats(table: Table, around: Surroundings, for_friends: bool) -> None:
    angles, beyond = table.scratch.angles, table.scratch.beyond
    if not for_friends:
        _cut_by_all(angles, around)
    for other in around.neighbours[: around.neighbour_count * for_friends]:
        friend = table.models[other.index]
        if not other.enemy and _may_make_way(friend) and other.distance < other.touch + RETREAT:
            survey_from(table, beyond, friend, friend.x, friend.y, friend.z, RETREAT)
            _cut_by_all(angles, beyond)


@rare
def _cut_by_all(angles: Angles, around: Surroundings) -> None:
    angles.x, angles.y = around.x, around.y
    set_ring(angles, around.x, around.y, RETREAT)
    cut_by_terrain(angles, around)
    for other in around.neighbours[: around.neighbour_count]:
        if other.distance < other.touch + RETREAT + 2 * GAP:
            cut_by_circle(angles, around.x + other.dx, around.y + other.dy, other.touch)
            if other.enemy:
                cut_by_circle(angles, around.x + other.dx, around.y + other.dy, other.touch + GAP)


@rare
def _is_way_back(way: tuple[Table, bool], angle: float) -> bool:
    """A free inch or, if it is asked for, one for which a friend makes way."""
    table, is_for_friend = way
    around, beyond, retreat = table.scratch.around, table.scratch.beyond, table.scratch.retreat
    dx, dy = direction_at(table.scratch.angles, angle)
    index = _hindrance(around, dx, dy)
    if not is_for_friend or index < 0:
        return index == NOBODY and not is_for_friend
    other = around.neighbours[index]
    friend = table.models[other.index]
    if other.enemy or not _may_make_way(friend):
        return False
    survey_from(table, beyond, friend, friend.x, friend.y, friend.z, RETREAT)
    if _hindrance(beyond, dx, dy) != NOBODY:
        return False
    along, aside = along_and_aside(other.dx, other.dy, dx, dy)
    place_along(beyond, RETREAT - along + half_chord(aside, other.touch), retreat.place)
    x, y = point_along(around, RETREAT)
    retreat.friend = other.index if closer_than(around, other, x, y, other.touch) else NOBODY
    retreat.place.cost = 0.0
    return True


@kernel
def _may_make_way(friend: Model) -> bool:
    return not (friend.engaged or friend.on_face)


@rare
def _hindrance(around: Surroundings, dx: float, dy: float) -> int:
    """The one neighbour that keeps an inch from being free, or `NOBODY`, or `_SEVERAL`."""
    sweep(around, dx, dy)
    if _has_room(around, RETREAT, _SOLIDS | _PERILS) and _ends_clear(around, RETREAT):
        return _base_in(around, RETREAT)
    return _SEVERAL


@kernel
def _find_peril(table: Table, model: Model, dx: float, dy: float, end: Place) -> bool:
    """Directly away, over a drop or into deep water."""
    around, retreat = table.scratch.around, table.scratch.retreat
    sweep(around, dx, dy)
    distance, retreat.friend = first_clear(around, RETREAT), NOBODY
    if distance > around.reach + EPSILON or not _has_room(around, distance, _SOLIDS):
        return False
    if _base_in(around, distance) != NOBODY or not _ends_clear(around, distance):
        return False
    place_along(around, distance, end)
    retreat.drop = model.z - end.z if model.z - end.z > model.height + EPSILON else 0.0
    if meets(around, Blocker.DEEP_WATER) and not around.in_deep_water:
        retreat.swims = not _has_room(around, distance, 1 << Blocker.DEEP_WATER)
    return True


@kernel
def _has_room(around: Surroundings, distance: float, blockers: int) -> bool:
    """Whether the swept heading is clear that far of the board's edge, and of such terrain."""
    limit = distance - EPSILON
    if min(around.edge, around.escape) < limit:
        return False
    for span in around.spans[: around.span_count]:
        if blockers >> span.blocker & 1 and span.enter < limit:
            return False
    return True


@kernel
def _base_in(around: Surroundings, distance: float) -> int:
    found = NOBODY
    for index, other in enumerate(around.neighbours[: around.neighbour_count]):
        along, aside = along_and_aside(other.dx, other.dy, around.dx, around.dy)
        meets_it = meets_point(along, aside, other.touch)
        if meets_it and along - half_chord(aside, other.touch) < distance - EPSILON:
            found = index if found == NOBODY else _SEVERAL
    return found


@kernel
def _ends_clear(around: Surroundings, distance: float) -> bool:
    x, y = point_along(around, distance)
    for other in around.neighbours[: around.neighbour_count]:
        if other.enemy and closer_than(around, other, x, y, other.touch + GAP):
            return False
    return True


@kernel
def back_away(table: Table, model: Model, fighters: Rows[int], has_lost: bool) -> bool:
    """From its foes among the fighters. Any fall is left in its pairing, for after the strikes."""
    end, retreat, log = table.scratch.plan.end, table.scratch.retreat, table.scratch.log
    away_x, away_y = 0.0, 0.0
    for index in fighters:
        foe = table.models[index]
        if foe.side != model.side:
            dx, dy = unit(model.x - foe.x, model.y - foe.y)
            away_x, away_y = away_x + dx, away_y + dy
    if not find_retreat(table, model, away_x, away_y, has_lost, end):
        return False
    if retreat.friend != NOBODY:
        friend = table.models[retreat.friend]
        set_off(table, friend)
        go_to(table, friend, retreat.place)
        note_pair(log, EventKind.MAKE_WAY, friend, model.index, Result.NONE)
    set_off(table, model)
    go_to(table, model, end)
    note(log, EventKind.BACK_AWAY, model, Result.NONE)
    table.scratch.pairings[model.index].drop = retreat.drop
    if retreat.swims:
        stay_afloat(table, model, 0)
    return True
