"""A2 to A5: what the ground is like at a place, and whether a base has room there."""

from sbg_env._engine.data.board import Face, Ground, Patch
from sbg_env._engine.data.plan import Blocker, Plan, blame
from sbg_env._engine.data.state import NOBODY
from sbg_env._engine.data.surroundings import Neighbour, Surroundings
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    along_and_aside,
    face_within,
    patch_within,
    rises,
)
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows

GAP = 0.01  # C1: how far short of an enemy a model stops.
TOUCH = 0.1  # L9 and M1: how near a wall, or a friend, a model counts as touching it.


@kernel
def is_step(rise: float, height: float) -> bool:
    """A4: a rise that a model of this height walks over."""
    return rise <= height / 2 + EPSILON


@kernel
def is_low(face: Face, height: float) -> bool:
    return is_step(face.high - face.low, height)


@kernel
def is_tall(face: Face, height: float) -> bool:
    """A4."""
    return face.high - face.low > height + EPSILON


@kernel
def is_wall(face: Face, z: float, height: float) -> bool:
    """K3: a model of this height, standing at this level, could fight over it."""
    return 0.0 < face.high - z < height - EPSILON


@kernel
def is_ground(patch: Patch) -> bool:
    """It gives a level or a ladder, where others slow or stop a model."""
    return (patch.kind <= Ground.PIT) | (patch.kind == Ground.LADDER)


@kernel
def is_rough(patch: Patch) -> bool:
    return Ground.SHALLOW_WATER <= patch.kind <= Ground.ROCK


@kernel
def level_in(patches: Rows[Patch], x: float, y: float) -> float:
    """A2: the tallest obstacle at a point; failing that, the deepest pit."""
    top, floor = -NEVER, 0.0
    for patch in patches:
        if patch.kind == Ground.OBSTACLE and patch_within(patch, x, y, EPSILON):
            top = max(top, patch.level)
        elif patch.kind == Ground.PIT and patch_within(patch, x, y, EPSILON):
            floor = min(floor, patch.level)
    return max(top, floor)


@kernel
def level_at(around: Surroundings, x: float, y: float) -> float:
    return level_in(around.grounds[: around.ground_count], x, y)


@kernel
def in_rough(around: Surroundings, x: float, y: float) -> bool:
    """C2: whether the base would overlap terrain that is difficult for this model."""
    for patch in around.areas[: around.area_count]:
        if is_rough(patch) and patch_within(patch, x, y, around.radius - EPSILON):
            return True
    return False


@kernel
def terrain_leaves_room(around: Surroundings, x: float, y: float, dry: bool, plan: Plan) -> bool:
    """A5, as far as the board and its terrain go. A `dry` place is also clear of deep water."""
    inner = around.radius - EPSILON
    if min(x, y, around.width - x, around.depth - y) < inner:
        blame(plan, Blocker.EDGE, NOBODY, 0.0)
        return False
    for face in around.faces[: around.face_count]:
        if not is_low(face, around.height) and face_within(face, x, y, inner):
            blocker = Blocker.CLIFF if is_tall(face, around.height) else Blocker.WALL
            blame(plan, blocker, NOBODY, face.high - face.low)
            return False
    for patch in around.areas[: around.area_count]:
        wet = dry and patch.kind == Ground.DEEP_WATER
        if (wet or patch.kind == Ground.IMPASSABLE) and patch_within(patch, x, y, inner):
            blame(plan, Blocker.DEEP_WATER if wet else Blocker.IMPASSABLE, NOBODY, 0.0)
            return False
    return True


@kernel
def wall_between(around: Surroundings, x: float, y: float) -> bool:
    """Whether the line to a point plainly goes up a steep face. It is quicker than a sweep."""
    found = False
    for face in around.faces[: around.face_count]:
        _, a_aside = along_and_aside(face.ax - x, face.ay - y, x - around.x, y - around.y)
        _, b_aside = along_and_aside(face.bx - x, face.by - y, x - around.x, y - around.y)
        from_below = rises(face, face.ax - around.x, face.ay - around.y)
        goes_up = from_below & rises(face, x - face.ax, y - face.ay)
        found |= (min(a_aside, -b_aside) > GAP) & goes_up & (not is_low(face, around.height))
    return found


@kernel
def closer_than(around: Surroundings, other: Neighbour, x: float, y: float, limit: float) -> bool:
    dx, dy = x - around.x - other.dx, y - around.y - other.dy
    return dx * dx + dy * dy < (limit - EPSILON) ** 2


@kernel
def bases_leave_room(around: Surroundings, x: float, y: float, gap: float, plan: Plan) -> bool:
    """A5, as far as other models go, keeping `gap` from enemies."""
    for other in around.neighbours[: around.neighbour_count]:
        if closer_than(around, other, x, y, other.touch + gap if other.enemy else other.touch):
            blame(plan, Blocker.ENEMY if other.enemy else Blocker.FRIEND, other.index, 0.0)
            return False
    return True


@kernel
def may_land(around: Surroundings, x: float, y: float, plan: Plan) -> bool:
    """A5, E5 and K5: the base fits, on dry ground and out of contact with enemies."""
    return bases_leave_room(around, x, y, GAP, plan) and terrain_leaves_room(
        around, x, y, True, plan
    )
