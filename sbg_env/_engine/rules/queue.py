"""B2: which model moves next."""

from sbg_env._engine.data.state import NOBODY, Model, Status, may_move
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel


@kernel
def next_model(table: Table) -> int:
    """The model in mid-move, or else the first in the queue of the side to move."""
    state = table.state
    if state.active != NOBODY and may_move(table.models[state.active]):
        return state.active
    first, best = NOBODY, 4
    for model in table.models:
        if may_move(model) and model.side == state.decision.side and queue_rank(model) < best:
            first, best = model.index, queue_rank(model)
            if best == 0:
                break
    return first


@kernel
def queue_rank(model: Model) -> int:
    """Reinforcements come last (J1), and a model that has waited goes behind its fellows."""
    return 2 * (model.status == Status.RESERVE) + model.waited


@kernel
def may_wait(table: Table, model: Model) -> bool:
    """Once a turn, an unmoved model may let a fellow go first."""
    if model.waited or model.orders > 0:
        return False
    for other in table.models:
        fellow = other.side == model.side and other.index != model.index
        if fellow and may_move(other) and queue_rank(other) == queue_rank(model):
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
