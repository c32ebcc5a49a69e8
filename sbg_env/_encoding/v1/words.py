"""The actions that move nobody: declarations, giving priority away, `strive` and `alone`."""

import numpy as np

from sbg_env._encoding.v1 import actions
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import Model, Phase, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_answer, try_word
from sbg_env._engine.rules.calls import may_go_alone
from sbg_env._engine.rules.declarations import is_before_moves
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows

_VERBS = np.array([Verb.HEROIC_MOVE, Verb.HEROIC_MARCH, Verb.YIELD, Verb.STRIVE, Verb.ALONE])


@rare
def mask_words(table: Table, model: Model, mask: Rows[int]) -> None:
    """Before the moves, these and `END` are all that there is."""
    if not is_before_moves(table):
        mask[actions.STRIVE] = model.might > 0 and on_table(model) and not model.strives
        mask[actions.ALONE] = may_go_alone(table, model)
        return
    choosing, mask[:] = table.state.phase == Phase.PRIORITY, 0
    mask[actions.END], mask[actions.YIELD], mask[actions.HEROIC_MOVE] = True, choosing, not choosing
    mask[actions.HEROIC_MARCH] = model.heroic_march and not choosing


@rare
def plan_word(table: Table, model: Model, action: int, plan: Plan) -> bool:
    if action < actions.HEROIC_MOVE:
        return False
    verb = _VERBS[action - actions.HEROIC_MOVE]
    if is_before_moves(table):
        return action <= actions.YIELD and try_answer(table, model, verb, plan)
    return action > actions.YIELD and try_word(table, model, verb, plan)


@kernel
def word_for(table: Table, control: float) -> int:
    """The action that a continuous `call` stands for, before the moves."""
    if table.state.phase == Phase.PRIORITY:
        return actions.YIELD if control > 0.0 else actions.END
    return actions.HEROIC_MOVE if control > 0.0 else actions.HEROIC_MARCH
