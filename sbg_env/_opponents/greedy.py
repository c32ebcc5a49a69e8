"""`greedy`: straight at the nearest goal, over or through whatever is in the way."""

from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Model, Status
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_charge, try_order
from sbg_env._engine.space.geometry import norm
from sbg_env._jit.decorators import kernel
from sbg_env._menu.flights import plan_flight_to
from sbg_env._menu.outlook import look
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import goal_point, viewpoint
from sbg_env._navigation.steering import goes_somewhere
from sbg_env._opponents.habits import has_goal, plan_entry_near, plan_recovery
from sbg_env._opponents.scratch import ScriptScratch

ARRIVED = 0.5


@kernel
def plan_greedy(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> bool:
    menu = scratch.menu
    look(table, nav, scratch.menu, model)
    x, y = viewpoint(table, model)
    if has_goal(table, model):
        x, y = goal_point(table.board, menu.goals[0].index, x, y)
    elif menu.enemy_count > 0:
        quarry = table.models[menu.enemies[0].index]
        x, y = quarry.x, quarry.y
        if try_charge(table, model, quarry.index, NOBODY, plan):
            return True
    if model.status == Status.RESERVE:
        return plan_entry_near(table, model, x, y, plan)
    if plan_recovery(table, model, plan):
        return True
    if norm(x - model.x, y - model.y) < min(ARRIVED, model.radius):
        return False
    if model.fly and plan_flight_to(table, model, x, y, plan):
        return True
    if try_order(table, model, Verb.MOVE, x, y, plan) and goes_somewhere(model, plan):
        return True
    for verb in (Verb.JUMP, Verb.LEAP, Verb.CLIMB, Verb.SWIM):
        if try_order(table, model, verb, x, y, plan):
            return True
    return menu.enemy_count > 0 and try_charge(table, model, menu.enemies[0].index, NOBODY, plan)
