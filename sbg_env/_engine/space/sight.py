"""H2: who can see whom, and H1: who is in contact."""

from sbg_env._engine.data.board import Edition, Ground
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import EPSILON, face_crossing, norm, patch_span, unit
from sbg_env._engine.space.room import GAP, TOUCH, is_low
from sbg_env._engine.space.strips import runs_near, take_run
from sbg_env._jit.decorators import kernel, rare


@kernel
def saw(table: Table, model: Model, enemy: Model) -> bool:
    """H2: whether the enemy is in sight from where the model began its move."""
    hid = model.stood and table.board.edition != Edition.CLASSIC  # L2
    eye = model.began_z + (model.height / 2 if hid else model.height)
    return _sees_from(table, model.began_x, model.began_y, eye, enemy)


@rare
def sees(table: Table, model: Model, other: Model) -> bool:
    """H2, from where the model is now."""
    return _sees_from(table, model.x, model.y, model.z + present_height(model), other)


@kernel
def present_height(model: Model) -> float:
    return model.height / 2 if model.prone else model.height


@kernel
def _sees_from(table: Table, x: float, y: float, eye: float, enemy: Model) -> bool:
    top = enemy.z + present_height(enemy)
    dx, dy = unit(enemy.x - x, enemy.y - y)
    for offset in (0.0, enemy.radius, -enemy.radius):
        if _line_is_clear(table, x, y, eye, enemy.x - dy * offset, enemy.y + dx * offset, top):
            return True
    return False


@kernel
def _line_is_clear(
    table: Table, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float
) -> bool:
    length = max(norm(to_x - x, to_y - y), EPSILON)
    dx, dy, slope = (to_x - x) / length, (to_y - y) / length, (to_z - z) / length
    faces, patches = runs_near(table.board, x, y, to_x, to_y, GAP)
    while faces:  # The ground is flat between faces, so the line can first meet it only at one.
        first, stop, faces = take_run(faces, len(table.faces))
        for face in table.faces[first:stop]:
            if face.high >= min(z, to_z) - EPSILON:
                across = face_crossing(face, x, y, dx, dy)
                between = EPSILON < across < length - EPSILON
                if between and z + slope * across <= face.high + EPSILON:
                    return False
    while patches:
        first, stop, patches = take_run(patches, len(table.patches))
        for patch in table.patches[first:stop]:
            if patch.kind == Ground.IMPASSABLE and patch.level >= min(z, to_z) - EPSILON:
                # Twice EPSILON, so that a line that grazes a corner is stopped, as by a face.
                enter, leave = patch_span(patch, x, y, dx, dy, 2 * EPSILON)
                low = z + min(slope * enter, slope * min(leave, length))
                if enter < min(leave, length - 10 * EPSILON) and low <= patch.level + EPSILON:
                    return False
    return True


@kernel
def face_between(table: Table, model: Model, x: float, y: float, other: Model) -> int:
    """The first face, not low for the model, on the line from (x, y) to another's centre."""
    dx, dy = unit(other.x - x, other.y - y)
    found, nearest = NOBODY, norm(other.x - x, other.y - y) + EPSILON
    runs, _ = runs_near(table.board, x, y, other.x, other.y, GAP)
    while runs:
        first, stop, runs = take_run(runs, len(table.faces))
        for index in range(first, stop):
            across = face_crossing(table.faces[index], x, y, dx, dy)
            if 0.0 < across < nearest and not is_low(table.faces[index], model.height):
                found, nearest = index, across
    return found


@kernel
def gap_between(model: Model, other: Model) -> float:
    """A1: the distance between two bases."""
    return norm(other.x - model.x, other.y - model.y) - model.radius - other.radius


@kernel
def in_contact(table: Table, charger: Model, enemy: Model) -> bool:
    """H1: bases that touch, and not across a face."""
    return (
        gap_between(charger, enemy) <= 2 * EPSILON
        and face_between(table, charger, charger.x, charger.y, enemy) == NOBODY
    )


@kernel
def is_within(model: Model, other: Model, gap: float) -> bool:
    """Seen from above, and with the limit included."""
    reach = model.radius + other.radius + gap + EPSILON
    return (other.x - model.x) ** 2 + (other.y - model.y) ** 2 <= reach * reach


@kernel
def touches(table: Table, model: Model, friend: Model) -> bool:
    near = is_within(model, friend, TOUCH)
    return near and face_between(table, model, model.x, model.y, friend) == NOBODY
