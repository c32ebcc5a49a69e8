"""Plans an order from its parts, for compiled players. `scratch.around` must hold the survey."""

from sbg_env._engine.data.plan import Plan, Verb, Verdict, aim, begin
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.calls import check_call, reach_of_call
from sbg_env._engine.rules.declarations import check_answer, is_before_moves
from sbg_env._engine.rules.orders import may_try, plan_on_the_spot, plan_order, plan_swept
from sbg_env._engine.space.geometry import norm, unit
from sbg_env._jit.decorators import kernel


@kernel
def try_order(table: Table, model: Model, verb: Verb, x: float, y: float, plan: Plan) -> bool:
    """Plan an order with a point. A follower's leg is cut short where it would stray (N7)."""
    if table.state.calling and verb == Verb.MOVE:
        dx, dy = unit(x - model.x, y - model.y)
        reach = reach_of_call(table, model, dx, dy)
        if reach < norm(x - model.x, y - model.y):
            x, y = model.x + dx * reach, model.y + dy * reach
    begin(plan, model.index, verb)
    aim(plan, x, y)
    return plan_order(table, table.scratch.around, model, plan) == Verdict.LEGAL


@kernel
def plan_nothing(table: Table, model: Model, plan: Plan) -> None:
    """What is always legal: to end the model's move or, before the moves, to pass."""
    if is_before_moves(table):
        begin(plan, NOBODY, Verb.PASS)
    else:
        try_simple(table, model, Verb.END, plan)


@kernel
def try_answer(table: Table, model: Model, verb: Verb, plan: Plan) -> bool:
    """Plan a declaration or `yield`."""
    begin(plan, NOBODY if verb == Verb.YIELD else model.index, verb)
    return check_answer(table, plan.command) == Verdict.LEGAL


@kernel
def try_word(table: Table, hero: Model, verb: Verb, plan: Plan) -> bool:
    """Plan `strive` or `alone`."""
    begin(plan, hero.index, verb)
    return hero.hero and plan_order(table, table.scratch.around, hero, plan) == Verdict.LEGAL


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
    """As `try_order`, along the heading that was last swept."""
    around = table.scratch.around
    if table.state.calling and verb == Verb.MOVE:
        length = min(length, reach_of_call(table, model, around.dx, around.dy))
    begin(plan, model.index, verb)
    aim(plan, model.x + around.dx * length, model.y + around.dy * length)
    if may_try(around, model, verb) != Verdict.LEGAL:
        return False
    verdict = plan_swept(table, around, model, length, plan)
    return check_call(table, model, verdict, plan) == Verdict.LEGAL
