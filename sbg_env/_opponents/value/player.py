"""The learned player's candidate orders, of which it plans the best."""

from sbg_env._engine.data.plan import (
    Command,
    Place,
    Plan,
    Verb,
    Verdict,
    begin,
    copy_command,
    copy_place,
)
from sbg_env._engine.data.state import NOBODY, Model, may_move, on_table
from sbg_env._engine.rules.orders import plan_command
from sbg_env._engine.rules.queue import next_model
from sbg_env._engine.space.geometry import NEVER
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel, rare
from sbg_env._menu import actions
from sbg_env._menu.headings import is_afoot
from sbg_env._menu.menu import fill_menu
from sbg_env._menu.scratch import Choice
from sbg_env._navigation.steering import plan_chase
from sbg_env._opponents.habits import has_goal, plan_advance
from sbg_env._opponents.value.appraisal import Value
from sbg_env._opponents.value.manners import follows_on, leads_on
from sbg_env._opponents.value.pairs import TARGETS_NOW
from sbg_env._opponents.value.reaching import try_reaching
from sbg_env._opponents.value.weighing import Player, take_stock, weigh


@rare
def plan_best(player: Player, index: int) -> Value:
    """Plan an order for a model or, given `NOBODY`, for whichever it likes.

    It leaves the game as it was, and rolls none of its dice. Returns the best order's value.
    """
    table, scratch, log = player.table, player.scratch, player.table.scratch.log
    logging, log.on = log.on, False
    take_stock(player)
    model = table.models[_pick_model(player) if index == NOBODY else index]
    fill_menu(table, player.nav, scratch.menu, model, True)
    _try_legs(player, model)
    _try_routes(player, model)
    try_reaching(player, model)
    _try_the_rest(player, model)
    log.on = logging
    plan_command(table, scratch.chosen.command, table.scratch.plan)
    return scratch.best.score, scratch.best.lead


@kernel
def _pick_model(player: Player) -> int:
    """Those that could charge go first, the strongest ahead; then those nearest to their goals."""
    table, queued = player.table, next_model(player.table)
    if queued == table.state.active or not on_table(table.models[queued]):
        return queued
    best, most = queued, -NEVER
    for model in table.models:
        if model.side == table.state.decision.side and may_move(model) and on_table(model):
            summary = player.scratch.appraisal.summaries[model.index]
            could_charge = summary.pairs[TARGETS_NOW] > 0.1
            urgency = 100 * could_charge * (2 + summary.extra) - summary.distance
            if urgency > most:
                best, most = model.index, urgency
    return best


@kernel
def _try_legs(player: Player, model: Model) -> None:
    """Staying put, and a part of the fan. Finer legs cost more, and gain nothing measurable."""
    menu, plan = player.scratch.menu, player.table.scratch.plan
    begin(plan, model.index, Verb.END)
    weigh(player, model, True)
    for action in range(actions.CLIMB if on_table(model) else 0):
        choice, is_half = menu.choices[action], actions.HALF <= action < actions.SHORT
        wanted = menu.offered[action] != 0 and action % 4 == 2 * is_half  # Half legs go aslant.
        if wanted and leads_on(model, choice.command, choice.end):
            _adopt_leg(plan, choice)
            weigh(player, model, True)


@kernel
def _adopt_leg(plan: Plan, choice: Choice) -> None:
    begin(plan, choice.command.model, Verb.MOVE)
    copy_command(plan.command, choice.command)
    copy_place(plan.end, choice.end)
    plan.end.escapes = choice.end.escapes


@kernel
def _try_routes(player: Player, model: Model) -> None:
    """The ways round other models, which the menu's routes walk into; or a hunter's chase."""
    table, menu, plan = player.table, player.scratch.menu, player.table.scratch.plan
    if not on_table(model):
        return
    for rank in range(menu.goal_count):
        route, goal = menu.choices[actions.ROUTE + rank], menu.goals[rank].index
        is_short = route.command.verb == Verb.MOVE and route.end.cost < model.move_left - 0.01
        if is_short or route.command.verb == Verb.END:
            survey(table, model, model.move_left)
            found = plan_advance(table, player.nav, model, goal, plan)
            is_new = found and (plan.end.x != route.end.x or plan.end.y != route.end.y)
            if is_new and _may_follow(player, model, goal, plan.command, plan.end):
                weigh(player, model, False)
    if not has_goal(table, model) and menu.enemy_count > 0:
        survey(table, model, model.move_left)
        found = plan_chase(table, player.nav, model, table.models[menu.enemies[0].index], plan)
        if found and leads_on(model, plan.command, plan.end):
            weigh(player, model, False)


@kernel
def _try_the_rest(player: Player, model: Model) -> None:
    """Last to first, so that the many tests come when there is a good order to beat."""
    table, menu = player.table, player.scratch.menu
    for action in range(actions.STAND, actions.CLIMB - 1 if on_table(model) else -1, -1):
        command = menu.choices[action].command
        wanted = menu.offered[action] != 0 and _is_wanted(player, model, action)
        if wanted and plan_command(table, command, table.scratch.plan) == Verdict.LEGAL:
            weigh(player, model, False)


@kernel
def _is_wanted(player: Player, model: Model, action: int) -> bool:
    menu = player.scratch.menu
    command, end = menu.choices[action].command, menu.choices[action].end
    if command.verb == Verb.END or (action < actions.ROUTE and action % 2 == 1 and is_afoot(model)):
        return False
    if action >= actions.CHARGE or not on_table(model):
        return True
    if actions.ROUTE <= action < actions.LADDER:
        return _may_follow(player, model, menu.goals[action - actions.ROUTE].index, command, end)
    return leads_on(model, command, end)


@kernel
def _may_follow(player: Player, model: Model, goal: int, command: Command, end: Place) -> bool:
    return leads_on(model, command, end) or follows_on(player.table, player.nav, model, goal, end)
