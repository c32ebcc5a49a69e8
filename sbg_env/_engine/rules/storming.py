"""L9 and L10: fights across a barrier or in a doorway, one attacker at a time."""

from sbg_env._engine.data.board import Edition, Ground, Patch
from sbg_env._engine.data.log import EventKind, Result, note_pair
from sbg_env._engine.data.plan import set_place
from sbg_env._engine.data.state import NOBODY, Model, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.backing import back_away
from sbg_env._engine.rules.barriers import must_be_climbed
from sbg_env._engine.rules.walking import go_to, set_off
from sbg_env._engine.rules.wounds import fall_to
from sbg_env._engine.space.geometry import EPSILON, along_and_aside, half_chord, norm, unit
from sbg_env._engine.space.room import GAP, bases_leave_room, terrain_leaves_room
from sbg_env._engine.space.sight import face_between
from sbg_env._engine.space.survey import survey_from
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows


@rare
def settle_barrier(table: Table, fighters: Rows[int]) -> None:
    """Mark all of a fight's attackers as across a barrier, or none of them."""
    pairings, defender = table.scratch.pairings, NOBODY
    for index in fighters:
        model, friends, barred = table.models[index], 0, False
        for other in fighters:
            friends += table.models[other].side == model.side
            barred |= pairings[other].across_barrier and table.models[other].target == index
        if friends == 1 and (barred or _holds_doorway(table, model, fighters)):
            defender = index
    for index in fighters:
        pairings[index].across_barrier = defender != NOBODY and index != defender


@kernel
def _holds_doorway(table: Table, model: Model, fighters: Rows[int]) -> bool:
    index = len(table.patches) - 1  # Doorways come last.
    while index >= 0 and table.patches[index].kind == Ground.DOORWAY:
        if _fills(table, table.patches[index], model, fighters):
            return not (model.prone or model.charged or model.on_face)
        index -= 1
    return False


@kernel
def _fills(table: Table, doorway: Patch, model: Model, fighters: Rows[int]) -> bool:
    """L10 and S4."""
    x, y = doorway.xs[0], doorway.ys[0]
    width, (dx, dy) = (
        norm(doorway.xs[1] - x, doorway.ys[1] - y),
        unit(doorway.xs[1] - x, doorway.ys[1] - y),
    )
    along, aside = along_and_aside(model.x - x, model.y - y, dx, dy)
    if norm(max(-along, along - width, 0.0), aside) >= model.radius - EPSILON:
        return False
    if table.board.edition == Edition.OF_2024 and width >= 4 * model.radius - EPSILON:
        return False
    uncovered = max(along, width - along) - half_chord(aside, model.radius)
    left = right = False
    for index in fighters:
        foe = table.models[index]
        if foe.side != model.side:
            _, aside = along_and_aside(foe.x - x, foe.y - y, dx, dy)
            left, right = left | (aside > -EPSILON), right | (aside < EPSILON)
            if 2 * foe.radius <= uncovered + EPSILON:
                return False
    return not (left and right)


@rare
def finish_assault(
    table: Table, attacker: Model, defender: Model, pair: Rows[int], has_lost: bool
) -> None:
    """What follows the strikes."""
    if not on_table(attacker):
        return
    if not on_table(defender):
        _take_place(table, attacker, defender)
        return
    index = face_between(table, attacker, attacker.x, attacker.y, defender) if has_lost else NOBODY
    if index != NOBODY and must_be_climbed(table, table.faces[index], attacker, defender):
        foot, face = table.scratch.plan.end, table.faces[index]
        level = attacker.grip.foot if attacker.on_face else attacker.z
        set_place(foot, attacker.x, attacker.y, level, 0.0)
        fall_to(table, attacker, foot, face.high - face.low)
    else:
        back_away(table, attacker, pair, has_lost)


@kernel
def _take_place(table: Table, attacker: Model, defender: Model) -> None:
    x, y, beyond, plan = defender.x, defender.y, table.scratch.beyond, table.scratch.plan
    survey_from(table, beyond, attacker, x, y, defender.z, 0.0)
    if bases_leave_room(beyond, x, y, GAP, plan) and terrain_leaves_room(beyond, x, y, False, plan):
        set_off(table, attacker)
        set_place(plan.end, x, y, defender.z, 0.0)
        go_to(table, attacker, plan.end)
        note_pair(table.scratch.log, EventKind.STORM, attacker, defender.index, Result.NONE)
