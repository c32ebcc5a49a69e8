"""B: the turn, as a round of phases that pauses whenever a side must decide."""

from sbg_env._engine.data.log import EventKind, note_side
from sbg_env._engine.data.state import (
    EVIL,
    GOOD,
    NOBODY,
    Ask,
    Model,
    Phase,
    State,
    is_ready,
    on_table,
)
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.arriving import roll_for_arrival
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.fights import resolve_fights
from sbg_env._engine.rules.goals import end_game, score_turn
from sbg_env._engine.rules.queue import next_model
from sbg_env._jit.decorators import kernel

_PHASES = len(Phase)


@kernel
def open_game(table: Table) -> None:
    """Make the rolls that a scenario leaves open, and play on to the first decision."""
    if table.state.over:
        end_game(table)
    else:
        if table.state.priority == NOBODY:
            _roll_priority(table)
        _roll_arrivals(table)
    give_moves(table.state, table.state.decision.side)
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
    moving = state.phase == Phase.FIRST_MOVES or state.phase == Phase.SECOND_MOVES
    decision.model = next_model(table) if moving else NOBODY
    decision.kind = Ask.NOTHING if decision.model == NOBODY else Ask.ORDER
    return decision.kind != Ask.NOTHING


@kernel
def next_phase(table: Table) -> None:
    """Begin the next phase, and play as much of it as needs no decision."""
    state = table.state
    state.phase, state.active = (state.phase + 1) % _PHASES, NOBODY  # type: ignore[assignment]
    if state.phase == Phase.PRIORITY:
        state.turn += 1
        for model in table.models:
            renew_move(model, state.turn)
        _roll_priority(table)
    elif state.phase == Phase.ARRIVALS:
        _roll_arrivals(table)
    elif state.phase == Phase.FIRST_MOVES:
        state.decision.side = state.priority
    elif state.phase == Phase.SECOND_MOVES:
        state.decision.side = 1 - state.priority
    elif state.phase == Phase.FIGHTS:
        _fight(table)
    else:
        score_turn(table)


@kernel
def give_moves(state: State, side: int) -> None:
    """B2: go straight to a side's moves."""
    state.phase = Phase.FIRST_MOVES if side == state.priority else Phase.SECOND_MOVES
    state.decision.side = side


@kernel
def renew_move(model: Model, turn: int) -> None:
    """Give a model a new turn's move."""
    model.stood = model.lay = model.entered = model.swam = model.waited = False
    model.orders, model.crawled = 0, 0.0
    model.began_x, model.began_y, model.began_z = model.x, model.y, model.z
    model.move_left = model.move if on_table(model) or is_ready(model, turn) else 0.0


@kernel
def _roll_priority(table: Table) -> None:
    """B1."""
    state = table.state
    good, evil = roll(table), roll(table)
    while good == evil and state.priority == NOBODY:
        good, evil = roll(table), roll(table)
    state.priority = 1 - state.priority if good == evil else GOOD if good > evil else EVIL
    state.decision.side = state.priority


@kernel
def _roll_arrivals(table: Table) -> None:
    """J1, once the turn is announced."""
    state = table.state
    note_side(table.scratch.log, EventKind.TURN, state.priority, float(state.turn))
    for model in table.models:
        if model.arrival_roll > 0:
            roll_for_arrival(table, model)
            has_moved = model.side == state.priority != state.decision.side
            if is_ready(model, state.turn) and not has_moved:
                model.move_left = model.move


@kernel
def _fight(table: Table) -> None:
    """B4."""
    if table.board.fights:
        resolve_fights(table)
    for model in table.models:
        model.engaged = model.charged = False
        model.target = model.second_target = NOBODY
