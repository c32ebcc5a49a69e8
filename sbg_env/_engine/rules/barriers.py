"""K3, L9 and S4: defending a wall or a ledge, and charging a model that does."""

from sbg_env._engine.data.board import Edition, Face
from sbg_env._engine.data.plan import Blocker, Plan, Verdict, set_place
from sbg_env._engine.data.state import NOBODY, Model, has_charged
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.approach import plan_run
from sbg_env._engine.rules.holds import Hold, climbing_rate, hold_of
from sbg_env._engine.space.geometry import (
    EPSILON,
    NEVER,
    along_and_aside,
    face_within,
    half_chord,
    meets_point,
    nearest_on_face,
    norm,
    rises,
    unit,
)
from sbg_env._engine.space.room import TOUCH, is_low, is_step, is_tall, is_wall
from sbg_env._engine.space.sight import face_between, gap_between, in_contact, saw
from sbg_env._engine.space.strips import runs_near, take_run
from sbg_env._engine.space.sweep import sweep
from sbg_env._jit.decorators import kernel

BARRIER_REACH = 1.0


@kernel
def defended_face(table: Table, model: Model, x: float, y: float, defender: Model) -> int:
    """The face that `defender` holds against a model standing at (x, y), or `NOBODY`."""
    if not _may_defend(table, defender):
        return NOBODY
    index = face_between(table, model, x, y, defender)
    if index == NOBODY:
        return NOBODY
    face = table.faces[index]
    on_ledge = is_ledge(face, defender)
    classic = table.board.edition == Edition.CLASSIC
    too_tall = classic and is_tall(face, model.height)
    behind_wall = is_wall(face, defender.z, defender.height) and not too_tall
    if not rises(face, defender.x - x, defender.y - y) or not (on_ledge or behind_wall):
        return NOBODY
    # The side of a wall that the defender stands at is another face with the same top.
    reach = defender.radius + (BARRIER_REACH if classic or on_ledge else TOUCH) + EPSILON
    runs, _ = runs_near(table.board, defender.x, defender.y, defender.x, defender.y, reach)
    while runs:
        first, stop, runs = take_run(runs, len(table.faces))
        for side in table.faces[first:stop]:
            same_wall = abs(side.high - face.high) <= EPSILON and not is_low(side, model.height)
            in_front = same_wall and _parts(side, x, y, defender)
            if in_front and face_within(side, defender.x, defender.y, reach):
                return index
    return NOBODY


@kernel
def is_ledge(face: Face, defender: Model) -> bool:
    """Whether the defender stands on top of the face, and not behind it."""
    return is_step(abs(face.high - defender.z), defender.height)


@kernel
def must_be_climbed(table: Table, face: Face, model: Model, defender: Model) -> bool:
    """Whether a defended face is a tall ledge. By L9, a tall wall is fought over like any other."""
    is_climb = table.board.edition == Edition.CLASSIC or is_ledge(face, defender)
    return is_climb and is_tall(face, model.height)


@kernel
def note_defence(table: Table, model: Model) -> None:
    """L9: an engaged model keeps its zone for as long as it defends its barrier."""
    in_2018 = table.board.edition == Edition.OF_2018
    model.keeps_zone = in_2018 and model.engaged and _may_defend(table, model)


@kernel
def _parts(face: Face, x: float, y: float, defender: Model) -> bool:
    """Whether a point and the defender lie on opposite sides of the face's line."""
    return rises(face, x - face.ax, y - face.ay) != rises(
        face, defender.x - face.ax, defender.y - face.ay
    )


@kernel
def _may_defend(table: Table, model: Model) -> bool:
    """Standing, and engaged with nobody except attackers across the barrier."""
    if model.prone or model.on_face or model.target != NOBODY:
        return False
    if model.engaged:
        for other in table.models:
            if has_charged(other, model) and in_contact(table, other, model):
                return False
    return True


@kernel
def plan_assault(
    table: Table, around: Surroundings, model: Model, enemy: Model, plan: Plan
) -> bool:
    """Plan a charge up to the face that the enemy defends, if there is a legal one."""
    index = defended_face(table, model, model.x, model.y, enemy)
    if index == NOBODY:
        return False
    face = table.faces[index]
    if table.board.edition == Edition.OF_2024 and (enemy.engaged or model.on_face):
        return False
    if model.on_face:
        set_place(plan.end, model.x, model.y, model.z, 0.0)
        plan.end.on_face = True
        in_reach = gap_between(model, enemy) <= BARRIER_REACH + EPSILON
        return in_reach and _could_climb(model, face, model.grip.ladder, plan)
    if not is_tall(face, model.height) and not saw(table, model, enemy):
        return False
    # Straight at the enemy, or else to the spot across the face from it.
    x, y = nearest_on_face(face, enemy.x, enemy.y)
    out = model.radius / face.length
    x, y = x + (face.by - face.ay) * out, y - (face.bx - face.ax) * out
    return _walk_up(table, around, model, enemy, enemy.x, enemy.y, plan) or _walk_up(
        table, around, model, enemy, x, y, plan
    )


@kernel
def _walk_up(
    table: Table, around: Surroundings, model: Model, enemy: Model, x: float, y: float, plan: Plan
) -> bool:
    dx, dy = unit(x - model.x, y - model.y)
    sweep(around, dx, dy)
    distance, hold = NEVER, Hold.NONE
    for span in around.spans[: around.span_count]:
        if (
            span.blocker == Blocker.WALL or span.blocker == Blocker.CLIFF
        ) and span.enter < distance:
            distance, hold = span.enter, hold_of(around, span)
    if distance == NEVER:
        distance = norm(x - model.x, y - model.y)  # It slides along a face that it touches.
        if not _touches_steep_face(around):
            return False
    # The defender's base may overhang a face that is low for it, and then comes first.
    along, aside = along_and_aside(enemy.x - model.x, enemy.y - model.y, dx, dy)
    if meets_point(along, aside, model.radius + enemy.radius):
        distance = min(distance, max(along - half_chord(aside, model.radius + enemy.radius), 0.0))
    end = plan.end
    if plan_run(around, model, enemy.index, NOBODY, distance, end, plan) != Verdict.LEGAL:
        return False
    gap = norm(enemy.x - end.x, enemy.y - end.y) - model.radius - enemy.radius
    index = defended_face(table, model, end.x, end.y, enemy)
    if gap > BARRIER_REACH + EPSILON or index == NOBODY:
        return False
    face = table.faces[index]
    if not must_be_climbed(table, face, model, enemy):
        return True
    may_climb = hold != Hold.NONE and table.board.edition != Edition.OF_2024
    return may_climb and _could_climb(model, face, hold == Hold.LADDER, plan)


@kernel
def _touches_steep_face(around: Surroundings) -> bool:
    for face in around.faces[: around.face_count]:
        reach = around.radius + EPSILON
        if not is_low(face, around.height) and face_within(face, around.x, around.y, reach):
            return True
    return False


@kernel
def _could_climb(model: Model, face: Face, ladder: bool, plan: Plan) -> bool:
    cost = plan.end.cost + (face.high - plan.end.z) * climbing_rate(ladder)
    return not model.cavalry and cost <= model.move_left + EPSILON
