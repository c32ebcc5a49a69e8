"""One door to all the scripted players."""

from enum import IntEnum

from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.rng import Rng, below
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.rules.queue import next_model
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import entry, kernel
from sbg_env._jit.records import Rows
from sbg_env._menu.menu import fill_menu, plan_action
from sbg_env._navigation.navigator import Navigator, NavigatorArrays, navigator_of
from sbg_env._navigation.routes import prefetch_hops
from sbg_env._opponents.greedy import plan_greedy
from sbg_env._opponents.pathfinder import plan_pathfinder
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.tactician import pick_model, plan_tactician


class Script(IntEnum):
    """The scripted players, weakest first."""

    RANDOM = 0
    GREEDY = 1
    PATHFINDER = 2
    TACTICIAN = 3


@kernel
def choose(
    table: Table, nav: Navigator, scratch: ScriptScratch, script: int, index: int, plan: Plan
) -> None:
    """Plan a legal order for a model or, given `NOBODY`, for whichever the script likes."""
    liked = pick_model(table, nav, scratch) if script == Script.TACTICIAN else next_model(table)
    model = table.models[liked if index == NOBODY else index]
    prefetch_hops(nav, model)
    survey(table, model, model.move_left)
    if script == Script.RANDOM:
        found = _plan_random(table, nav, scratch, model, table.state.script_rng, plan)
    elif script == Script.GREEDY:
        found = plan_greedy(table, nav, scratch, model, plan)
    elif script == Script.PATHFINDER:
        found = plan_pathfinder(table, nav, scratch, model, plan)
    else:
        found = plan_tactician(table, nav, scratch, model, plan)
    if not found:
        try_simple(table, model, Verb.END, plan)


@kernel
def _plan_random(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, rng: Rng, plan: Plan
) -> bool:
    fill_menu(table, nav, scratch.menu, model, False)
    offered, count = scratch.menu.offered, 0
    for flag in offered:
        count += int(flag != 0)
    pick = below(rng, count)
    for action in range(len(offered)):
        pick -= int(offered[action] != 0)
        if pick < 0:
            return plan_action(
                table, nav, scratch.menu, model, action, scratch.menu.fan.legs[:], plan
            )
    return False


@entry
def script_order(
    arrays: Arrays, nav: NavigatorArrays, scratch: Rows[ScriptScratch], script: int, index: int
) -> None:
    """Leave the script's order in the table's plan. It changes the state, so pass a copy."""
    table = table_of(arrays)
    choose(table, navigator_of(nav), scratch[0], script, index, table.scratch.plan)
