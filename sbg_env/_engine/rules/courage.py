"""O: Courage, against Terror and when a side is Broken."""

from sbg_env._engine.data.log import EventKind, Result, note, note_pair, note_side, result_of
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Model, Status, full_move, on_table, remove
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.might import spend_might, spend_will
from sbg_env._engine.rules.victory import has_lost_half
from sbg_env._engine.rules.walking import set_off
from sbg_env._engine.space.room import bases_leave_room, level_at, terrain_leaves_room
from sbg_env._engine.space.sight import is_within, sees
from sbg_env._engine.space.survey import survey_from
from sbg_env._jit.decorators import kernel, rare

COURAGE_ROLL = 10
STAND_FAST_RANGE = 6.0


@rare
def _passes(table: Table, model: Model) -> bool:
    """O1 and N1."""
    if table.scratch.log.supposing:
        return True
    short = max(COURAGE_ROLL - roll(table) - roll(table) - int(model.courage), 0)
    if short > model.will + model.might:
        return False
    will = min(short, int(model.will))
    spend_will(table, model, will)
    spend_might(table, model, short - will)
    return True


@kernel
def courage_chance(model: Model) -> float:
    """O1: the chance to pass a test."""
    needed, ways = COURAGE_ROLL - int(model.courage) - int(model.will) - int(model.might), 0
    for total in range(max(needed, 2), 13):
        ways += 6 - abs(total - 7)
    return ways / 36


@kernel
def terror_of(table: Table, model: Model, plan: Plan) -> int:
    """O2: the enemy for whom a planned order needs a test, or `NOBODY`."""
    command, dreaded = plan.command, NOBODY
    if not model.braved:
        first = command.target if command.verb == Verb.CHARGE else plan.victim
        for index in (command.second_target, first):
            if index != NOBODY and table.models[index].terror:
                dreaded = index
    return dreaded


@rare
def braves(table: Table, model: Model, plan: Plan) -> bool:
    """O2: whether a model goes through with its order."""
    dreaded = terror_of(table, model, plan)
    if dreaded == NOBODY:
        return True
    model.braved = _passes(table, model)
    if not model.braved:
        balk(table, model)
    note_pair(table.scratch.log, EventKind.TERROR, model, dreaded, result_of(model.braved))
    return model.braved


@rare
def balk(table: Table, model: Model) -> None:
    """O2: its move ends and, if it has only walked, it is back where it began."""
    x, y, beyond, plan = model.began_x, model.began_y, table.scratch.beyond, table.scratch.sequel
    model.move_left = 0.0
    if model.crossed or model.on_face:
        return
    survey_from(table, beyond, model, x, y, model.began_z, 0.0)
    # A scenario may say that the move began anywhere.
    if terrain_leaves_room(beyond, x, y, False, plan) and bases_leave_room(beyond, x, y, 0.0, plan):
        set_off(table, model)
        model.x, model.y, model.z = x, y, level_at(beyond, x, y)
        model.spent = full_move(model) / 2 * model.stood
        set_off(table, model)


@rare
def note_broken(table: Table, side: int) -> None:
    """O3, as a turn or the scenario begins."""
    state = table.state
    if state.broken[side] <= 0:
        state.broken[side] = has_lost_half(table, side)
        if state.broken[side]:
            note_side(table.scratch.log, EventKind.BROKEN, side, 0.0)


@kernel
def steadied_by(table: Table, model: Model) -> int:
    """O4: the hero who spares a model its test, or `NOBODY`."""
    for hero in table.models[: 0 if model.hero else len(table.models)]:
        stands = hero.stands_fast and hero.side == model.side and on_table(hero)
        if stands and is_within(model, hero, STAND_FAST_RANGE) and sees(table, model, hero):
            return hero.index
    return NOBODY


@rare
def hold_or_flee(table: Table, model: Model) -> None:
    """O3: the test of a model whose side is Broken."""
    log, hero = table.scratch.log, steadied_by(table, model)
    if hero != NOBODY:
        note_pair(log, EventKind.STAND_FAST, model, hero, Result.NONE)
        return
    holds = _passes(table, model)
    model.stands_fast = holds and model.hero
    note(log, EventKind.COURAGE, model, result_of(holds))
    if not holds:
        model.wounds = 0
        remove(model, Status.SLAIN)
        note(log, EventKind.FLEE, model, Result.NONE)
