"""The straight legs that lead at a marker or a landmark. Each looks at that one thing alone."""

import math

from sbg_env._encoding.seam import TableView
from sbg_env._encoding.v1.actions import LANDMARKS
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._engine.data.state import NOBODY, Model, facing
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    along_and_aside,
    half_chord,
    norm,
    turned_by,
    unit,
)
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._navigation.landmarks import Landmark, LandmarkKind
from sbg_env._navigation.routes import goal_point, viewpoint

Aim = tuple[float, float, float]  # A unit vector, and how far to go along it.

MARGIN = 0.05  # How far off a base keeps from what it is to pass.


@kernel
def look_at_landmarks(
    table: Table, landmarks: Rows[Landmark], scratch: ViewScratch, model: Model
) -> None:
    """Note the nearest two of each kind, leaving out those that this model could not use."""
    x, y = viewpoint(table, model)
    index = 0
    for kind in range(len(scratch.landmarks) // LANDMARKS):
        first, second, least, next_least = NOBODY, NOBODY, NEVER, NEVER
        narrowest = model.radius if kind == LandmarkKind.OPENING else 0.0
        narrowest = NEVER if kind == LandmarkKind.LADDER and model.cavalry else narrowest
        while index < len(landmarks) and landmarks[index].kind == kind:
            mark = landmarks[index]
            squared = (mark.x - x) ** 2 + (mark.y - y) ** 2
            squared = squared if mark.half_width >= narrowest else NEVER
            second = first if squared < least else index if squared < next_least else second
            first = index if squared < least else first
            least, next_least = min(squared, least), min(max(squared, least), next_least)
            index += 1
        scratch.landmarks[kind * LANDMARKS] = first
        scratch.landmarks[kind * LANDMARKS + 1] = second


@kernel
def aim_at(x: float, y: float, to_x: float, to_y: float) -> Aim:
    dx, dy = unit(to_x - x, to_y - y)
    return dx, dy, norm(to_x - x, to_y - y)


@kernel
def aim_at_goal(table: Table, model: Model, goal: int) -> Aim:
    x, y = viewpoint(table, model)
    to_x, to_y = goal_point(table.board, goal, x, y)
    return aim_at(x, y, to_x, to_y)


@kernel
def aim_at_landmark(view: TableView, scratch: ViewScratch, model: Model, place: int) -> Aim:
    """By its place among the nearest. Where there is no second of a kind, the first stands in.

    On a face, the two ladders are up and down.
    """
    table, _, landmarks = view
    if model.on_face and place // LANDMARKS == LandmarkKind.LADDER:
        way = 1.0 if place % LANDMARKS == 0 else -1.0
        dx, dy = unit(model.grip.x - model.x, model.grip.y - model.y)
        return way * dx, way * dy, 1.0
    index = scratch.landmarks[
        place - place % LANDMARKS if scratch.landmarks[place] == NOBODY else place
    ]
    if index == NOBODY:
        return 1.0, 0.0, 0.0
    mark, (x, y) = landmarks[index], viewpoint(table, model)
    if mark.kind == LandmarkKind.OPENING:
        return _aim_through(model, x, y, mark)
    if mark.kind == LandmarkKind.LADDER:
        return _aim_at_ladder(model, x, y, mark)
    return _aim_round(model, x, y, mark)


@kernel
def _aim_through(model: Model, x: float, y: float, opening: Landmark) -> Aim:
    """To its far mouth, if the base would pass between its sides; otherwise to its near one."""
    along, aside = along_and_aside(x - opening.x, y - opening.y, opening.dx, opening.dy)
    mouth = opening.half_length + model.radius + MARGIN
    if abs(along) < mouth - 2 * MARGIN and abs(aside) < opening.half_width:
        way = math.copysign(1.0, opening.dy * facing(model.side))  # Within it: to the side's front.
    else:
        at_mouth = abs(aside) * 2 * mouth / (abs(along) + mouth)
        lined_up = at_mouth <= opening.half_width - model.radius + EPSILON
        way = math.copysign(1.0, -along if lined_up else along)
    return aim_at(x, y, opening.x + way * mouth * opening.dx, opening.y + way * mouth * opening.dy)


@kernel
def is_at_foot(model: Model, ladder: Landmark) -> bool:
    return model.z - ladder.low < ladder.high - model.z


@kernel
def _aim_at_ladder(model: Model, x: float, y: float, ladder: Landmark) -> Aim:
    """On to its foot or its top, whichever is nearer the model's own level."""
    way = 1.0 if is_at_foot(model, ladder) else -1.0
    dx, dy = way * ladder.dx, way * ladder.dy
    out, aside = along_and_aside(x - ladder.x, y - ladder.y, dx, dy)
    if out > 0.0 and abs(aside) < ladder.half_width - MARGIN:
        return -dx, -dy, out
    # A base that is not clear of the face would only slide along it.
    clear = out > model.radius + MARGIN / 2
    off = model.radius + (0.0 if clear else MARGIN)
    dx, dy, length = aim_at(x, y, ladder.x + dx * off, ladder.y + dy * off)
    return dx, dy, length + (MARGIN if clear else 0.0)


@kernel
def _aim_round(model: Model, x: float, y: float, corner: Landmark) -> Aim:
    """Just wide of it, and on until the base is past."""
    dx, dy, distance = aim_at(x, y, corner.x, corner.y)
    wide = corner.half_width + model.radius + MARGIN
    sin = min(wide / max(distance, EPSILON), 1.0)
    cos = half_chord(sin, 1.0)
    dx, dy = turned_by(dx, dy, cos, math.copysign(sin, dx * corner.dy - dy * corner.dx))
    return dx, dy, distance * cos + wide
