"""Q2: what is in the way of a shot."""

from typing import NamedTuple

from sbg_env._engine.data.board import Ground
from sbg_env._engine.data.state import NOBODY, Model, on_table
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    along_and_aside,
    face_crossing,
    half_chord,
    meets_point,
    norm,
    patch_span,
    unit,
)
from sbg_env._engine.space.room import GAP, level_in
from sbg_env._engine.space.sight import present_height, touches
from sbg_env._engine.space.strips import runs_near, take_run
from sbg_env._engine.space.sweep import add_stretch
from sbg_env._jit.decorators import kernel, rare

OWN_COVER = 1.0  # A shooter leans out of cover that begins this near its base.
_GRAZE = 100 * EPSILON  # A shorter stretch only touches a corner.


class Shot(NamedTuple):
    """The line from the top of a shooter to the middle of its target."""

    x: float
    y: float
    z: float
    dx: float
    dy: float
    slope: float
    length: float


@rare
def find_in_the_way(table: Table, shooter: Model, target: Model) -> int:
    """List the things in `scratch.in_the_way`, nearest first. Returns how many there are."""
    z, (dx, dy) = shooter.z + shooter.height, unit(target.x - shooter.x, target.y - shooter.y)
    length = norm(target.x - shooter.x, target.y - shooter.y)
    slope = (target.z + present_height(target) / 2 - z) / length
    shot, cover = Shot(shooter.x, shooter.y, z, dx, dy, slope, length), table.scratch.beyond
    count = cover.rough_count = 0
    _find_ground(table, shot, cover)
    _find_pieces(table, shot, cover)
    for stretch in cover.rough[: cover.rough_count]:
        is_own = stretch.enter <= shooter.radius + OWN_COVER + EPSILON
        if stretch.leave - stretch.enter > _GRAZE and not is_own:
            count = _insert(table, count, stretch.enter, NOBODY)
    for other in table.models:
        distance = _meets_model(shot, other) if on_table(other) else NEVER
        if distance < NEVER and _counts(table, shooter, target, other):
            count = _insert(table, count, distance, other.index)
    return count


@kernel
def _insert(table: Table, count: int, distance: float, model: int) -> int:
    things, place = table.scratch.in_the_way, count
    while place > 0 and things[place - 1].distance > distance:
        things[place], place = things[place - 1], place - 1
    things[place].distance, things[place].model = distance, model
    return count + 1


@kernel
def _under(z: float, slope: float, level: float, enter: float, leave: float) -> tuple[float, float]:
    """The part of a stretch of a sloping line that is below a level."""
    if abs(slope) <= 1e-12:
        return (enter, leave) if z < level - EPSILON else (NEVER, -NEVER)
    meets = (level - z) / slope
    return (enter, min(leave, meets)) if slope > 0.0 else (max(enter, meets), leave)


@kernel
def _add_cover(shot: Shot, cover: Surroundings, level: float, enter: float, leave: float) -> None:
    enter, leave = _under(shot.z, shot.slope, level, max(enter, 0.0), min(leave, shot.length))
    if enter < leave:
        add_stretch(cover, enter - EPSILON, leave + EPSILON)


@kernel
def _runs_under(table: Table, shot: Shot) -> tuple[int, int]:
    x, y = shot.x + shot.dx * shot.length, shot.y + shot.dy * shot.length
    return runs_near(table.board, shot.x, shot.y, x, y, GAP)


@kernel
def _find_ground(table: Table, shot: Shot, cover: Surroundings) -> None:
    """Between two faces that reach the line, the ground is either flat or all below it."""
    lowest, start = min(shot.z, shot.z + shot.slope * shot.length), 0.0
    while start < shot.length:
        stop, (runs, _) = shot.length, _runs_under(table, shot)
        while runs:
            first, last, runs = take_run(runs, len(table.faces))
            for face in table.faces[first:last]:
                if face.high > lowest:
                    across = face_crossing(face, shot.x, shot.y, shot.dx, shot.dy)
                    stop = min(stop, across if across > start + EPSILON else NEVER)
        if stop - start < shot.length:
            middle = (start + stop) / 2
            level = level_in(table.patches, shot.x + shot.dx * middle, shot.y + shot.dy * middle)
            _add_cover(shot, cover, level, start, stop)
        start = stop


@kernel
def _find_pieces(table: Table, shot: Shot, cover: Surroundings) -> None:
    _, runs = _runs_under(table, shot)
    while runs:
        first, stop, runs = take_run(runs, len(table.patches))
        for patch in table.patches[first:stop]:
            if patch.kind == Ground.WOOD or patch.kind == Ground.IMPASSABLE:
                enter, leave = patch_span(patch, shot.x, shot.y, shot.dx, shot.dy, 2 * EPSILON)
                top = NEVER if patch.kind == Ground.WOOD else patch.level
                _add_cover(shot, cover, top, enter, leave)


@kernel
def _meets_model(shot: Shot, model: Model) -> float:
    """Where the line goes into a model, or `NEVER`."""
    along, aside = along_and_aside(model.x - shot.x, model.y - shot.y, shot.dx, shot.dy)
    if not meets_point(along, aside, model.radius):
        return NEVER
    half, top = half_chord(aside, model.radius), model.z + present_height(model)
    enter, leave = _under(shot.z, shot.slope, top, along - half, min(along + half, shot.length))
    enter, leave = _under(-shot.z, -shot.slope, -model.z, enter, leave)
    return enter if leave - enter > EPSILON else NEVER


@kernel
def _counts(table: Table, shooter: Model, target: Model, other: Model) -> bool:
    if other.index == shooter.index or other.index == target.index:
        return False
    if target.monster and target.fly and not other.monster:
        return False
    ducks = other.side == shooter.side and other.radius <= shooter.radius + EPSILON
    return other.engaged or not (ducks and touches(table, shooter, other))
