"""Chooses the waypoints of a route map, and tries its crossings with the engine's own plans."""

import math
from typing import Annotated

from sbg_env._engine.data.board import Face, Goal, Ground, Patch
from sbg_env._engine.data.plan import Blocker, Plan, Verb, Verdict, begin
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.arriving import against_edge
from sbg_env._engine.rules.dice import chances_of_test
from sbg_env._engine.rules.jumping import rides_off
from sbg_env._engine.rules.orders import may_try, plan_swept
from sbg_env._engine.rules.wounds import harm_of_failure
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    face_within,
    nearest_on_face,
    nearest_on_segment,
    norm,
    side_of,
    unit,
)
from sbg_env._engine.space.room import is_low, is_rough, is_tall, level_at, terrain_leaves_room
from sbg_env._engine.space.survey import hinders, survey, survey_from, survey_room
from sbg_env._engine.space.sweep import first_clear, meets, sweep
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows
from sbg_env._navigation.navigator import MAX_WAYPOINTS, Waypoint
from sbg_env._navigation.routes import LIFE, goal_count, is_goal

MARGIN = 0.04  # How far a waypoint keeps a base from the terrain.
GATE_SPACING = 3.0
OPEN_SPACING = 7.0
INTRICATE = 2000  # With more faces than this, one doorway is enough for each small area.
NARROW = 1.0  # A doorway is a gap with less than this to spare.


class Draft(Record):
    """A route map's waypoints while they are placed and linked."""

    count: int
    aimed_count: int
    waypoints: Annotated[Rows[Waypoint], MAX_WAYPOINTS]
    crossing_costs: Annotated[Rows[float], MAX_WAYPOINTS]
    cursors: Annotated[Rows[int], MAX_WAYPOINTS]
    legs: Annotated[Rows[float], MAX_WAYPOINTS]
    legs_from: Annotated[Rows[int], MAX_WAYPOINTS]


@kernel
def place_waypoints(table: Table, model: Model, draft: Draft) -> None:
    """The most needed come first, in case a huge table has more than the draft can hold."""
    draft.count = 0
    for patch in table.patches:
        if patch.kind == Ground.LADDER:
            _place_ladder(table, model, draft, patch)
    _place_doorways(table, model, draft)
    draft.aimed_count = draft.count
    _place_goals(table, model, draft)
    for face in table.faces:
        if not is_low(face, model.height):
            _place_gates(table, model, draft, face)
    _place_in_the_open(table, model, draft)
    for face in table.faces:
        if not is_low(face, model.height) and draft.count < MAX_WAYPOINTS:
            _place_corners(table, model, draft, face.ax, face.ay, face.bx, face.by)
            _place_corners(table, model, draft, face.bx, face.by, face.ax, face.ay)
    for patch in table.patches:
        if hinders(patch, model) and draft.count < MAX_WAYPOINTS:
            _place_round(table, model, draft, patch)


@kernel
def has_room(table: Table, model: Model, x: float, y: float) -> bool:
    survey_room(table, table.scratch.around, model, x, y, 0.0)
    return terrain_leaves_room(table.scratch.around, x, y, False, table.scratch.plan)


@kernel
def stand_at(table: Table, model: Model, x: float, y: float, reach: float) -> None:
    """Move the lone model to a point and survey there."""
    model.x, model.y = x, y
    around = survey(table, model, reach)
    model.z = around.z = level_at(around, x, y)


@kernel
def _find(draft: Draft, x: float, y: float, within: float) -> int:
    for index in range(draft.count):
        waypoint = draft.waypoints[index]
        if (waypoint.x - x) ** 2 + (waypoint.y - y) ** 2 < within * within:
            return index
    return NOBODY


@kernel
def _append(draft: Draft, x: float, y: float, z: float) -> int:
    if draft.count == MAX_WAYPOINTS:
        return NOBODY
    waypoint = draft.waypoints[draft.count]
    waypoint.x, waypoint.y, waypoint.z, waypoint.landing = x, y, z, NOBODY
    waypoint.ladder = waypoint.doorway = False
    draft.count += 1
    return draft.count - 1


@kernel
def _add(table: Table, model: Model, draft: Draft, x: float, y: float, apart: float) -> int:
    """The waypoint at a point, or one within `apart` of it; `NOBODY` if no base fits there."""
    found = _find(draft, x, y, apart)
    if found != NOBODY or draft.count == MAX_WAYPOINTS:
        return found
    beyond = table.scratch.beyond
    survey_room(table, beyond, model, x, y, 0.0)
    if not terrain_leaves_room(beyond, x, y, True, table.scratch.plan):
        return NOBODY
    survey_from(table, beyond, model, x, y, 0.0, 0.0)
    return _append(draft, x, y, level_at(beyond, x, y))


@kernel
def _place_goals(table: Table, model: Model, draft: Draft) -> None:
    board = table.board
    for goal in range(goal_count(board)):
        if board.goal == Goal.HOLD:
            marker = board.markers[goal]
            if _add(table, model, draft, marker.x, marker.y, MARGIN) == NOBODY:
                _place_ring(table, model, draft, marker.x, marker.y, model.radius + 0.5)
                _place_ring(table, model, draft, marker.x, marker.y, board.marker_radius)
        elif is_goal(board, goal):
            count = math.ceil(max(board.width, board.depth) / GATE_SPACING)
            for step in range(count):
                x, y = board.width * (step + 0.5) / count, board.depth * (step + 0.5) / count
                x, y = against_edge(board, board.exits[goal], model.radius + MARGIN, x, y)
                _add(table, model, draft, x, y, MARGIN)


@kernel
def _place_in_the_open(table: Table, model: Model, draft: Draft) -> None:
    """So that no stretch of empty table is wider than a link."""
    width, depth = table.board.width, table.board.depth
    columns, rows = math.ceil(width / OPEN_SPACING), math.ceil(depth / OPEN_SPACING)
    for spot in range(columns * rows):
        x, y = (spot % columns + 0.5) * width / columns, (spot // columns + 0.5) * depth / rows
        _add(table, model, draft, x, y, 2.0)


@kernel
def _place_corners(
    table: Table, model: Model, draft: Draft, x: float, y: float, from_x: float, from_y: float
) -> None:
    """To either side of the end of a segment, just beyond it."""
    dx, dy = unit(x - from_x, y - from_y)
    dx, dy = dx * (model.radius + MARGIN), dy * (model.radius + MARGIN)
    _add(table, model, draft, x + dx - dy, y + dy + dx, model.radius / 2)
    _add(table, model, draft, x + dx + dy, y + dy - dx, model.radius / 2)


@kernel
def _place_round(table: Table, model: Model, draft: Draft, patch: Patch) -> None:
    if patch.corners == 0:
        radius = (patch.radius + model.radius + MARGIN) / math.cos(math.pi / 8)
        _place_ring(table, model, draft, patch.x, patch.y, radius)
    for corner in range(patch.corners):
        ax, ay, bx, by = side_of(patch, corner)
        _place_corners(table, model, draft, ax, ay, bx, by)
        _place_corners(table, model, draft, bx, by, ax, ay)


@kernel
def _place_ring(
    table: Table, model: Model, draft: Draft, x: float, y: float, radius: float
) -> None:
    for step in range(8):
        dx, dy = math.cos(step * math.pi / 4), math.sin(step * math.pi / 4)
        _add(table, model, draft, x + dx * radius, y + dy * radius, model.radius / 2)


@kernel
def _place_doorways(table: Table, model: Model, draft: Draft) -> None:
    for face in table.faces:
        if not is_low(face, model.height):
            _place_doorways_at(table, model, draft, face.ax, face.ay)
    for patch in table.patches:
        if hinders(patch, model) and not is_rough(patch):
            for corner in range(patch.corners):
                _place_doorways_at(table, model, draft, patch.xs[corner], patch.ys[corner])


@kernel
def _place_doorways_at(table: Table, model: Model, draft: Draft, x: float, y: float) -> None:
    around = table.scratch.around
    if draft.count > MAX_WAYPOINTS // 4:
        return
    if len(table.faces) > INTRICATE and _find(draft, x, y, 2 * model.radius) != NOBODY:
        return
    survey_room(table, around, model, x, y, model.radius + NARROW)
    for face in around.faces[: around.face_count]:
        if not is_low(face, model.height):
            far_x, far_y = nearest_on_face(face, x, y)
            _place_doorway(table, model, draft, x, y, far_x, far_y)
    for patch in around.areas[: around.area_count]:
        for corner in range(0 if is_rough(patch) else patch.corners):
            ax, ay, bx, by = side_of(patch, corner)
            far_x, far_y = nearest_on_segment(ax, ay, bx, by, x, y)
            _place_doorway(table, model, draft, x, y, far_x, far_y)


@kernel
def _place_doorway(
    table: Table, model: Model, draft: Draft, x: float, y: float, far_x: float, far_y: float
) -> None:
    """A waypoint at each mouth of the gap between two jambs."""
    width = norm(far_x - x, far_y - y)
    if not -EPSILON <= width - 2 * model.radius < NARROW or draft.count > MAX_WAYPOINTS // 4:
        return
    middle_x, middle_y, depth = (x + far_x) / 2, (y + far_y) / 2, model.radius + 0.5
    dx, dy = (y - far_y) / width, (far_x - x) / width
    start_x, start_y = middle_x - dx * depth, middle_y - dy * depth
    if not terrain_leaves_room(table.scratch.around, middle_x, middle_y, True, table.scratch.plan):
        return
    known = _find(draft, start_x, start_y, 0.6)
    if known != NOBODY and draft.waypoints[known].doorway:
        return
    beyond = table.scratch.beyond
    survey_from(table, beyond, model, start_x, start_y, 0.0, 2 * depth)
    if not terrain_leaves_room(beyond, start_x, start_y, True, table.scratch.plan):
        return
    beyond.z = level_at(beyond, start_x, start_y)
    sweep(beyond, dx, dy)
    if beyond.halt < 2 * depth or first_clear(beyond, depth) > depth or meets(beyond, Blocker.DROP):
        return
    first = _append(draft, start_x, start_y, beyond.z)
    end_x, end_y = middle_x + dx * depth, middle_y + dy * depth
    second = _append(draft, end_x, end_y, level_at(beyond, end_x, end_y))
    for here, there in ((first, second), (second, first)):
        mouth = draft.waypoints[here]
        mouth.doorway = True
        mouth.verb = Verb.MOVE
        mouth.landing = there
        draft.crossing_costs[here] = NEVER


@kernel
def _place_ladder(table: Table, model: Model, draft: Draft, ladder: Patch) -> None:
    for face in table.faces:
        on_it = abs(face.high - ladder.level) <= EPSILON and face_within(
            face, ladder.x, ladder.y, MARGIN
        )
        if on_it and not is_low(face, model.height):
            # Near a corner, a base fits only a little to one side of the ladder.
            for shift in (0.0, 0.45 / face.length, -0.45 / face.length):
                x = ladder.x + shift * (face.bx - face.ax)
                y = ladder.y + shift * (face.by - face.ay)
                up = _place_gate(table, model, draft, face, x, y, 1.0, Verb.CLIMB)
                if _place_gate(table, model, draft, face, x, y, -1.0, Verb.CLIMB) or up:
                    return


@kernel
def _place_gates(table: Table, model: Model, draft: Draft, face: Face) -> None:
    """Places to cross a face, in each direction and by each means."""
    count = math.ceil(face.length / GATE_SPACING) if draft.count < MAX_WAYPOINTS - 1 else 0
    for step in range(count):
        share = (step + 0.5) / count
        x, y = face.ax + share * (face.bx - face.ax), face.ay + share * (face.by - face.ay)
        if face.length < 2 * model.radius and _find(draft, x, y, GATE_SPACING / 2) != NOBODY:
            continue  # A wall's end, or one of the many sides of a curve.
        if not is_tall(face, model.height):
            _place_gate(table, model, draft, face, x, y, 1.0, Verb.JUMP)
            _place_gate(table, model, draft, face, x, y, -1.0, Verb.MOVE)
        elif face.climbable:
            _place_gate(table, model, draft, face, x, y, 1.0, Verb.CLIMB)
            _place_gate(table, model, draft, face, x, y, -1.0, Verb.CLIMB)
        _place_gate(table, model, draft, face, x, y, -1.0, Verb.LEAP)


@kernel
def _place_gate(
    table: Table, model: Model, draft: Draft, face: Face, x: float, y: float, up: float, verb: Verb
) -> bool:
    """Try one way across a face at a point on it; `up` is 1 from below and -1 from above."""
    dx, dy = up * (face.ay - face.by) / face.length, up * (face.bx - face.ax) / face.length
    x, y = x - dx * (model.radius + MARGIN), y - dy * (model.radius + MARGIN)
    around, plan = table.scratch.around, table.scratch.plan
    if (model.shuns_tests and verb != Verb.MOVE) or rides_off(model, verb):
        return False
    if draft.count >= MAX_WAYPOINTS - 1 or not has_room(table, model, x, y):
        return False
    stand_at(table, model, x, y, model.move)
    model.move_left = NEVER if verb == Verb.CLIMB else model.move  # A climb may take many turns.
    sweep(around, dx, dy)
    begin(plan, model.index, verb)
    if may_try(around, model, verb) != Verdict.LEGAL:
        return False
    if plan_swept(table, around, model, 2 * (model.radius + MARGIN), plan) != Verdict.LEGAL:
        return False
    cost, ladder = _expected_cost(model, plan), verb == Verb.CLIMB and not plan.tested

    gate = _find(draft, x, y, 2 * MARGIN)
    if gate == NOBODY or draft.waypoints[gate].landing != NOBODY:
        gate = _append(draft, x, y, model.z)
    landing = _find(draft, plan.end.x, plan.end.y, 2 * MARGIN)
    if landing == NOBODY:
        landing = _append(draft, plan.end.x, plan.end.y, plan.end.z)
    waypoint = draft.waypoints[gate]
    waypoint.verb = verb
    waypoint.landing = landing
    waypoint.ladder = ladder
    draft.crossing_costs[gate] = cost
    return True


@kernel
def _expected_cost(model: Model, plan: Plan) -> float:
    """A test that is only passed wastes half a turn on average; one that is failed, all of it."""
    if not plan.tested:
        return plan.end.cost
    fails, flawless = chances_of_test(model, plan.command.verb)
    tests, failure = 1.0, model.move
    if plan.command.verb != Verb.JUMP:
        climbs = plan.command.verb == Verb.CLIMB
        tests = max(plan.end.cost / model.move, 1.0) if climbs else 1.0
        drop = max(plan.fall, (plan.grip.top - plan.grip.foot) * (1 - 1 / tests) if climbs else 0.0)
        way_back = 0.0 if climbs else 2 * drop
        failure += (
            model.move / 2 + harm_of_failure(model, plan.command.verb, drop) * LIFE + way_back
        )
    return plan.end.cost + (1 - flawless) * model.move / 2 + tests * fails / (1 - fails) * failure
