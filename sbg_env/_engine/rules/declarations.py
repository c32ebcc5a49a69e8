"""N4 and S1: the answers that a side gives before anyone moves."""

from sbg_env._engine.data.log import EventKind, Result, note, note_side
from sbg_env._engine.data.plan import Command, Verb, Verdict
from sbg_env._engine.data.state import NOBODY, Heroic, Model, Phase, Status, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.calls import join_march
from sbg_env._engine.rules.might import spend_might
from sbg_env._jit.decorators import kernel, rare

PASSES = 2  # In a row, to end the declarations.


@kernel
def is_before_moves(table: Table) -> bool:
    return table.state.phase < Phase.HEROIC_MOVES


@kernel
def may_declare(hero: Model) -> bool:
    return hero.might > 0 and on_table(hero) and hero.declared == Heroic.NONE


@rare
def next_declarer(table: Table) -> int:
    """The first hero who could declare, and has not waited. A side with none passes unasked."""
    state = table.state
    while state.passes < PASSES:
        first = NOBODY
        for hero in table.models:
            sooner = first == NOBODY or (table.models[first].waited and not hero.waited)
            if hero.side == state.decision.side and may_declare(hero) and sooner:
                first = hero.index
        if first != NOBODY:
            return first
        state.passes, state.decision.side = state.passes + 1, 1 - state.decision.side
    return NOBODY


@rare
def next_chooser(table: Table) -> int:
    """S1: the model from which a side sees its choice. A side with none takes priority unasked."""
    first = NOBODY
    for model in table.models:
        better = first == NOBODY or (on_table(model) and not on_table(table.models[first]))
        if model.side == table.state.decision.side and model.status <= Status.RESERVE and better:
            first = model.index
    table.state.choosing = first != NOBODY
    return first


@rare
def check_answer(table: Table, command: Command) -> Verdict:
    """For a declaration or `yield` at any time, and for any order before the moves."""
    verb, choosing = command.verb, table.state.phase == Phase.PRIORITY
    if verb == Verb.YIELD:
        return Verdict.LEGAL if choosing else Verdict.NOT_CHOOSING
    if choosing:
        return Verdict.CHOOSING
    if not is_before_moves(table):
        return Verdict.NOT_DECLARING
    if verb != Verb.HEROIC_MOVE and verb != Verb.HEROIC_MARCH:
        return Verdict.DECLARING
    hero = table.models[command.model]
    if hero.side != table.state.decision.side:
        return Verdict.NOT_ITS_TURN
    if not on_table(hero):
        return Verdict.IN_RESERVE if hero.status == Status.RESERVE else Verdict.OFF_TABLE
    if not may_declare(hero):
        return Verdict.NO_MIGHT if hero.declared == Heroic.NONE else Verdict.DECLARED
    return Verdict.LEGAL if verb == Verb.HEROIC_MOVE or hero.heroic_march else Verdict.CANNOT_MARCH


@rare
def resolve_answer(table: Table, command: Command) -> None:
    state, side, verb = table.state, table.state.decision.side, command.verb
    if verb == Verb.PASS or verb == Verb.YIELD:
        kind = EventKind.PASS if verb == Verb.PASS else EventKind.YIELD
        note_side(table.scratch.log, kind, side, 0.0)
    else:
        _declare(table, table.models[command.model], verb == Verb.HEROIC_MARCH)
    if state.phase == Phase.PRIORITY:
        state.choosing, state.priority = False, side if verb == Verb.PASS else 1 - side
        return
    state.passes, state.decision.side = state.passes + 1 if verb == Verb.PASS else 0, 1 - side
    for model in table.models:
        model.waited = False


@kernel
def _declare(table: Table, hero: Model, marches: bool) -> None:
    last = 0
    for other in table.models:
        last = max(last, other.declared_at)
    hero.declared, hero.declared_at = Heroic.MARCH if marches else Heroic.MOVE, last + 1
    spend_might(table, hero, 1)
    kind = EventKind.HEROIC_MARCH if marches else EventKind.HEROIC_MOVE
    note(table.scratch.log, kind, hero, Result.NONE)
    if marches:
        join_march(hero)
