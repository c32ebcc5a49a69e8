"""H4 and H5: standing up and lying down."""

from sbg_env._engine.data.log import EventKind, Result, note
from sbg_env._engine.data.plan import Plan, Verb, Verdict, set_place, too_far
from sbg_env._engine.data.state import Model, full_move
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.walking import spend
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._jit.decorators import kernel


@kernel
def plan_posture(model: Model, plan: Plan) -> Verdict:
    if model.stood or model.lay:
        return Verdict.BOTH_POSTURES
    if full_move(model) / 2 > model.move_left + EPSILON:
        return too_far(plan, full_move(model) / 2)
    # Standing up after a crawl ends the move.
    cost = model.move_left if model.crawled > 0.0 else full_move(model) / 2
    set_place(plan.end, model.x, model.y, model.z, cost)
    return Verdict.LEGAL


@kernel
def resolve_posture(table: Table, model: Model, plan: Plan) -> None:
    model.prone = model.lay = plan.command.verb == Verb.LIE
    model.stood = not model.lay
    spend(model, plan.end.cost)
    note(table.scratch.log, EventKind.LIE if model.lay else EventKind.STAND, model, Result.NONE)
