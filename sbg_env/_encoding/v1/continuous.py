"""The order behind a continuous action."""

from sbg_env._encoding.v1 import actions
from sbg_env._encoding.v1.aims import aim_at
from sbg_env._encoding.v1.intentions import full_length, plan_intention, stands_first
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import Model, facing
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.space.geometry import norm
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows

STILL = 0.05  # A shorter step, as a share of a full one, stays where it is.
SURE = 0.5  # What the seldom wanted choices need, so that noise does not make them.


@kernel
def waits(controls: Rows[float]) -> bool:
    still = norm(controls[actions.DX], controls[actions.DY]) < STILL
    return still and controls[actions.CALLS] < -SURE


@kernel
def plan_controls(table: Table, model: Model, controls: Rows[float], plan: Plan) -> None:
    """Plan a legal order for any numbers. It needs the model's survey."""
    side = facing(model.side)
    dx, dy, share = aim_at(0.0, 0.0, side * controls[actions.DX], side * controls[actions.DY])
    lies = controls[actions.LIES] > SURE
    if not lies and stands_first(table, model, plan):
        return
    if share >= STILL:
        aim = dx, dy, share * full_length(table, model)
        crosses, charges = controls[actions.CROSSES] > 0.0, controls[actions.CHARGES] > 0.0
        plan_intention(table, model, aim, crosses, charges, plan)
    elif not (lies and try_simple(table, model, Verb.LIE, plan)):
        try_simple(table, model, Verb.END, plan)
