"""The `planes` observation: the whole table from above, with the side's own edge at the bottom."""

import math
from enum import IntEnum

from sbg_env._encoding.v1.actions import stride
from sbg_env._engine.data.board import Edge, Ground, Patch
from sbg_env._engine.data.state import EVIL, GOOD, Model, facing, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.arriving import against_edge
from sbg_env._engine.rules.orders import MAX_ORDERS
from sbg_env._engine.space.geometry import EPSILON, NEVER, half_chord, side_of
from sbg_env._engine.space.room import GAP, is_rough
from sbg_env._engine.space.survey import hinders
from sbg_env._engine.space.zones import ZONE, has_zone
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._navigation.routes import viewpoint

PIXELS = 48  # Along the table's longer side.
FULL, HALF, FAINT = 255, 128, 64
PER_HEIGHT = 48  # A level that is one model's height above the active model is this much brighter.
BANDS = ("turn", "move_left", "lead", "priority", "orders", "move")

Frame = tuple[float, float, float]  # The table's middle, and the pixels to an inch (less for Evil).


class Plane(IntEnum):
    """The channels, in order."""

    LEVEL = 0
    ROUGH = 1
    BARRED = 2
    HOLDS = 3
    GOALS = 4
    ACTIVE = 5
    FRIENDS = 6
    ENEMIES = 7
    GAME = 8


@kernel
def draw_planes(table: Table, model: Model, pixels: Rows[int]) -> None:
    """`pixels` has the planes end to end, and each plane its rows."""
    board = table.board
    scale = facing(model.side) * PIXELS / max(board.width, board.depth)
    frame = board.width / 2, board.depth / 2, scale
    pixels[:] = 0
    _draw_terrain(table, model, frame, pixels)
    _draw_goals(table, model, frame, pixels)
    _draw_models(table, model, frame, pixels)
    state, side = table.state, model.side
    lead = (state.score[side] - state.score[1 - side]) / 16 + 0.5
    shares = state.turn / board.turns, model.move_left / stride(model), lead
    others = 1.0 if state.priority == side else 0.0, model.orders / MAX_ORDERS, model.move / 12
    start, size = Plane.GAME * PIXELS**2, PIXELS**2 // len(BANDS)
    for share in shares + others:
        pixels[start : start + size] = int(FULL * min(max(share, 0.0), 1.0))
        start += size


@kernel
def _draw_terrain(table: Table, model: Model, frame: Frame, pixels: Rows[int]) -> None:
    """A2: the tallest obstacle shows, and failing that the deepest pit."""
    ground, barred = _shade(model, 0.0), Plane.BARRED * PIXELS**2
    level = pixels[: PIXELS**2]
    for patch in table.patches:
        if patch.kind == Ground.PIT:  # For now as a depth, so that the brighter wins.
            _draw_patch(
                pixels, Plane.LEVEL, frame, patch, max(ground - _shade(model, patch.level), 0)
            )
    for index in range(len(level)):
        level[index] = ground - level[index]
    pixels[barred : barred + PIXELS**2] = FULL
    across, up = int(frame[0] * abs(frame[2]) + 0.5), int(frame[1] * abs(frame[2]) + 0.5)
    for row in range(PIXELS // 2 - up, PIXELS // 2 + up):
        middle = barred + row * PIXELS + PIXELS // 2
        pixels[middle - across : middle + across] = 0
    for patch in table.patches:
        if patch.kind == Ground.OBSTACLE:
            _draw_patch(pixels, Plane.LEVEL, frame, patch, _shade(model, patch.level))
        elif patch.kind == Ground.IMPASSABLE or patch.kind == Ground.DEEP_WATER:
            _draw_patch(
                pixels,
                Plane.BARRED,
                frame,
                patch,
                FULL if patch.kind == Ground.IMPASSABLE else HALF,
            )
        elif is_rough(patch) and hinders(patch, model):
            _draw_patch(pixels, Plane.ROUGH, frame, patch, FULL)
        if patch.kind == Ground.LADDER or patch.climbable:
            _draw_patch(pixels, Plane.HOLDS, frame, patch, FAINT if patch.climbable else FULL)


@kernel
def _shade(model: Model, level: float) -> int:
    return int(min(max(HALF + PER_HEIGHT * (level - model.z) / model.height, 0.0), FULL))


@kernel
def _draw_goals(table: Table, model: Model, frame: Frame, pixels: Rows[int]) -> None:
    board = table.board
    for marker in board.markers[: board.marker_count]:
        _draw_disc(pixels, Plane.GOALS, frame, marker.x, marker.y, board.marker_radius, FULL)
    for side in (GOOD, EVIL):
        edge = board.exits[side]
        for step in range(PIXELS if edge != Edge.NONE else 0):
            share, inset = (step + 0.5) / PIXELS, 0.5 / abs(frame[2])
            x, y = against_edge(board, edge, inset, share * board.width, share * board.depth)
            _draw_disc(pixels, Plane.GOALS, frame, x, y, 0.0, FULL if side == model.side else HALF)


@kernel
def _draw_models(table: Table, model: Model, frame: Frame, pixels: Rows[int]) -> None:
    x, y = viewpoint(table, model)
    _draw_disc(pixels, Plane.ACTIVE, frame, x, y, model.move_left, FAINT)
    _draw_disc(pixels, Plane.ACTIVE, frame, x, y, model.radius, HALF if model.prone else FULL)
    for other in table.models:
        if on_table(other) and other.index != model.index:
            plane = Plane.FRIENDS if other.side == model.side else Plane.ENEMIES
            if other.side != model.side and has_zone(other):
                _draw_disc(pixels, plane, frame, other.x, other.y, other.radius + ZONE, FAINT)
            shade = (
                HALF if other.engaged or other.prone else FULL if may_move(other) else HALF + FAINT
            )
            _draw_disc(pixels, plane, frame, other.x, other.y, other.radius, shade)


@kernel
def _to_pixels(frame: Frame, x: float, y: float) -> tuple[float, float]:
    return PIXELS / 2 + (x - frame[0]) * frame[2], PIXELS / 2 - (y - frame[1]) * frame[2]


@kernel
def _within(place: float) -> int:
    return int(min(max(place, 0.0), PIXELS))


@kernel
def _draw_run(
    pixels: Rows[int], plane: int, row: int, left: float, right: float, shade: int
) -> None:
    """Each pixel that the run touches. Where two shades meet, the brighter stays."""
    start = (plane * PIXELS + row) * PIXELS
    for index in range(start + _within(left), start + _within(right + 1 - EPSILON)):
        pixels[index] = max(pixels[index], shade)


@kernel
def _draw_disc(
    pixels: Rows[int], plane: int, frame: Frame, x: float, y: float, radius: float, shade: int
) -> None:
    column, line = _to_pixels(frame, x, y)
    reach = max(radius * abs(frame[2]), GAP)
    for row in range(_within(line - reach), _within(line + reach + 1 - EPSILON)):
        half = max(half_chord(max(row - line, line - row - 1, 0.0), reach), GAP)
        _draw_run(pixels, plane, row, column - half, column + half, shade)


@kernel
def _draw_patch(pixels: Rows[int], plane: int, frame: Frame, patch: Patch, shade: int) -> None:
    if patch.corners == 0:
        _draw_disc(pixels, plane, frame, patch.x, patch.y, patch.radius, shade)
        return
    top, bottom = NEVER, -NEVER
    for corner in range(patch.corners):
        line = _to_pixels(frame, patch.xs[corner], patch.ys[corner])[1]
        top, bottom = min(top, line), max(bottom, line)
    for row in range(_within(top), _within(bottom + 1 - EPSILON)):
        left, right = NEVER, -NEVER
        for corner in range(patch.corners):
            ax, ay, bx, by = side_of(patch, corner)
            (ax, ay), (bx, by) = _to_pixels(frame, ax, ay), _to_pixels(frame, bx, by)
            if min(ay, by) <= row + 1 and max(ay, by) >= row:
                per_row = 1 / math.copysign(max(abs(by - ay), EPSILON), by - ay)
                for line in (row, row + 1):
                    x = ax + (bx - ax) * min(max((line - ay) * per_row, 0.0), 1.0)
                    left, right = min(left, x), max(right, x)
        _draw_run(pixels, plane, row, left, right, shade)
