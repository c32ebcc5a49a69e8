"""K5: deep water."""

from sbg_env._engine.data.log import EventKind, Result, note
from sbg_env._engine.data.plan import Blocker, Plan, Verb, Verdict
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import take_test
from sbg_env._engine.rules.walking import (
    allowance,
    blocked,
    go_to,
    pass_through,
    plan_approach,
    resolve_leg,
    set_off,
    walk,
)
from sbg_env._engine.rules.wounds import slay
from sbg_env._engine.space.geometry import EPSILON, NEVER
from sbg_env._engine.space.sweep import find_halt, take_to_water
from sbg_env._jit.decorators import kernel, rare


@kernel
def must_swim(around: Surroundings, model: Model) -> bool:
    return around.in_deep_water and not model.swam


@kernel
def plan_swim(around: Surroundings, model: Model, length: float, plan: Plan) -> Verdict:
    """Opens the water to this sweep, so plan the heading's other orders first."""
    shore = 0.0 if around.in_deep_water else NEVER
    for span in around.spans[: around.span_count]:
        if span.blocker == Blocker.DEEP_WATER:
            shore = min(shore, span.enter)
    if shore > min(length, around.reach) - EPSILON:
        return Verdict.NOTHING_THERE
    verdict = plan_approach(around, model, shore, plan)
    if verdict != Verdict.LEGAL:
        return verdict

    take_to_water(around, shore)
    find_halt(around)
    if walk(around, length, allowance(model), plan.end) <= shore + EPSILON and not plan.end.escapes:
        return blocked(around, plan) if around.halt <= shore + EPSILON else Verdict.NOWHERE
    halved = (model.move_left + plan.near.cost) / 2
    walk(around, length, min(halved, allowance(model)), plan.miss)
    plan.tested = not (around.in_deep_water and model.swam)
    return Verdict.LEGAL


@kernel
def resolve_swim(table: Table, model: Model, plan: Plan) -> None:
    result = take_test(table, model, Verb.SWIM, 0) if plan.tested else Result.NONE
    model.swam = model.crossed = True
    if result == Result.FAILED:
        go_to(table, model, plan.near)
        note(table.scratch.log, EventKind.SWIM, model, result)
        slay(table, model)
        return
    pass_through(table, plan.near)
    if result == Result.PASSED:
        model.move_left = (model.move_left + plan.near.cost) / 2
    end = plan.miss if result == Result.PASSED else plan.end
    resolve_leg(table, model, end, EventKind.SWIM, result)


@rare
def stay_afloat(table: Table, model: Model, modifier: int) -> Result:
    """L6 to L8: a Swim test where the model is."""
    if table.scratch.log.supposing:
        return Result.FLAWLESS
    result = take_test(table, model, Verb.SWIM, modifier)
    set_off(table, model)
    note(table.scratch.log, EventKind.SWIM, model, result)
    if result == Result.FAILED:
        slay(table, model)
    return result
