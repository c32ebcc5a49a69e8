"""L3 and S2: terrain that shelters a model from an enemy's zone."""

from sbg_env._engine.data.board import Edition, Face, Ground, Patch
from sbg_env._engine.data.surroundings import Neighbour, Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    face_crossing,
    face_within,
    half_chord,
    may_be_within,
    norm,
    patch_span,
    turned_by,
    unit,
)
from sbg_env._engine.space.room import TOUCH, is_low, is_step, is_wall
from sbg_env._engine.space.strips import runs_near, take_run
from sbg_env._jit.decorators import kernel, rare


@rare
def find_screens(table: Table, around: Surroundings) -> None:
    """Note the enemies whose zones have high terrain in them, and gather that terrain."""
    far = 0.0
    for owner in around.neighbours[: around.neighbour_count]:
        owner.screened = owner.zone > 0.0 and _has_screen(table, around, owner)
        far = max(far, (owner.distance + owner.zone) * owner.screened)
    around.screened, around.screen_count, around.solid_count = far > 0.0, 0, 0
    if not around.screened:
        return
    _gather(table, around, around.x, around.y, far)
    for owner in around.neighbours[: around.neighbour_count]:
        owner.holds_mover &= not is_sheltered(around, owner, around.x, around.y)


@rare
def _gather(table: Table, around: Surroundings, x: float, y: float, reach: float) -> None:
    faces, patches = runs_near(table.board, x, y, x, y, reach)
    around.screen_count = around.solid_count = 0
    while faces:
        first, stop, faces = take_run(faces, len(table.faces))
        for face in table.faces[first:stop]:
            around.screens[around.screen_count] = face
            around.screen_count += face_within(face, x, y, reach)
    while patches:
        first, stop, patches = take_run(patches, len(table.patches))
        for patch in table.patches[first:stop]:
            if patch.kind == Ground.IMPASSABLE and may_be_within(patch, x, y, reach):
                around.solids[around.solid_count] = patch
                around.solid_count += 1


@kernel
def _has_screen(table: Table, around: Surroundings, owner: Neighbour) -> bool:
    _gather(table, around, around.x + owner.dx, around.y + owner.dy, owner.zone)
    found = False
    for face in around.screens[: around.screen_count]:
        found = found or _face_screens(around, owner, face)
    for patch in around.solids[: around.solid_count]:
        found |= _solid_screens(around, owner, patch)
    return found


@rare
def _face_screens(around: Surroundings, owner: Neighbour, face: Face) -> bool:
    if face.high >= owner.z + owner.height - EPSILON:
        return True
    if around.edition != Edition.OF_2024 or is_step(face.high - owner.z, owner.height):
        return False
    x, y = around.x + owner.dx, around.y + owner.dy
    reach = owner.touch - around.radius + TOUCH + EPSILON
    for side in around.screens[: around.screen_count]:  # S2: not a wall that the owner defends.
        same_wall = abs(side.high - face.high) <= EPSILON and not is_low(side, around.height)
        if same_wall and is_wall(side, owner.z, owner.height) and face_within(side, x, y, reach):
            return False
    return True


@kernel
def _solid_screens(around: Surroundings, owner: Neighbour, patch: Patch) -> bool:
    return around.edition == Edition.OF_2024 or patch.level >= owner.z + owner.height - EPSILON


@kernel
def is_sheltered(around: Surroundings, owner: Neighbour, x: float, y: float) -> bool:
    return around.screened and owner.screened and _is_behind_screen(around, owner, x, y)


@rare
def _is_behind_screen(around: Surroundings, owner: Neighbour, x: float, y: float) -> bool:
    from_x, from_y = around.x + owner.dx, around.y + owner.dy
    length, (dx, dy) = norm(x - from_x, y - from_y), unit(x - from_x, y - from_y)
    for face in around.screens[: around.screen_count]:
        between = 0.0 < face_crossing(face, from_x, from_y, dx, dy) < length + EPSILON
        if between and _face_screens(around, owner, face):
            return True
    for patch in around.solids[: around.solid_count]:
        enter, leave = patch_span(patch, from_x, from_y, dx, dy, 2 * EPSILON)
        if enter < min(leave, length) and _solid_screens(around, owner, patch):
            return True
    return False


@rare
def next_shelter_edge(around: Surroundings, owner: Neighbour, after: float) -> float:
    """Where the swept heading next crosses a line from the owner's centre past a screen's end."""
    x, y, edge = around.x + owner.dx, around.y + owner.dy, NEVER
    for face in around.screens[: around.screen_count]:
        edge = min(edge, _meets_ray(around, owner, face.ax - x, face.ay - y, after))
        edge = min(edge, _meets_ray(around, owner, face.bx - x, face.by - y, after))
    for patch in around.solids[: around.solid_count]:
        for corner in range(patch.corners):
            dx, dy = patch.xs[corner] - x, patch.ys[corner] - y
            edge = min(edge, _meets_ray(around, owner, dx, dy, after))
        if patch.corners == 0:
            tangent = half_chord(patch.radius, norm(patch.x - x, patch.y - y))
            for aside in (patch.radius, -patch.radius):
                dx, dy = turned_by(patch.x - x, patch.y - y, tangent, aside)
                edge = min(edge, _meets_ray(around, owner, dx, dy, after))
    return edge


@kernel
def _meets_ray(around: Surroundings, owner: Neighbour, dx: float, dy: float, after: float) -> float:
    slant = around.dx * dy - around.dy * dx
    distance = (owner.dx * dy - owner.dy * dx) / slant if abs(slant) > 1e-12 else NEVER
    return distance if distance > after + EPSILON else NEVER
