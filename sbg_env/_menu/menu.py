"""The order behind each discrete action. The mask and the step both come from these plans."""

from sbg_env._engine.data.plan import Plan, Verb, Verdict
from sbg_env._engine.data.state import Model, may_move
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.rules.orders import may_try
from sbg_env._engine.rules.turn import queue_rank
from sbg_env._engine.space.survey import survey
from sbg_env._engine.space.sweep import sweep
from sbg_env._jit.bits import take
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._menu import actions
from sbg_env._menu.actions import HEADINGS, direction
from sbg_env._menu.aimed import in_charge_range, plan_aimed
from sbg_env._menu.fan import NOT_PLAIN, spread_fan, sweep_heading
from sbg_env._menu.headings import (
    fill_heading,
    fill_off_the_ground,
    fill_plain_headings,
    is_afoot,
    leg_length,
    offer,
    plan_fan,
    plan_off_the_ground,
    plan_plain_leg,
)
from sbg_env._menu.outlook import look
from sbg_env._navigation.navigator import Navigator


@kernel
def fill_menu(table: Table, nav: Navigator, model: Model, detailed: bool) -> None:
    """Plan every action but `wait`, for a model that may take orders. Leaves `look` done.

    Unless it is `detailed`, the menu says only which actions are offered.
    """
    desk = nav.desk
    survey(table, model, model.move_left)
    look(table, nav, model)
    fill_fan(table, nav, model, detailed)
    for rank in range(desk.goal_count):
        desk.offered[actions.ROUTE + rank] = True
    _fill_aimed(table, nav, model, actions.ROUTE, actions.ROUTE + desk.goal_count * detailed)
    _fill_aimed(table, nav, model, actions.LADDER, actions.LADDER + desk.ladder_count)
    _fill_aimed(table, nav, model, actions.DOORWAY, actions.DOORWAY + desk.doorway_count)
    plan = table.scratch.plan
    if _plan_posture(table, model, plan):
        offer(desk, _posture_action(model), plan)
    try_simple(table, model, Verb.END, plan)
    offer(desk, actions.END, plan)
    for rank in range(min(desk.enemy_count, actions.CHARGE_ROUND - actions.CHARGE)):
        if in_charge_range(model, table.models[desk.enemies[rank].index]):
            _fill_charges(table, nav, model, rank)


@kernel
def _posture_action(model: Model) -> int:
    return actions.STAND if model.prone else actions.LIE


@kernel
def _plan_posture(table: Table, model: Model, plan: Plan) -> bool:
    return try_simple(table, model, Verb.STAND if model.prone else Verb.LIE, plan)


@kernel
def _fill_charges(table: Table, nav: Navigator, model: Model, rank: int) -> None:
    """The other ways to charge an enemy are tried only if the straight one is offered."""
    plain, round_, two = actions.CHARGE, actions.CHARGE_ROUND, actions.CHARGE_TWO
    _fill_aimed(table, nav, model, plain + rank, plain + rank + 1)
    if nav.desk.offered[plain + rank]:
        _fill_aimed(table, nav, model, round_ + rank, min(round_ + rank + 1, two))
        _fill_aimed(table, nav, model, two + rank, min(two + rank + 1, actions.STAND))


@kernel
def fill_fan(table: Table, nav: Navigator, model: Model, detailed: bool) -> None:
    """Clear the menu and fill in its fan, for the model that `scratch.around` has surveyed."""
    desk, around = nav.desk, table.scratch.around
    desk.offered[:] = 0
    if is_afoot(model):
        walks = may_try(around, model, Verb.MOVE) == Verdict.LEGAL
        others = spread_fan(around, model.side, desk.fan)
        fill_plain_headings(desk, model, detailed)
        while others:
            heading, others = take(others, 0)
            sweep_heading(around, model.side, desk.fan, heading)
            fill_heading(table, nav, model, heading, walks, detailed)
    else:
        desk.fan.legs[:] = NOT_PLAIN
        fill_off_the_ground(table, nav, model)


@kernel
def _fill_aimed(table: Table, nav: Navigator, model: Model, start: int, stop: int) -> None:
    for action in range(start, stop):
        if plan_aimed(table, nav, model, action, table.scratch.plan):
            offer(nav.desk, action, table.scratch.plan)


@kernel
def plan_action(
    table: Table, nav: Navigator, model: Model, action: int, legs: Rows[float], plan: Plan
) -> bool:
    """Plan one action that the menu offered. `legs` are those of the fan that it was made with."""
    heading = action % HEADINGS
    if action < actions.CLIMB and legs[heading] != NOT_PLAIN:
        plan_plain_leg(model, action - heading, heading, legs[heading], plan)
        return True
    if action == actions.END:
        return try_simple(table, model, Verb.END, plan)
    if action >= actions.STAND:
        survey(table, model, 0.0)
        return action == _posture_action(model) and _plan_posture(table, model, plan)
    is_leg = action < actions.CLIMB and is_afoot(model)
    reach = leg_length(model, action - heading) if is_leg else model.move_left
    around = survey(table, model, min(reach, model.move_left))
    if action >= actions.ROUTE:
        look(table, nav, model)
        return plan_aimed(table, nav, model, action, plan)
    if not is_afoot(model):
        return plan_off_the_ground(table, model, action - heading, heading, plan)
    dx, dy = direction(model.side, heading)
    sweep(around, dx, dy)
    return plan_fan(table, model, action - heading, plan)


@kernel
def may_wait(table: Table, model: Model) -> bool:
    """Once a turn, an unmoved model may let a fellow go first."""
    if model.waited or model.orders > 0:
        return False
    for other in table.models:
        fellow = other.side == model.side and other.index != model.index
        if fellow and may_move(other) and queue_rank(other) == queue_rank(model):
            return True
    return False
