"""Closed forms for a disc that moves in a straight line.

A point is given as how far it lies *along* the line from the disc's start, and how far *aside* to
the left. Whether the disc meets a thing allows for `EPSILON`, so that touching is not overlapping;
where it meets it is exact.
"""

import math

from sbg_env._engine.data.board import Face, Patch
from sbg_env._jit.decorators import kernel

EPSILON = 1e-6  # A1
NEVER = 1e9  # A distance beyond any board.


@kernel
def norm(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)  # Several times quicker than math.hypot.


@kernel
def unit(dx: float, dy: float) -> tuple[float, float]:
    """The direction of a vector; east if it has none."""
    length = norm(dx, dy)
    return (dx / length, dy / length) if length > 0.0 else (1.0, 0.0)


@kernel
def turned(dx: float, dy: float, angle: float) -> tuple[float, float]:
    return turned_by(dx, dy, math.cos(angle), math.sin(angle))


@kernel
def turned_by(dx: float, dy: float, cos: float, sin: float) -> tuple[float, float]:
    return dx * cos - dy * sin, dx * sin + dy * cos


@kernel
def zigzag(count: int) -> int:
    """0, 1, -1, 2, -2 and so on: straight on first, then further out to either side."""
    return (count + 1) // 2 if count % 2 else -(count // 2)


@kernel
def along_and_aside(x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    return x * dx + y * dy, y * dx - x * dy


@kernel
def meets_point(along: float, aside: float, reach: float) -> bool:
    """Whether the line, from its start onward, passes within `reach` of a point ahead."""
    return (along > 0.0) & (abs(aside) < reach - EPSILON)


@kernel
def half_chord(aside: float, reach: float) -> float:
    return math.sqrt(max(reach * reach - aside * aside, 0.0))


@kernel
def meets_segment(
    a_along: float, a_aside: float, b_along: float, b_aside: float, reach: float
) -> bool:
    """Whether the line, from its start onward, closes to within `reach` of a segment."""
    crosses = (a_aside * b_aside < 0.0) & (a_along * abs(b_aside) + b_along * abs(a_aside) > 0.0)
    return crosses | meets_point(a_along, a_aside, reach) | meets_point(b_along, b_aside, reach)


@kernel
def segment_span(
    a_along: float, a_aside: float, b_along: float, b_aside: float, length: float, reach: float
) -> tuple[float, float]:
    """The stretch of the line within `reach` of a segment, given that there is one."""
    ahead, across = b_along - a_along, b_aside - a_aside
    per_aside = 1.0 / math.copysign(max(abs(across), 1e-12), across)
    # The disc first and last touches the segment's line this far to either side of its path.
    touch = reach * ahead / math.copysign(length, across)
    first = min(max((-touch - a_aside) * per_aside, 0.0), 1.0)
    last = min(max((touch - a_aside) * per_aside, 0.0), 1.0)
    return (
        a_along + first * ahead - half_chord(a_aside + first * across, reach),
        a_along + last * ahead + half_chord(a_aside + last * across, reach),
    )


@kernel
def crossing(a_along: float, a_aside: float, b_along: float, b_aside: float) -> float:
    """Where the line crosses a segment, ends included; `NEVER` if it does not."""
    misses = min(a_aside, b_aside) > EPSILON or max(a_aside, b_aside) < -EPSILON
    if misses or abs(a_aside - b_aside) <= EPSILON:
        return NEVER
    share = min(max(a_aside / (a_aside - b_aside), 0.0), 1.0)
    return a_along + share * (b_along - a_along)


@kernel
def face_crossing(face: Face, x: float, y: float, dx: float, dy: float) -> float:
    a_along, a_aside = along_and_aside(face.ax - x, face.ay - y, dx, dy)
    b_along, b_aside = along_and_aside(face.bx - x, face.by - y, dx, dy)
    return crossing(a_along, a_aside, b_along, b_aside)


@kernel
def meets_face(face: Face, x: float, y: float, dx: float, dy: float, reach: float) -> bool:
    a_along, a_aside = along_and_aside(face.ax - x, face.ay - y, dx, dy)
    b_along, b_aside = along_and_aside(face.bx - x, face.by - y, dx, dy)
    return meets_segment(a_along, a_aside, b_along, b_aside, reach)


@kernel
def rises(face: Face, dx: float, dy: float) -> bool:
    """Whether a heading goes from the face's low side to its high side."""
    return (face.bx - face.ax) * dy - (face.by - face.ay) * dx > 0.0


@kernel
def nearest_on_segment(
    ax: float, ay: float, bx: float, by: float, x: float, y: float
) -> tuple[float, float]:
    dx, dy = bx - ax, by - ay
    share = min(max(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy), 0.0), 1.0)
    return ax + share * dx, ay + share * dy


@kernel
def nearest_on_face(face: Face, x: float, y: float) -> tuple[float, float]:
    return nearest_on_segment(face.ax, face.ay, face.bx, face.by, x, y)


@kernel
def face_within(face: Face, x: float, y: float, reach: float) -> bool:
    near_x, near_y = nearest_on_face(face, x, y)
    return (near_x - x) ** 2 + (near_y - y) ** 2 < reach * reach


@kernel
def side_of(patch: Patch, corner: int) -> tuple[float, float, float, float]:
    """The two ends of the side that starts at a corner."""
    following = corner + 1 if corner + 1 < patch.corners else 0
    return patch.xs[corner], patch.ys[corner], patch.xs[following], patch.ys[following]


@kernel
def may_be_within(patch: Patch, x: float, y: float, reach: float) -> bool:
    """Exact for a circle, and a quick first test for any other patch."""
    return (patch.x - x) ** 2 + (patch.y - y) ** 2 < (patch.radius + reach) ** 2


@kernel
def patch_within(patch: Patch, x: float, y: float, reach: float) -> bool:
    """Whether any part of a patch is nearer to a point than `reach`."""
    if not may_be_within(patch, x, y, reach):
        return False
    inside = True
    for corner in range(patch.corners):
        ax, ay, bx, by = side_of(patch, corner)
        outside = (by - ay) * (x - ax) - (bx - ax) * (y - ay)  # Times the side's length.
        if outside > 2 * patch.radius * reach:
            return False
        if outside > 0.0:
            inside = False
            near_x, near_y = nearest_on_segment(ax, ay, bx, by, x, y)
            if (near_x - x) ** 2 + (near_y - y) ** 2 < reach * reach:
                return True
    return inside


@kernel
def may_meet_patch(patch: Patch, x: float, y: float, dx: float, dy: float, reach: float) -> bool:
    along, aside = along_and_aside(patch.x - x, patch.y - y, dx, dy)
    return meets_point(along, aside, patch.radius + reach) | may_be_within(patch, x, y, reach)


@kernel
def patch_span(
    patch: Patch, x: float, y: float, dx: float, dy: float, reach: float
) -> tuple[float, float]:
    """The stretch of the line within `reach` of a patch, if it closes to that from its start on.

    Otherwise the stretch is empty: it begins after it ends.
    """
    if not may_meet_patch(patch, x, y, dx, dy, reach):
        return NEVER, -NEVER
    enter, leave, met = NEVER, -NEVER, False
    if patch.corners == 0:
        along, aside = along_and_aside(patch.x - x, patch.y - y, dx, dy)
        half = half_chord(aside, patch.radius + reach)
        enter = along - half
        leave = along + half
        met = meets_point(along, aside, patch.radius + reach)
    for corner in range(patch.corners):
        ax, ay, bx, by = side_of(patch, corner)
        a_along, a_aside = along_and_aside(ax - x, ay - y, dx, dy)
        b_along, b_aside = along_and_aside(bx - x, by - y, dx, dy)
        if min(a_aside, b_aside) < reach and max(a_aside, b_aside) > -reach:
            length = norm(bx - ax, by - ay)
            first, last = segment_span(a_along, a_aside, b_along, b_aside, length, reach)
            enter, leave = min(enter, first), max(leave, last)
            met |= meets_segment(a_along, a_aside, b_along, b_aside, reach)
    if met or (enter < 0.0 < leave and patch_within(patch, x, y, reach - EPSILON)):
        return enter, leave
    return NEVER, -NEVER
