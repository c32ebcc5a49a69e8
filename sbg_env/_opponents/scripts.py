"""One door to all the scripted players."""

from enum import IntEnum

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.plan import Plan, Verb, Verdict, aim, begin
from sbg_env._engine.data.rng import Rng, below
from sbg_env._engine.data.state import NOBODY, Model, Phase, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.rules.declarations import is_before_moves
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.rules.orders import plan_order
from sbg_env._engine.rules.queue import is_asked, is_queued, next_model
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import entry, kernel, rare
from sbg_env._jit.records import Rows
from sbg_env._menu.menu import fill_menu, plan_action
from sbg_env._navigation.navigator import Navigator, NavigatorArrays, navigator_of
from sbg_env._navigation.routes import prefetch_hops
from sbg_env._opponents.greedy import plan_greedy
from sbg_env._opponents.heroics import (
    WORTH_A_CALL,
    plan_any_answer,
    plan_heroic_march,
    plan_heroic_move,
    plan_yield,
)
from sbg_env._opponents.pathfinder import plan_pathfinder
from sbg_env._opponents.roles import (
    archers_move,
    is_left_behind,
    is_pressing,
    plan_catch_up,
    plan_role,
    precedence,
)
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
    if is_before_moves(table):
        _answer(table, nav, script, index, plan)
        return
    knows_roles = script >= Script.PATHFINDER and table.board.edition != Edition.CLASSIC
    liked = pick_model(table, nav, scratch) if script == Script.TACTICIAN else next_model(table)
    if knows_roles and script == Script.PATHFINDER:
        liked = _first_by_role(table, liked)
    model = table.models[liked if index == NOBODY else index]
    prefetch_hops(nav, model)
    move_left = float(model.move_left)
    if knows_roles:  # It plans as if it had no more.
        model.move_left = archers_move(table, model)
    survey(table, model, model.move_left)
    found = knows_roles and plan_role(table, model, plan)
    if not found and may_move(model):
        found = _plan_order(table, nav, scratch, script, model, plan)
    if model.move_left < move_left:
        model.move_left = move_left
        found = found and _replan(table, model, plan)
    if (
        knows_roles
        and (not found or plan.command.verb == Verb.END)
        and _should_follow(table, model)
    ):
        survey(table, model, model.move_left)
        found = plan_catch_up(table, model, plan)
    if not found:
        try_simple(table, model, Verb.END, plan)


@kernel
def _plan_order(
    table: Table, nav: Navigator, scratch: ScriptScratch, script: int, model: Model, plan: Plan
) -> bool:
    if script == Script.RANDOM:
        return _plan_random(table, nav, scratch, model, table.state.script_rng, plan)
    if script == Script.GREEDY:
        return plan_greedy(table, nav, scratch, model, plan)
    if script == Script.PATHFINDER:
        return plan_pathfinder(table, nav, scratch, model, plan)
    return plan_tactician(table, nav, scratch, model, plan)


@rare
def _should_follow(table: Table, model: Model) -> bool:
    holds = False
    for marker in table.board.markers[: table.board.marker_count]:
        holds |= counts(table.board, marker, model)
    return is_left_behind(table, model) and not holds


@rare
def _replan(table: Table, model: Model, plan: Plan) -> bool:
    """With the model's whole Move, an order that was planned with less. A leg ends where it did."""
    if plan.command.verb == Verb.MOVE and not plan.end.escapes:
        aim(plan, plan.end.x, plan.end.y)
    return plan_order(table, survey(table, model, model.move_left), model, plan) == Verdict.LEGAL


@rare
def _first_by_role(table: Table, queued: int) -> int:
    first = table.models[queued]
    if is_pressing(table, first):
        return queued
    best, most = queued, precedence(table, first)
    for model in table.models:
        if is_queued(table, model) and on_table(model) and precedence(table, model) > most:
            best, most = model.index, precedence(table, model)
    return best


@rare
def _answer(table: Table, nav: Navigator, script: int, index: int, plan: Plan) -> None:
    """Before the moves. `greedy` always passes."""
    tactician, choosing = script == Script.TACTICIAN, table.state.phase == Phase.PRIORITY
    for model in table.models:
        if script == Script.GREEDY or not (
            is_asked(table, model) if index == NOBODY else model.index == index
        ):
            continue
        if script == Script.RANDOM:
            found = plan_any_answer(table, model, plan)
        elif choosing:
            found = tactician and plan_yield(table, model, plan)
        else:
            found = plan_heroic_move(table, model, WORTH_A_CALL if tactician else 1, plan)
            found = found or (tactician and plan_heroic_march(table, nav, model, plan))
        if found:
            return
    begin(plan, NOBODY, Verb.PASS)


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
