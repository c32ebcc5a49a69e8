"""What the scripts declare, and whether they keep priority."""

from sbg_env._engine.data.board import Goal
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.rng import below
from sbg_env._engine.data.state import Heroic, Model, Phase, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_answer
from sbg_env._engine.rules.calls import MARCH, would_follow
from sbg_env._engine.rules.flying import charge_range
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.space.sight import is_within
from sbg_env._jit.decorators import kernel, rare
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import cost_from_here

WORTH_A_CALL = 3  # The models that a point of Might must bring into play.


@rare
def plan_any_answer(table: Table, model: Model, plan: Plan) -> bool:
    verb = Verb.YIELD if table.state.phase == Phase.PRIORITY else Verb.HEROIC_MOVE
    pick = below(table.state.script_rng, 2 + (verb != Verb.YIELD and model.heroic_march))
    return pick > 0 and try_answer(table, model, verb if pick == 1 else Verb.HEROIC_MARCH, plan)


@rare
def plan_heroic_move(table: Table, hero: Model, least: int, plan: Plan) -> bool:
    """If the enemy would move first, and so many of the hero's band could charge it before that."""
    threatened, count = table.state.priority != hero.side, 0
    for model in table.models:
        near = is_within(model, hero, 2 * hero.move)
        threatened |= model.declared == Heroic.MOVE and model.side != hero.side and near
        count += would_follow(model, hero) and _could_charge(table, model)
    return threatened and count >= least and try_answer(table, hero, Verb.HEROIC_MOVE, plan)


@rare
def plan_heroic_march(table: Table, nav: Navigator, hero: Model, plan: Plan) -> bool:
    """If that alone would bring enough of the band to a marker, and none would miss a charge."""
    board, count = table.board, 0
    if not hero.heroic_march or board.goal != Goal.HOLD or not board.scored_each_turn:
        return False
    for model in table.models:
        if would_follow(model, hero):
            if _could_charge(table, model):
                return False
            short = 1e9
            for goal in range(board.marker_count):
                cost = cost_from_here(board, nav, model, goal) - board.marker_radius - model.move
                short = min(short, 0.0 if counts(board, board.markers[goal], model) else cost)
            count += 0.0 < short <= MARCH
    return count >= WORTH_A_CALL and try_answer(table, hero, Verb.HEROIC_MARCH, plan)


@rare
def plan_yield(table: Table, model: Model, plan: Plan) -> bool:
    """While nobody can charge and nothing scores, it is better to see the enemy's move first."""
    for other in table.models:
        if on_table(other) and _could_charge(table, other):
            return False
    return not table.board.scored_each_turn and try_answer(table, model, Verb.YIELD, plan)


@kernel
def _could_charge(table: Table, model: Model) -> bool:
    """An estimate, as the crow flies."""
    for enemy in table.models:
        level = model.fly or abs(enemy.z - model.z) <= model.height
        near = level and is_within(model, enemy, charge_range(model))
        if near and enemy.side != model.side and on_table(enemy):
            return True
    return False
