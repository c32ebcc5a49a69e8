"""I3: backing away."""

import math

from sbg_env._engine.data.log import EventKind, Result, note
from sbg_env._engine.data.plan import Blocker, Place
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.walking import go_to, set_off
from sbg_env._engine.space.geometry import (
    EPSILON,
    along_and_aside,
    half_chord,
    meets_point,
    norm,
    turned,
    zigzag,
)
from sbg_env._engine.space.survey import survey
from sbg_env._engine.space.sweep import is_steep, place_along, sweep
from sbg_env._jit.decorators import kernel

RETREAT = 1.0
STEP = math.radians(15)
ATTEMPTS = 11  # Straight back, and out to 75 degrees on either side.


@kernel
def find_retreat(table: Table, model: Model, dx: float, dy: float, end: Place) -> bool:
    """Find where a model backs away to, when (dx, dy) is directly away."""
    length = norm(dx, dy)
    if model.prone or model.on_face or length <= EPSILON:
        return False
    around = survey(table, model, RETREAT)
    for attempt in range(ATTEMPTS):
        heading_x, heading_y = turned(dx / length, dy / length, zigzag(attempt) * STEP)
        sweep(around, heading_x, heading_y)
        if _is_open(around):
            place_along(around, RETREAT, end)
            end.cost = 0.0
            return True
    return False


@kernel
def back_away(table: Table, model: Model, dx: float, dy: float) -> bool:
    end = table.scratch.plan.end
    if not find_retreat(table, model, dx, dy, end):
        return False
    set_off(table, model)
    go_to(table, model, end)
    note(table.scratch.log, EventKind.BACK_AWAY, model, Result.NONE)
    return True


@kernel
def _is_open(around: Surroundings) -> bool:
    limit = RETREAT - EPSILON
    if min(around.edge, around.escape) < limit:
        return False
    for span in around.spans[: around.span_count]:
        solid = (
            is_steep(span)
            or span.blocker == Blocker.IMPASSABLE
            or span.blocker == Blocker.DEEP_WATER
        )
        if solid and span.enter < limit:
            return False
    for other in around.neighbours[: around.neighbour_count]:
        along, aside = along_and_aside(other.dx, other.dy, around.dx, around.dy)
        if (
            meets_point(along, aside, other.touch)
            and along - half_chord(aside, other.touch) < limit
        ):
            return False
    return True
