"""B: the turn, as a round of phases that pauses whenever a side must decide."""

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.log import EventKind, note_side
from sbg_env._engine.data.state import (
    EVIL,
    GOOD,
    NOBODY,
    Ask,
    Heroic,
    Model,
    Phase,
    State,
    is_ready,
    on_table,
)
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.arriving import roll_for_arrival
from sbg_env._engine.rules.calls import begin_go, first_to_go, review_call
from sbg_env._engine.rules.courage import note_broken
from sbg_env._engine.rules.declarations import next_chooser, next_declarer
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.fights import resolve_fights
from sbg_env._engine.rules.goals import end_game, score_turn
from sbg_env._engine.rules.opening import try_the_idle
from sbg_env._engine.rules.queue import next_model
from sbg_env._engine.rules.shooting import resolve_shooting
from sbg_env._jit.decorators import kernel, rare

_PHASES = len(Phase)
_NOT_CLASSIC = sum(1 << p for p in (Phase.DECLARATIONS, Phase.HEROIC_MOVES, Phase.SHOOTING))


@kernel
def open_game(table: Table) -> None:
    """Make the rolls that a scenario leaves open, and play on to the first decision."""
    state = table.state
    for side in (GOOD, EVIL):
        if state.broken[side] == NOBODY:
            note_broken(table, side)
    if state.calling:
        review_call(table)
    if state.over:
        end_game(table)
    elif state.priority == NOBODY:
        _roll_priority(table)
    elif state.phase > Phase.ARRIVALS:
        _roll_arrivals(table)
    proceed(table)


@kernel
def proceed(table: Table) -> None:
    """Play on until there is a decision to make, or the game is over."""
    while not ask(table) and not table.state.over:
        next_phase(table)


@kernel
def ask(table: Table) -> bool:
    """Note what the phase still needs a side to decide. Returns whether there is anything."""
    state, decision = table.state, table.state.decision
    kind, model = Ask.ORDER, NOBODY
    if Phase.HEROIC_MOVES <= state.phase <= Phase.SECOND_MOVES:
        model = next_model(table)
    elif state.phase == Phase.DECLARATIONS:
        kind, model = Ask.DECLARATION, next_declarer(table)
    elif state.choosing:
        kind, model = Ask.PRIORITY, next_chooser(table)
    decision.kind, decision.model = Ask.NOTHING if model == NOBODY else kind, model
    return model != NOBODY


@kernel
def next_phase(table: Table) -> None:
    """Begin the next phase, and play as much of it as needs no decision."""
    state, classic = table.state, table.board.edition == Edition.CLASSIC
    if not classic and not _close_phase(table):
        return
    phase = (state.phase + 1) % _PHASES
    while classic and _NOT_CLASSIC >> phase & 1:
        phase += 1
    state.phase, state.active = phase, NOBODY  # type: ignore[assignment]
    if phase == Phase.PRIORITY:
        _begin_turn(table)
    elif phase == Phase.ARRIVALS:
        _roll_arrivals(table)
    elif phase == Phase.DECLARATIONS:
        state.decision.side, state.passes = 1 - state.priority, 0
    elif phase == Phase.HEROIC_MOVES:
        begin_go(table, first_to_go(table))
    elif phase == Phase.FIRST_MOVES:
        state.decision.side = state.priority
    elif phase == Phase.SECOND_MOVES:
        state.decision.side = 1 - state.priority
    elif phase == Phase.SHOOTING:
        resolve_shooting(table)
    elif phase == Phase.FIGHTS:
        _fight(table)
    else:
        score_turn(table)


@rare
def _close_phase(table: Table) -> bool:
    """Returns whether it is over: N5's phase goes on while any hero has yet to go."""
    state = table.state
    if state.phase == Phase.FIRST_MOVES or state.phase == Phase.SECOND_MOVES:
        try_the_idle(table, state.decision.side)
    return state.phase != Phase.HEROIC_MOVES or not begin_go(table, 1 - state.decision.side)


@kernel
def give_moves(state: State, side: int) -> None:
    """B2: go straight to a side's moves."""
    state.phase = Phase.FIRST_MOVES if side == state.priority else Phase.SECOND_MOVES
    state.decision.side, state.calling, state.choosing = side, False, False


@kernel
def renew_move(model: Model, turn: int) -> None:
    """Give a model a new turn's move."""
    model.stood = model.lay = model.entered = model.swam = model.waited = False
    model.crossed = model.tested = model.flew = model.shot = model.strives = False
    model.braved = model.stands_fast = model.called = False
    model.march, model.declared, model.declared_at = 0, Heroic.NONE, 0
    model.orders, model.spent, model.crawled = 0, 0.0, 0.0
    model.began_x, model.began_y, model.began_z = model.x, model.y, model.z
    model.move_left = model.move if on_table(model) or is_ready(model, turn) else 0.0


@kernel
def _begin_turn(table: Table) -> None:
    table.state.turn += 1
    for model in table.models:
        renew_move(model, table.state.turn)
    if table.board.edition != Edition.CLASSIC:
        for side in (GOOD, EVIL):
            note_broken(table, side)
    _roll_priority(table)


@kernel
def _roll_priority(table: Table) -> None:
    """B1 and S1."""
    state = table.state
    state.choosing = table.board.edition == Edition.OF_2024
    last = int(state.chooser) if state.choosing else int(state.priority)
    good, evil = roll(table), roll(table)
    while good == evil and last == NOBODY:
        good, evil = roll(table), roll(table)
    winner = 1 - last if good == evil else GOOD if good > evil else EVIL
    state.priority = state.chooser = state.decision.side = winner
    if state.choosing:
        note_side(table.scratch.log, EventKind.PRIORITY, winner, float(state.turn))


@kernel
def _roll_arrivals(table: Table) -> None:
    """J1, once the turn is announced."""
    state = table.state
    note_side(table.scratch.log, EventKind.TURN, state.priority, float(state.turn))
    for model in table.models:
        if model.arrival_roll > 0:
            roll_for_arrival(table, model)
            has_moved = model.side == state.priority and state.phase == Phase.SECOND_MOVES
            if is_ready(model, state.turn) and not has_moved:
                model.move_left = model.move


@kernel
def _fight(table: Table) -> None:
    """B4."""
    if table.board.fights:
        resolve_fights(table)
    for model in table.models:
        model.engaged = model.charged = model.keeps_zone = False
        model.target = model.second_target = NOBODY
