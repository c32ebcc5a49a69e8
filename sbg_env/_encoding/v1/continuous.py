"""The order behind a continuous action."""

from sbg_env._encoding.v1 import actions
from sbg_env._encoding.v1.aims import Aim, aim_at
from sbg_env._encoding.v1.intentions import full_length, plan_intention, stands_first, takes_wing
from sbg_env._encoding.v1.words import plan_word, word_for
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Model, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import plan_nothing, try_charge, try_simple
from sbg_env._engine.rules.declarations import is_before_moves
from sbg_env._engine.space.geometry import norm
from sbg_env._engine.space.zones import ZONE
from sbg_env._jit.decorators import kernel, rare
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
    side, call = facing(model.side), controls[actions.CALLS]
    if is_before_moves(table):
        if not (abs(call) > SURE and plan_word(table, model, word_for(table, call), plan)):
            plan_nothing(table, model, plan)
        return
    dx, dy, share = aim_at(0.0, 0.0, side * controls[actions.DX], side * controls[actions.DY])
    word = actions.ALONE if share < STILL else actions.STRIVE
    if call > SURE and plan_word(table, model, word, plan):
        return
    lies = controls[actions.LIES] > SURE
    if not lies and stands_first(table, model, plan):
        return
    if share >= STILL:
        aim = dx, dy, share * full_length(table, model)
        crosses, charges = controls[actions.CROSSES] > 0.0, controls[actions.CHARGES] > 0.0
        if not (crosses and model.fly and _plan_by_air(table, model, aim, charges, plan)):
            plan_intention(table, model, aim, crosses, charges, plan)
    elif not (lies and try_simple(table, model, Verb.LIE, plan)):
        try_simple(table, model, Verb.END, plan)


@rare
def _plan_by_air(table: Table, model: Model, aim: Aim, charges: bool, plan: Plan) -> bool:
    """A flyer that `charges` takes the nearest enemy whose zone its step would end in."""
    x, y = model.x + aim[0] * aim[2], model.y + aim[1] * aim[2]
    target, least = NOBODY, ZONE
    for enemy in table.models[: len(table.models) * charges]:
        gap = norm(enemy.x - x, enemy.y - y) - enemy.radius - model.radius
        if enemy.side != model.side and on_table(enemy) and gap < least:
            target, least = enemy.index, gap
    if target != NOBODY and try_charge(table, model, target, NOBODY, plan):
        return True
    return takes_wing(table, model, aim, plan)
