"""`tactician`: weighs each charge against the best way on, and against keeping out of harm's way.

The weights here and in `strategy`, `melee` and `posts` were tuned by an evolution strategy against
`pathfinder`, on training levels of Skirmish and Ruins.
"""

import math

from sbg_env._engine.data.board import Goal
from sbg_env._engine.data.plan import Place, Plan, Verb, Verdict, begin, copy_command, set_place
from sbg_env._engine.data.state import NOBODY, Model, Status, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_charge, try_order
from sbg_env._engine.rules.barriers import BARRIER_REACH
from sbg_env._engine.rules.dice import chances_of_test
from sbg_env._engine.rules.flying import charge_range
from sbg_env._engine.rules.goals import counts, would_count
from sbg_env._engine.rules.jumping import rides_off
from sbg_env._engine.rules.orders import plan_order
from sbg_env._engine.rules.queue import is_queued, next_model
from sbg_env._engine.rules.wounds import harm_of_failure
from sbg_env._engine.space.geometry import NEVER, norm, unit
from sbg_env._engine.space.sight import gap_between
from sbg_env._jit.decorators import kernel
from sbg_env._menu import actions
from sbg_env._menu.aimed import enemy_beside, plan_charge_round
from sbg_env._menu.menu import fill_fan
from sbg_env._menu.outlook import look
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import cost_from_here
from sbg_env._navigation.steering import goes_somewhere
from sbg_env._opponents.habits import has_goal, plan_advance, plan_pursuit, plan_recovery
from sbg_env._opponents.melee import charge_value, danger
from sbg_env._opponents.pathfinder import plan_best_entry, plan_hunt
from sbg_env._opponents.posts import escort_post, sentry_post
from sbg_env._opponents.roles import is_pressing, precedence
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.strategy import forecast, power, prospect, stake

DITHER = 0.027  # How much better than the route another way must look, since its cost is less sure.
CAUTION = 0.11  # The cost of lying prone after a fall, spread over all the results of the test.
POST = 0.21  # What standing at a post is worth, beyond standing at the marker.
EAGERNESS = 0.42  # Added to the value of every charge.
BLOCKED = 0.88  # The share of its Move that a model keeps when its leg is stopped by another model.
SHOVE = 0.18  # What it is worth that a lost fight would push a model off its marker.
CHARGES_TRIED = 4


@kernel
def pick_model(table: Table, nav: Navigator, scratch: ScriptScratch) -> int:
    """Those that can charge go first, the strongest ahead, since a charge takes away a zone. Then
    come those in front, so that nobody is in the way of a friend."""
    side, queued = table.state.decision.side, next_model(table)
    if table.board.goal == Goal.HOLD:
        forecast(table, nav, scratch, side)
    if is_pressing(table, table.models[queued]):
        return queued
    best, most = queued, -NEVER
    for model in table.models:
        if not is_queued(table, model) or not on_table(model):
            continue
        urgency = 0.0
        if has_goal(table, model):
            goal = model.intent if table.board.goal == Goal.HOLD else side
            urgency = -cost_from_here(table.board, nav, model, goal)
        for enemy in table.models:
            if (
                enemy.side != side
                and on_table(enemy)
                and gap_between(model, enemy) <= charge_range(model)
            ):
                urgency += 100 * (1 + power(model))
                break
        urgency += 1e4 * precedence(table, model)
        if urgency > most:
            best, most = model.index, urgency
    return best


@kernel
def plan_tactician(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> bool:
    """`pick_model` must have been called, even if its pick was not taken."""
    if plan_recovery(table, model, plan):
        return True
    goal = model.intent if table.board.goal == Goal.HOLD else model.side
    if model.status == Status.RESERVE:
        if has_goal(table, model):
            return plan_best_entry(table, nav, model, goal, plan)
        return plan_hunt(table, nav, scratch, model, plan)

    look(table, nav, scratch.menu, model)
    set_place(plan.end, model.x, model.y, model.z, 0.0)
    begin(plan, model.index, Verb.END)
    scratch.best_value = -NEVER
    _consider(scratch, plan, _place_value(table, nav, scratch, model, plan.end, 0.0))
    if not has_goal(table, model):
        _consider_hunting(table, nav, scratch, model, plan)
    elif table.board.goal == Goal.ESCAPE and model.worth == 0.0:
        _consider_escorting(table, nav, scratch, model, plan)
    else:
        _consider_advancing(table, nav, scratch, model, goal, plan)
    _consider_charges(table, nav, scratch, model, plan)

    begin(plan, model.index, scratch.best.verb)
    copy_command(plan.command, scratch.best)
    return plan_order(table, table.scratch.around, model, plan) == Verdict.LEGAL


@kernel
def _consider(scratch: ScriptScratch, plan: Plan, value: float) -> None:
    if value > scratch.best_value:
        scratch.best_value = value
        copy_command(scratch.best, plan.command)


@kernel
def _place_value(
    table: Table,
    nav: Navigator,
    scratch: ScriptScratch,
    model: Model,
    place: Place,
    move_left: float,
) -> float:
    if place.escapes:
        return model.worth + 1.0
    value = prospect(table, nav, scratch, model, place.x, place.y, place.z, move_left)
    return value - danger(table, nav, scratch, model, place)


@kernel
def _consider_advancing(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, goal: int, plan: Plan
) -> None:
    board, staying = table.board, scratch.best_value
    if board.goal == Goal.HOLD and _consider_post(table, nav, scratch, model, plan):
        return
    if plan_advance(table, nav, model, goal, plan):
        _consider_route(table, nav, scratch, model, staying, plan)
    if not model.on_face:
        _consider_the_fan(table, nav, scratch, model, plan)


@kernel
def _consider_route(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, staying: float, plan: Plan
) -> None:
    blocked = plan.hindrance.model != NOBODY
    left = (model.move_left - plan.end.cost) * (BLOCKED if blocked else 1.0)
    if plan.command.verb != Verb.MOVE or left > model.radius:
        # The route has weighed a crossing's dice, and a move is judged by its last leg.
        value = prospect(
            table,
            nav,
            scratch,
            model,
            plan.end.x,
            plan.end.y,
            plan.end.z,
            0.0 if plan.tested else left,
        )
        value -= danger(table, nav, scratch, model, plan.end)
        _consider(scratch, plan, max(value, staying + 1e-3))
        return
    _consider(scratch, plan, _place_value(table, nav, scratch, model, plan.end, 0.0))


@kernel
def _consider_the_fan(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> None:
    """Orders that end the move. A route knows nothing of other models, nor of the Move left, so a
    jump here and now, or a leg that swerves out of danger, may do better."""
    fill_fan(table, scratch.menu, model, True)
    own_stake = stake(table, nav, scratch, model, model.side)
    staying = prospect(table, nav, scratch, model, model.x, model.y, model.z, 0.0)
    for action, choice in enumerate(scratch.menu.choices[: actions.ROUTE]):
        end, verb = choice.end, choice.command.verb
        spent = end.cost > model.move_left - model.radius or end.escapes
        if not scratch.menu.offered[action] or end.on_face or (verb == Verb.MOVE and not spent):
            continue
        if rides_off(model, verb):
            continue
        left = 0.0 if choice.tested else model.move_left - end.cost
        value = _place_value(table, nav, scratch, model, end, left) - DITHER
        if choice.tested:
            fails, _ = chances_of_test(model, verb)
            harm = harm_of_failure(model, verb, choice.fall) * own_stake
            value += fails * (staying - harm - value) - (CAUTION if verb != Verb.JUMP else 0.0)
        copy_command(plan.command, choice.command)
        _consider(scratch, plan, value)


@kernel
def _consider_post(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> bool:
    """Returns whether the model has no more need of its route."""
    board, marker = table.board, table.board.markers[model.intent]
    there = counts(board, marker, model)
    if (
        model.on_face
        or norm(marker.x - model.x, marker.y - model.y) > model.move_left + board.marker_radius + 1
    ):
        return there
    x, y = sentry_post(table, nav, scratch, model)
    off = norm(x - model.x, y - model.y)
    if there and off < model.radius / 2:
        scratch.best_value += POST
        return True
    if not (try_order(table, model, Verb.MOVE, x, y, plan) and goes_somewhere(model, plan)):
        return there
    end = plan.end
    if not would_count(board, marker, model, end.x, end.y, end.z):
        return there
    nearer = 1.0 - min(norm(x - end.x, y - end.y) / max(min(off, 2.0), 0.1), 1.0)
    _consider(scratch, plan, _place_value(table, nav, scratch, model, end, 0.0) + POST * nearer)
    return True


@kernel
def _consider_hunting(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> None:
    """Go after the enemy that is worth most for the time that it takes to reach."""
    menu, quarry, most = scratch.menu, NOBODY, 0.0
    for near in menu.enemies[: menu.enemy_count]:
        enemy = table.models[near.index]
        prize = stake(table, nav, scratch, enemy, model.side) / (0.5 + power(enemy))
        prize /= (1.0 + math.sqrt(near.squared) / max(model.move, 1.0)) * (
            2.0 if enemy.engaged else 1.0
        )
        if prize > most:
            quarry, most = enemy.index, prize
    staying = scratch.best_value
    if quarry != NOBODY and plan_pursuit(table, nav, model, table.models[quarry], plan):
        # Whatever the danger: a hunter that hangs back loses, or draws at best.
        _consider(scratch, plan, staying + 1e-3)


@kernel
def _consider_escorting(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> None:
    staying = scratch.best_value
    x, y = escort_post(table, scratch, model)
    if x < NEVER and norm(x - model.x, y - model.y) < model.radius:
        return
    if x < NEVER and try_order(table, model, Verb.MOVE, x, y, plan) and goes_somewhere(model, plan):
        _consider(scratch, plan, staying + 1e-3)
    elif model.move_left > model.move / 2 and plan_advance(table, nav, model, model.side, plan):
        runners = False
        for friend in table.models:
            runners |= (
                friend.side == model.side and friend.worth > 0.0 and friend.status <= Status.RESERVE
            )
        if not (runners and plan.end.escapes):
            _consider(scratch, plan, staying + 1e-3)


@kernel
def _consider_charges(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> None:
    menu = scratch.menu
    for rank in range(min(menu.enemy_count, CHARGES_TRIED)):
        enemy = table.models[menu.enemies[rank].index]
        if gap_between(model, enemy) > charge_range(model) + BARRIER_REACH:
            continue
        if not try_charge(table, model, enemy.index, NOBODY, plan):
            continue
        _consider_charge(table, nav, scratch, model, plan)
        if plan_charge_round(table, model, enemy, plan):
            _consider_charge(table, nav, scratch, model, plan)
        if table.board.goal == Goal.HOLD and _plan_charge_inside(table, model, enemy, plan):
            _consider_charge(table, nav, scratch, model, plan)
        beside = enemy_beside(table, scratch.menu, model, rank)
        if beside != NOBODY and try_charge(table, model, enemy.index, beside, plan):
            _consider_charge(table, nav, scratch, model, plan)


@kernel
def _plan_charge_inside(table: Table, model: Model, enemy: Model, plan: Plan) -> bool:
    """Round to the enemy's side that is nearest the marker: to count there, and to push it off."""
    marker = table.board.markers[model.intent]
    if norm(marker.x - enemy.x, marker.y - enemy.y) > table.board.marker_radius + 4 * model.radius:
        return False
    begin(plan, model.index, Verb.CHARGE)
    command = plan.command
    command.target, command.x, command.y, command.has_point = enemy.index, marker.x, marker.y, True
    return plan_order(table, table.scratch.around, model, plan) == Verdict.LEGAL


@kernel
def _consider_charge(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> None:
    end, board = plan.end, table.board
    value = prospect(table, nav, scratch, model, end.x, end.y, end.z, 0.0)
    if board.goal == Goal.HOLD and board.fights:
        value += _shove_value(table, model, table.models[plan.command.target], end)
    _consider(scratch, plan, value + charge_value(table, nav, scratch, model, plan) + EAGERNESS)


@kernel
def _shove_value(table: Table, model: Model, enemy: Model, end: Place) -> float:
    """The loser of a fight backs away an inch, which may take it off a marker."""
    board, value = table.board, 0.0
    dx, dy = unit(enemy.x - end.x, enemy.y - end.y)
    for marker in board.markers[: board.marker_count]:
        if counts(board, marker, enemy):
            value += not would_count(board, marker, enemy, enemy.x + dx, enemy.y + dy, enemy.z)
        if would_count(board, marker, model, end.x, end.y, end.z):
            value -= not would_count(board, marker, model, end.x - dx, end.y - dy, end.z)
    return SHOVE * value
