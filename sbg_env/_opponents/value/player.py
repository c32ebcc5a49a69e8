"""The learned player's candidate orders, of which it plans the best."""

from sbg_env._engine.data.plan import Place, Plan, Verb, Verdict, begin, copy_command, copy_place
from sbg_env._engine.data.state import NOBODY, Model, may_move, on_table
from sbg_env._engine.rules.orders import plan_command
from sbg_env._engine.rules.queue import next_model
from sbg_env._engine.space.geometry import NEVER, norm
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel, rare
from sbg_env._menu import actions
from sbg_env._menu.menu import fill_menu
from sbg_env._menu.scratch import Choice
from sbg_env._navigation.routes import cost_from_here, route_cost
from sbg_env._navigation.steering import plan_chase
from sbg_env._opponents.habits import has_goal, plan_advance
from sbg_env._opponents.value.appraisal import Value
from sbg_env._opponents.value.pairs import TARGETS_NOW
from sbg_env._opponents.value.weighing import Player, take_stock, weigh

LEAST_TURN = 0.75  # A shorter way back is a blocked model's fidgeting.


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
        row, heading = action // actions.HEADINGS, action % actions.HEADINGS
        wanted = heading % 2 == row if row < 2 else heading % 4 == 0
        choice = menu.choices[action]
        if menu.offered[action] and wanted and _leads_on(model, choice.end):
            _adopt_leg(plan, choice)
            weigh(player, model, True)


@kernel
def _adopt_leg(plan: Plan, choice: Choice) -> None:
    begin(plan, choice.command.model, Verb.MOVE)
    copy_command(plan.command, choice.command)
    copy_place(plan.end, choice.end)
    plan.end.escapes = choice.end.escapes


@kernel
def _leads_on(model: Model, end: Place) -> bool:
    """A model never doubles back toward where its move began, whatever the network says."""
    gone = (model.x - model.began_x) ** 2 + (model.y - model.began_y) ** 2
    going = (end.x - model.began_x) ** 2 + (end.y - model.began_y) ** 2
    climbs_back = model.z != model.began_z and end.z == model.began_z and going < gone + 4.0
    return model.orders == 0 or (going >= gone and not climbs_back)


@kernel
def _follows_on(player: Player, model: Model, goal: int, end: Place) -> bool:
    """A route may turn back round a corner, if the move so far has been toward the same goal."""
    if norm(end.x - model.x, end.y - model.y) < LEAST_TURN:
        return False
    then = route_cost(player.nav, model, goal, model.began_x, model.began_y)
    gone = norm(model.x - model.began_x, model.y - model.began_y)
    return cost_from_here(player.table.board, player.nav, model, goal) <= then - gone / 2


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
            if is_new and (
                _leads_on(model, plan.end) or _follows_on(player, model, goal, plan.end)
            ):
                weigh(player, model, False)
    if not has_goal(table, model) and menu.enemy_count > 0:
        survey(table, model, model.move_left)
        found = plan_chase(table, player.nav, model, table.models[menu.enemies[0].index], plan)
        if found and _leads_on(model, plan.end):
            weigh(player, model, False)


@kernel
def _try_the_rest(player: Player, model: Model) -> None:
    """Last to first, so that the many tests come when there is a good order to beat."""
    table, menu = player.table, player.scratch.menu
    for action in range(actions.STAND, actions.CLIMB - 1 if on_table(model) else -1, -1):
        choice = menu.choices[action]
        if not menu.offered[action] or choice.command.verb == Verb.END:
            continue
        may_go = action >= actions.CHARGE or not on_table(model) or _leads_on(model, choice.end)
        if not may_go and actions.ROUTE <= action < actions.LADDER:
            may_go = _follows_on(
                player, model, menu.goals[action - actions.ROUTE].index, choice.end
            )
        if may_go and plan_command(table, choice.command, table.scratch.plan) == Verdict.LEGAL:
            weigh(player, model, False)
