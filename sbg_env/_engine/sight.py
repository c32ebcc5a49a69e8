"""H2: who can see whom, and H1: who is in contact."""

from sbg_env._engine.board import Ground
from sbg_env._engine.geometry import EPSILON, box_within, face_crossing, norm, patch_span, unit
from sbg_env._engine.jit import kernel
from sbg_env._engine.state import NOBODY, Model
from sbg_env._engine.surroundings import GAP, is_low
from sbg_env._engine.table import Table


@kernel
def saw(table: Table, model: Model, enemy: Model) -> bool:
    """H2: whether the enemy is in sight from where the model began its move."""
    x, y, eye = model.began_x, model.began_y, model.began_z + model.height
    top = enemy.z + (enemy.height / 2 if enemy.prone else enemy.height)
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
    lowest = min(z, to_z) - EPSILON
    # The ground is flat between faces, so the line can first meet it only at one.
    middle_x, middle_y = (x + to_x) / 2, (y + to_y) / 2
    for face in table.faces:
        if box_within(face, middle_x, middle_y, length / 2 + GAP) & (face.high >= lowest):
            across = face_crossing(face, x, y, dx, dy)
            if EPSILON < across < length - EPSILON and z + slope * across <= face.high + EPSILON:
                return False
    for patch in table.patches:
        if patch.kind == Ground.IMPASSABLE and patch.level >= lowest:
            # Twice EPSILON, so that a line that grazes a corner is stopped, as it is by a face.
            enter, leave = patch_span(patch, x, y, dx, dy, 2 * EPSILON)
            if enter < min(leave, length - 10 * EPSILON):
                low = z + min(slope * enter, slope * min(leave, length))
                if low <= patch.level + EPSILON:
                    return False
    return True


@kernel
def face_between(table: Table, model: Model, x: float, y: float, other: Model) -> int:
    """The first face, not low for the model, on the line from (x, y) to another's centre."""
    dx, dy = unit(other.x - x, other.y - y)
    first, nearest = NOBODY, norm(other.x - x, other.y - y) + EPSILON
    half = nearest / 2 + GAP
    for index in range(len(table.faces)):
        face = table.faces[index]
        near = box_within(face, (x + other.x) / 2, (y + other.y) / 2, half)
        if near and not is_low(face, model.height):
            across = face_crossing(face, x, y, dx, dy)
            if 0.0 < across < nearest:
                first, nearest = index, across
    return first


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
