"""The order behind each discrete action. The mask and the step both come from these plans."""

from sbg_env._engine.data.plan import Plan, Verb, Verdict
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.rules.calls import is_follower
from sbg_env._engine.rules.orders import may_try
from sbg_env._engine.space.geometry import NEVER
from sbg_env._engine.space.survey import survey
from sbg_env._engine.space.sweep import sweep
from sbg_env._jit.bits import take
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows
from sbg_env._menu import actions
from sbg_env._menu.actions import HEADINGS, direction
from sbg_env._menu.aimed import in_charge_range, plan_aimed
from sbg_env._menu.fan import NOT_PLAIN, spread_fan, sweep_heading
from sbg_env._menu.flights import plan_flight_along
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
from sbg_env._menu.scratch import MenuScratch
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.steering import goes_somewhere


@kernel
def fill_menu(
    table: Table, nav: Navigator, menu: MenuScratch, model: Model, detailed: bool
) -> None:
    """Plan every action but `wait`, for a model that may take orders. Leaves `look` done.

    Unless it is `detailed`, the menu says only which actions are offered.
    """
    survey(table, model, model.move_left)
    look(table, nav, menu, model)
    fill_fan(table, menu, model, detailed)
    for rank in range(menu.goal_count):
        menu.offered[actions.ROUTE + rank] = True
    _fill_aimed(table, nav, menu, model, actions.ROUTE, actions.ROUTE + menu.goal_count * detailed)
    _fill_aimed(table, nav, menu, model, actions.LADDER, actions.LADDER + menu.ladder_count)
    _fill_aimed(table, nav, menu, model, actions.DOORWAY, actions.DOORWAY + menu.doorway_count)
    plan = table.scratch.plan
    if _plan_posture(table, model, plan):
        offer(menu, _posture_action(model), plan)
    try_simple(table, model, Verb.END, plan)
    offer(menu, actions.END, plan)
    for rank in range(min(menu.enemy_count, actions.CHARGE_ROUND - actions.CHARGE)):
        if in_charge_range(model, table.models[menu.enemies[rank].index]):
            _fill_charges(table, nav, menu, model, rank)


@kernel
def _posture_action(model: Model) -> int:
    return actions.STAND if model.prone else actions.LIE


@kernel
def _plan_posture(table: Table, model: Model, plan: Plan) -> bool:
    return try_simple(table, model, Verb.STAND if model.prone else Verb.LIE, plan)


@kernel
def _fill_charges(table: Table, nav: Navigator, menu: MenuScratch, model: Model, rank: int) -> None:
    """The other ways to charge an enemy are tried only if the straight one is offered."""
    plain, round_, two = actions.CHARGE, actions.CHARGE_ROUND, actions.CHARGE_TWO
    _fill_aimed(table, nav, menu, model, plain + rank, plain + rank + 1)
    if menu.offered[plain + rank]:
        _fill_aimed(table, nav, menu, model, round_ + rank, min(round_ + rank + 1, two))
        _fill_aimed(table, nav, menu, model, two + rank, min(two + rank + 1, actions.STAND))


@kernel
def fill_fan(table: Table, menu: MenuScratch, model: Model, detailed: bool) -> None:
    """Clear the menu and fill in its fan, for the model that `scratch.around` has surveyed."""
    around = table.scratch.around
    menu.offered[:] = 0
    if is_afoot(model):
        walks = may_try(around, model, Verb.MOVE) == Verdict.LEGAL
        others = spread_fan(around, model.side, menu.fan)
        fill_plain_headings(menu, model, detailed)
        while others:
            heading, others = take(others, 0)
            sweep_heading(around, model.side, menu.fan, heading)
            fill_heading(table, menu, model, heading, walks, detailed)
        if model.fly or is_follower(table, model):
            _amend_fan(table, menu, model)
    else:
        menu.fan.legs[:] = NOT_PLAIN
        fill_off_the_ground(table, menu, model)


@rare
def _amend_fan(table: Table, menu: MenuScratch, model: Model) -> None:
    """A follower's legs stop where it would stray, and a flyer crosses by flying."""
    plan = table.scratch.plan
    for heading in range(HEADINGS):
        dx, dy = direction(model.side, heading)
        if is_follower(table, model):
            sweep(table.scratch.around, dx, dy)
            menu.fan.legs[heading] = NOT_PLAIN
            for row in range(actions.FULL, actions.CLIMB, HEADINGS):
                wanted, menu.offered[row + heading] = menu.offered[row + heading] != 0, False
                if wanted and plan_fan(table, model, row, plan) and goes_somewhere(model, plan):
                    offer(menu, row + heading, plan)
        if model.fly and plan_flight_along(table, model, dx, dy, NEVER, plan):
            offer(menu, actions.CROSS + heading, plan)


@kernel
def _fill_aimed(
    table: Table, nav: Navigator, menu: MenuScratch, model: Model, start: int, stop: int
) -> None:
    for action in range(start, stop):
        if plan_aimed(table, nav, menu, model, action, table.scratch.plan):
            offer(menu, action, table.scratch.plan)


@kernel
def plan_action(
    table: Table,
    nav: Navigator,
    menu: MenuScratch,
    model: Model,
    action: int,
    legs: Rows[float],
    plan: Plan,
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
        look(table, nav, menu, model)
        return plan_aimed(table, nav, menu, model, action, plan)
    if not is_afoot(model):
        return plan_off_the_ground(table, model, action - heading, heading, plan)
    dx, dy = direction(model.side, heading)
    flies = model.fly and action >= actions.CROSS
    if flies and plan_flight_along(table, model, dx, dy, NEVER, plan):
        return True
    sweep(around, dx, dy)
    return plan_fan(table, model, action - heading, plan)
