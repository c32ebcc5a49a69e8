"""P: flights, and flying charges."""

import math

from sbg_env._engine.data.board import Edge, Ground
from sbg_env._engine.data.log import EventKind, Result
from sbg_env._engine.data.plan import (
    Blocker,
    Plan,
    Verdict,
    blame,
    give_reason,
    reason_of,
    set_place,
)
from sbg_env._engine.data.state import NOBODY, Model, full_move
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.approach import can_touch_both, check_contact, may_charge, touching_both
from sbg_env._engine.rules.calls import FAST_MARCH, call_radius, check_call, is_follower
from sbg_env._engine.rules.walking import resolve_leg
from sbg_env._engine.space.angles import (
    FINE_STEP,
    begin_angles,
    cut_by_circle,
    cut_by_terrain,
    direction_at,
    nearest_open,
    set_ring,
)
from sbg_env._engine.space.geometry import EPSILON, norm, unit
from sbg_env._engine.space.room import GAP, closer_than, level_at, terrain_leaves_room
from sbg_env._engine.space.sight import gap_between, saw
from sbg_env._engine.space.survey import overlaps, survey_from
from sbg_env._engine.space.zones import has_zone, outside_zones
from sbg_env._jit.decorators import kernel, rare

FLIGHT = 12.0

_Swoop = tuple[Table, Model, Plan]


@kernel
def flight_range(model: Model) -> float:
    """P1 and N6; 0 for a model that cannot fly, or has walked."""
    arrival = 2 * model.radius * model.entered
    walked = model.spent > full_move(model) / 2 * model.stood + arrival + EPSILON
    if not model.fly or walked or model.crossed:
        return 0.0
    return max((FLIGHT + FAST_MARCH * (model.march > 0)) / (1 + model.stood) - arrival, 0.0)


@kernel
def charge_range(model: Model) -> float:
    return max(model.move_left, flight_range(model)) if model.fly else model.move_left


@rare
def may_take_off(table: Table, model: Model) -> Verdict:
    """P1."""
    if not model.fly:
        return Verdict.CANNOT_FLY
    if model.prone or model.on_face:
        return Verdict.PRONE if model.prone else Verdict.ON_FACE
    for kind in (Ground.WOOD, Ground.DEEP_WATER):
        if overlaps(table, kind, model, model.x, model.y):
            return Verdict.GROUNDED
    return Verdict.LEGAL if flight_range(model) > 0.0 else Verdict.WALKED


@rare
def plan_flight(table: Table, model: Model, x: float, y: float, plan: Plan) -> Verdict:
    """P2."""
    verdict, board, radius = may_take_off(table, model), table.board, model.radius
    if verdict != Verdict.LEGAL:
        return verdict
    plan.flies, length = True, norm(x - model.x, y - model.y)
    if length <= EPSILON:
        return Verdict.NOWHERE
    if length > flight_range(model) + EPSILON:
        return _out_of_range(plan, length)
    on_x, on_y = (
        min(max(x, radius), board.width - radius),
        min(max(y, radius), board.depth - radius),
    )
    survey_from(table, table.scratch.beyond, model, on_x, on_y, model.z, 0.0)
    if not _is_beyond(board.exits[model.side], x - on_x, y - on_y):
        return _plan_landing(table, model, x, y, True, plan)
    set_place(plan.end, on_x, on_y, level_at(table.scratch.beyond, on_x, on_y), model.move_left)
    plan.end.escapes = True
    return Verdict.LEGAL


@kernel
def _out_of_range(plan: Plan, length: float) -> Verdict:
    plan.needed = length
    return Verdict.OUT_OF_RANGE


@kernel
def _is_beyond(edge: Edge, east: float, north: float) -> bool:
    """J2: a base that is so far off the board is over this edge, and over no other."""
    across = edge == Edge.EAST or edge == Edge.WEST
    over, aside = (east, north) if across else (north, east)
    over = over if edge == Edge.EAST or edge == Edge.NORTH else -over
    return edge != Edge.NONE and over > EPSILON and abs(aside) <= EPSILON


@rare
def _plan_landing(
    table: Table, model: Model, x: float, y: float, zones: bool, plan: Plan
) -> Verdict:
    """`scratch.beyond` must hold a survey that takes the place in."""
    beyond, command = table.scratch.beyond, plan.command
    for other in beyond.neighbours[: beyond.neighbour_count]:
        targeted = other.index == command.target or other.index == command.second_target
        if closer_than(beyond, other, x, y, other.touch + GAP * (other.enemy and not targeted)):
            blame(plan, Blocker.ENEMY if other.enemy else Blocker.FRIEND, other.index, 0.0)
            return Verdict.NO_ROOM
    if not terrain_leaves_room(beyond, x, y, True, plan):
        return Verdict.NO_ROOM
    set_place(plan.end, x, y, level_at(beyond, x, y), model.move_left)
    if zones and not outside_zones(beyond, x, y, plan.end.z, plan):
        return Verdict.NO_ROOM
    return Verdict.IN_WOOD if overlaps(table, Ground.WOOD, model, x, y) else Verdict.LEGAL


@rare
def plan_flying_charge(table: Table, model: Model, plan: Plan) -> Verdict:
    """P3, for a model that may take off."""
    command, enemy = plan.command, table.models[plan.command.target]
    for index in (command.target, command.second_target):
        verdict = Verdict.LEGAL if index == NOBODY else _may_swoop(table, model, index, plan)
        if verdict != Verdict.LEGAL:
            return verdict
    touch = model.radius + enemy.radius
    survey_from(table, table.scratch.beyond, model, enemy.x, enemy.y, enemy.z, touch)
    if command.second_target != NOBODY:
        return _plan_between(table, model, enemy, table.models[command.second_target], plan)
    aimed = command.has_point and norm(command.x - enemy.x, command.y - enemy.y) > EPSILON
    x, y = (command.x, command.y) if aimed else (model.x, model.y)
    dx, dy = unit(x - enemy.x, y - enemy.y)
    verdict = _plan_contact(table, model, enemy.x + dx * touch, enemy.y + dy * touch, plan)
    if verdict == Verdict.LEGAL or command.has_point:
        return verdict
    reason = reason_of(plan)
    _cut_round(table, model, enemy, dx, dy)
    if nearest_open(table.scratch.angles, 1.0, _lands_at, (table, model, plan)):
        return Verdict.LEGAL
    give_reason(plan, reason)
    return verdict


@kernel
def _may_swoop(table: Table, model: Model, index: int, plan: Plan) -> Verdict:
    enemy = table.models[index]
    verdict = may_charge(model, enemy, plan)
    if verdict != Verdict.LEGAL:
        return verdict
    if gap_between(model, enemy) > flight_range(model) + EPSILON:
        return _out_of_range(plan, gap_between(model, enemy))
    return Verdict.LEGAL if saw(table, model, enemy) else Verdict.UNSEEN


@kernel
def _plan_between(table: Table, model: Model, enemy: Model, second: Model, plan: Plan) -> Verdict:
    verdict = Verdict.TOO_FAR_APART
    if can_touch_both(model, enemy, second):
        for way in (1.0, -1.0, 1.0):  # The nearer again, for its reason.
            x, y = touching_both(model, enemy, second, way)
            verdict = _plan_contact(table, model, x, y, plan)
            if verdict == Verdict.LEGAL:
                break
    return verdict


@rare
def _plan_contact(table: Table, model: Model, x: float, y: float, plan: Plan) -> Verdict:
    targets, zones = (plan.command.target, plan.command.second_target), True
    if norm(x - model.x, y - model.y) > flight_range(model) + EPSILON:
        return _out_of_range(plan, norm(x - model.x, y - model.y))
    for index in targets:
        zones &= index == NOBODY or not has_zone(table.models[index])
    verdict = _plan_landing(table, model, x, y, zones, plan)
    for index in targets:
        if verdict == Verdict.LEGAL and index != NOBODY:
            verdict = check_contact(table, model, plan.end, table.models[index], plan)
    return check_call(table, model, verdict, plan)


@kernel
def _cut_round(table: Table, model: Model, enemy: Model, dx: float, dy: float) -> None:
    angles, beyond = table.scratch.angles, table.scratch.beyond
    begin_angles(angles, enemy.x, enemy.y, dx, dy, math.pi)
    set_ring(angles, enemy.x, enemy.y, model.radius + enemy.radius)
    cut_by_terrain(angles, beyond)
    cut_by_circle(angles, model.x, model.y, flight_range(model))
    for other in beyond.neighbours[: beyond.neighbour_count]:
        for radius in (other.touch + GAP * other.enemy, other.zone):
            cut_by_circle(angles, enemy.x + other.dx, enemy.y + other.dy, radius)
    if is_follower(table, model):
        hero = table.models[table.state.caller]
        cut_by_circle(angles, hero.x, hero.y, call_radius(model, hero))
    if beyond.screened or model.woodland_creature:  # Its survey leaves the woods out.
        angles.step = FINE_STEP


@rare
def _lands_at(swoop: _Swoop, angle: float) -> bool:
    table, model, plan = swoop
    ring, (dx, dy) = table.scratch.angles, direction_at(table.scratch.angles, angle)
    x, y = ring.x + dx * ring.ring_radius, ring.y + dy * ring.ring_radius
    return _plan_contact(table, model, x, y, plan) == Verdict.LEGAL


@rare
def resolve_flight(table: Table, model: Model, plan: Plan) -> None:
    model.flew = True
    resolve_leg(table, model, plan.end, EventKind.FLY, Result.NONE)
