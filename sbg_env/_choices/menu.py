"""The order behind each discrete action. The mask and the step both come from these plans."""

from sbg_env._choices import actions
from sbg_env._choices.actions import HEADINGS, direction
from sbg_env._choices.aimed import plan_aimed
from sbg_env._choices.fan import NOT_PLAIN, spread_fan, sweep_heading
from sbg_env._choices.guide import Guide
from sbg_env._choices.headings import (
    fill_heading,
    fill_off_the_ground,
    fill_plain_heading,
    is_afoot,
    leg_length,
    offer,
    plan_fan,
    plan_off_the_ground,
    plan_plain_leg,
)
from sbg_env._choices.outlook import look
from sbg_env._engine.jit import kernel
from sbg_env._engine.orders import may_try
from sbg_env._engine.plan import (
    Plan,
    Verb,
    Verdict,
)
from sbg_env._engine.records import Rows
from sbg_env._engine.state import Model, may_move
from sbg_env._engine.survey import survey
from sbg_env._engine.sweep import sweep
from sbg_env._engine.table import Table
from sbg_env._engine.turn import queue_rank


@kernel
def fill_menu(table: Table, guide: Guide, model: Model, detailed: bool) -> None:
    """Plan every action but `wait`, for a model that may take orders. Leaves `look` done.

    Unless it is `detailed`, the menu says only which actions are offered.
    """
    desk = guide.desk
    survey(table, model, model.move_left)
    look(table, guide, model)
    fill_fan(table, guide, model, detailed)
    for rank in range(desk.goal_count):
        desk.offered[actions.ROUTE + rank] = True
    _fill_aimed(table, guide, model, actions.ROUTE, actions.ROUTE + desk.goal_count * detailed)
    _fill_aimed(table, guide, model, actions.LADDER, actions.LADDER + desk.ladder_count)
    _fill_aimed(table, guide, model, actions.DOORWAY, actions.DOORWAY + desk.doorway_count)
    _fill_aimed(table, guide, model, actions.STAND, actions.WAIT)
    for rank in range(min(desk.enemy_count, actions.CHARGE_ROUND - actions.CHARGE)):
        _fill_aimed(table, guide, model, actions.CHARGE + rank, actions.CHARGE + rank + 1)
        if desk.offered[actions.CHARGE + rank]:  # The other ways are tried only then.
            for first, stop in (
                (actions.CHARGE_ROUND, actions.CHARGE_TWO),
                (actions.CHARGE_TWO, actions.STAND),
            ):
                _fill_aimed(table, guide, model, first + rank, min(first + rank + 1, stop))


@kernel
def fill_fan(table: Table, guide: Guide, model: Model, detailed: bool) -> None:
    """Clear the menu and fill in its fan, for the model that `work.around` has surveyed."""
    desk, around = guide.desk, table.work.around
    desk.offered[:] = 0
    if is_afoot(model):
        walks = may_try(around, model, Verb.MOVE) == Verdict.LEGAL
        spread_fan(around, model.side, desk.fan)
        for heading in range(HEADINGS):
            if desk.fan.legs[heading] == NOT_PLAIN:
                sweep_heading(around, model.side, desk.fan, heading)
                fill_heading(table, guide, model, heading, walks, detailed)
            else:
                fill_plain_heading(guide, model, heading, detailed)
    else:
        desk.fan.legs[:] = NOT_PLAIN
        fill_off_the_ground(table, guide, model)


@kernel
def _fill_aimed(table: Table, guide: Guide, model: Model, start: int, stop: int) -> None:
    for action in range(start, stop):
        if plan_aimed(table, guide, model, action, table.work.plan):
            offer(guide.desk, action, table.work.plan)


@kernel
def plan_action(
    table: Table, guide: Guide, model: Model, action: int, legs: Rows[float], plan: Plan
) -> bool:
    """Plan one action that the menu offered. `legs` are those of the fan that it was made with."""
    heading = action % HEADINGS
    if action < actions.CLIMB and legs[heading] != NOT_PLAIN:
        plan_plain_leg(model, action - heading, heading, legs[heading], plan)
        return True
    is_leg = action < actions.CLIMB and is_afoot(model)
    reach = leg_length(model, action - heading) if is_leg else model.move_left
    around = survey(table, model, min(reach, model.move_left))
    if action >= actions.ROUTE:
        if action < actions.STAND:
            look(table, guide, model)
        return plan_aimed(table, guide, model, action, plan)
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
