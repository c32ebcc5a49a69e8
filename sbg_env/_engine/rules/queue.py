"""B2 and N7: which model moves next."""

from sbg_env._engine.data.state import NOBODY, Model, Phase, Status, may_move
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.declarations import is_before_moves, may_declare
from sbg_env._jit.decorators import kernel


@kernel
def next_model(table: Table) -> int:
    """The model in mid-move, or a hero in its call, or else the first in the queue."""
    state = table.state
    if state.active != NOBODY and may_move(table.models[state.active]):
        return state.active
    if state.calling and may_move(table.models[state.caller]):
        return state.caller
    first, best = NOBODY, 4
    for model in table.models:
        if is_queued(table, model) and queue_rank(model) < best:
            first, best = model.index, queue_rank(model)
            if best == 0:
                break
    return first


@kernel
def is_queued(table: Table, model: Model) -> bool:
    """Whether a model may take the next order, once the moves have begun."""
    state = table.state
    if not (may_move(model) and model.side == state.decision.side):
        return False
    return model.called if state.calling else state.phase != Phase.HEROIC_MOVES


@kernel
def is_asked(table: Table, model: Model) -> bool:
    """Whether the decision that the game waits for could be about this model."""
    state = table.state
    if not is_before_moves(table):
        return is_queued(table, model)
    if state.phase == Phase.PRIORITY:
        return model.index == state.decision.model
    return model.side == state.decision.side and may_declare(model)


@kernel
def queue_rank(model: Model) -> int:
    """Reinforcements come last (J1), and a model that has waited goes behind its fellows."""
    return 2 * (model.status == Status.RESERVE) + model.waited


@kernel
def may_wait(table: Table, model: Model) -> bool:
    """Once a turn, an unmoved model may let a fellow go first."""
    leads = table.state.calling and table.state.caller == model.index
    if model.waited or model.orders > 0 or leads:
        return False
    for other in table.models:
        fellow = other.side == model.side and other.index != model.index
        if fellow and queue_rank(other) == queue_rank(model) and is_asked(table, other):
            return True
    return False


@kernel
def wait(model: Model) -> None:
    model.waited = True


@kernel
def activate(table: Table, model: Model) -> None:
    """One model's move begins, and so the last one's ends."""
    state = table.state
    if state.active != NOBODY and state.active != model.index:
        table.models[state.active].move_left = 0.0
    state.active = model.index
