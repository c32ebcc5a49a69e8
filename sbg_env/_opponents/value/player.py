"""The learned player's candidate orders, of which it plans the best."""

from sbg_env._engine.data.board import Edition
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
from sbg_env._engine.rules.attempts import try_answer
from sbg_env._engine.rules.declarations import is_before_moves
from sbg_env._engine.rules.orders import plan_command
from sbg_env._engine.rules.queue import is_asked, is_queued, next_model
from sbg_env._engine.space.geometry import NEVER
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel, rare
from sbg_env._menu import actions
from sbg_env._menu.headings import is_afoot
from sbg_env._menu.menu import fill_menu
from sbg_env._menu.scratch import Choice
from sbg_env._opponents.habits import has_goal, plan_advance, plan_pursuit
from sbg_env._opponents.roles import (
    is_left_behind,
    is_pressing,
    may_back,
    plan_behind,
    plan_catch_up,
    plan_role,
    precedence,
)
from sbg_env._opponents.value.appraisal import Value
from sbg_env._opponents.value.manners import follows_on, leads_on, might_return
from sbg_env._opponents.value.pairs import TARGETS_NOW
from sbg_env._opponents.value.reaching import try_reaching
from sbg_env._opponents.value.weighing import (
    Player,
    allowing_for_flight,
    take_stock,
    weigh,
    weigh_answer,
)

BACKED_FRIENDS = 5


@rare
def plan_best(player: Player, index: int) -> Value:
    """Plan an order for a model or, given `NOBODY`, for whichever it likes.

    It leaves the game as it was, and rolls none of its dice. Returns the best order's value.
    """
    table, scratch, log = player.table, player.scratch, player.table.scratch.log
    logging, log.on = log.on, False
    take_stock(player)
    if is_before_moves(table):
        _try_answers(player, index)
        value = scratch.best.score, scratch.best.lead
    else:
        value = _try_orders(player, table.models[_pick_model(player) if index == NOBODY else index])
    log.on = logging
    plan_command(table, scratch.chosen.command, table.scratch.plan)
    return value


@rare
def _try_answers(player: Player, index: int) -> None:
    table, plan = player.table, player.table.scratch.plan
    begin(plan, NOBODY, Verb.PASS)
    weigh_answer(player)
    for model in table.models:
        for verb in (Verb.HEROIC_MOVE, Verb.HEROIC_MARCH, Verb.YIELD):
            asked = is_asked(table, model) if index == NOBODY else model.index == index
            if asked and try_answer(table, model, verb, plan):
                weigh_answer(player)


@kernel
def _try_orders(player: Player, model: Model) -> Value:
    table, scratch = player.table, player.scratch
    fill_menu(table, player.nav, scratch.menu, model, True)
    _try_legs(player, model)
    _try_routes(player, model)
    try_reaching(player, model)
    _try_the_rest(player, model)
    if table.board.edition != Edition.CLASSIC:
        _try_roles(player, model)
    value = scratch.best.score, scratch.best.lead
    return allowing_for_flight(player, model, value) if table.state.broken[model.side] else value


@rare
def _try_roles(player: Player, model: Model) -> None:
    """A spear goes behind a friend, a banner behind the fighting, and a follower after its hero."""
    table, menu, plan = player.table, player.scratch.menu, player.table.scratch.plan
    for near in menu.friends[: min(menu.friend_count, BACKED_FRIENDS) * is_afoot(model)]:
        friend = table.models[near.index]
        if not may_move(friend) and may_back(table, model, friend):
            survey(table, model, model.move_left)
            if plan_behind(table, model, friend, plan) and leads_on(model, plan.command, plan.end):
                weigh(player, model, True)
    if is_left_behind(table, model):
        survey(table, model, model.move_left)
        if plan_catch_up(table, model, plan):
            weigh(player, model, True)
    if model.banner:
        survey(table, model, model.move_left)
        if plan_role(table, model, plan):
            weigh(player, model, True)


@kernel
def _pick_model(player: Player) -> int:
    """Those that could charge go first, the strongest ahead; then those nearest to their goals."""
    table, queued = player.table, next_model(player.table)
    if is_pressing(table, table.models[queued]):
        return queued
    best, most = queued, -NEVER
    for model in table.models:
        if is_queued(table, model) and on_table(model):
            summary = player.scratch.appraisal.summaries[model.index]
            could_charge = summary.pairs[TARGETS_NOW] > 0.1
            urgency = 100 * could_charge * (2 + summary.extra) - summary.distance
            urgency += 1e4 * precedence(table, model)
            if urgency > most:
                best, most = model.index, urgency
    return best


@kernel
def _try_legs(player: Player, model: Model) -> None:
    """Staying put, and a part of the fan. Finer legs cost more, and gain nothing measurable."""
    menu, plan = player.scratch.menu, player.table.scratch.plan
    begin(plan, model.index, Verb.END)
    weigh(player, model, True)
    shoots = model.bow_range > 0
    for action in range(actions.CLIMB if on_table(model) else 0):
        choice, is_half = menu.choices[action], actions.HALF <= action < actions.SHORT
        wanted = menu.offered[action] != 0 and action % 4 == 2 * is_half  # Half legs go aslant.
        wanted |= shoots and is_half and action % 4 == 0 and menu.offered[action] != 0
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
                weigh(player, model, might_return(table, model, plan.command, plan.end))
    if not has_goal(table, model) and menu.enemy_count > 0:
        survey(table, model, model.move_left)
        found = plan_pursuit(table, player.nav, model, table.models[menu.enemies[0].index], plan)
        if found and leads_on(model, plan.command, plan.end):
            weigh(player, model, False)


@kernel
def _try_the_rest(player: Player, model: Model) -> None:
    """Last to first, so that the many tests come when there is a good order to beat."""
    table, menu = player.table, player.scratch.menu
    for action in range(actions.STAND, actions.CLIMB - 1 if on_table(model) else -1, -1):
        command, end = menu.choices[action].command, menu.choices[action].end
        wanted = menu.offered[action] != 0 and _is_wanted(player, model, action)
        if wanted and plan_command(table, command, table.scratch.plan) == Verdict.LEGAL:
            travels = action < actions.CHARGE and on_table(model)
            weigh(player, model, travels and might_return(table, model, command, end))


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
