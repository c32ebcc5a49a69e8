"""F1 and F4: what a face gives a climber to hold."""

from enum import IntEnum

from sbg_env._engine.data.board import Face, Ground, Patch
from sbg_env._engine.data.surroundings import Span, Surroundings
from sbg_env._engine.space.geometry import EPSILON, nearest_on_face
from sbg_env._engine.space.sweep import point_along
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows

LADDER_REACH = 0.5


class Hold(IntEnum):
    """From worst to best."""

    NONE = 0
    HANDHOLDS = 1
    LADDER = 2


@kernel
def hold_at(patches: Rows[Patch], face: Face, x: float, y: float) -> Hold:
    for ladder in patches:
        if (
            ladder.kind == Ground.LADDER
            and abs(ladder.level - face.high) <= EPSILON
            and (ladder.x - x) ** 2 + (ladder.y - y) ** 2 <= (LADDER_REACH + EPSILON) ** 2
        ):
            return Hold.LADDER
    return _bare_hold(face)


@kernel
def _bare_hold(face: Face) -> Hold:
    return Hold.HANDHOLDS if face.climbable else Hold.NONE


@kernel
def touch_point(around: Surroundings, span: Span) -> tuple[float, float]:
    """Where the swept base first touches a face."""
    x, y = point_along(around, span.enter)
    return nearest_on_face(around.faces[span.which], x, y)


@kernel
def hold_of(around: Surroundings, span: Span) -> Hold:
    face = around.faces[span.which]
    if not around.has_ladder:
        return _bare_hold(face)
    x, y = touch_point(around, span)
    return hold_at(around.grounds[: around.ground_count], face, x, y)


@kernel
def climbing_rate(ladder: bool) -> float:
    """F2 and F4: the Move that an inch of height costs."""
    return 1.0 if ladder else 2.0
