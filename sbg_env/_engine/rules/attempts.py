"""Plans an order from its parts, for compiled players. `scratch.around` must hold the survey."""

from sbg_env._engine.data.plan import Plan, Verb, Verdict, aim, begin
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.orders import may_try, plan_on_the_spot, plan_order, plan_swept
from sbg_env._jit.decorators import kernel


@kernel
def try_order(table: Table, model: Model, verb: Verb, x: float, y: float, plan: Plan) -> bool:
    """Plan an order with a point, for the model that `scratch.around` has surveyed."""
    begin(plan, model.index, verb)
    aim(plan, x, y)
    return plan_order(table, table.scratch.around, model, plan) == Verdict.LEGAL


@kernel
def try_simple(table: Table, model: Model, verb: Verb, plan: Plan) -> bool:
    begin(plan, model.index, verb)
    return plan_on_the_spot(table.scratch.around, model, plan) == Verdict.LEGAL


@kernel
def try_charge(table: Table, model: Model, target: int, second_target: int, plan: Plan) -> bool:
    begin(plan, model.index, Verb.CHARGE)
    plan.command.target, plan.command.second_target = target, second_target
    return plan_order(table, table.scratch.around, model, plan) == Verdict.LEGAL


@kernel
def try_swept(table: Table, model: Model, verb: Verb, length: float, plan: Plan) -> bool:
    """Plan an order along the heading that was last swept."""
    around = table.scratch.around
    begin(plan, model.index, verb)
    aim(plan, model.x + around.dx * length, model.y + around.dy * length)
    return (
        may_try(around, model, verb) == Verdict.LEGAL
        and plan_swept(table, around, model, length, plan) == Verdict.LEGAL
    )
