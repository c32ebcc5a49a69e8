"""Continuous actions: a point, and a preference for each verb."""

import numpy as np

from sbg_env._engine.data.board import Edge
from sbg_env._engine.data.plan import Plan, Verb, Verdict, aim, begin
from sbg_env._engine.data.state import NOBODY, Model, Status, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_charge, try_order, try_simple
from sbg_env._engine.rules.orders import is_on_the_spot, plan_order
from sbg_env._engine.rules.queue import may_wait
from sbg_env._engine.space.geometry import NEVER, norm
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._menu.headings import plan_entry

# What each preference is for, after the two numbers of the point. The last is for `wait`.
_POINTED = Verb.MOVE, Verb.JUMP, Verb.LEAP, Verb.CLIMB, Verb.SWIM, Verb.ENTER
_VERBS = np.array([*_POINTED, Verb.CHARGE, Verb.STAND, Verb.LIE, Verb.END])
_WAIT = len(_VERBS)
CONTROLS = 2 + _WAIT + 1
BOTH = 0.25  # A base at the point that comes this near two enemies charges them both.


@kernel
def plan_controls(
    table: Table, model: Model, controls: Rows[float], free_order: bool, plan: Plan
) -> bool:
    """Plan the most preferred legal verb. Returns false if that is to wait."""
    survey(table, model, model.move_left)
    tried = 0
    while True:  # `end` is always legal.
        best, most = NOBODY, -NEVER
        for other in range(_WAIT + 1):
            if not tried >> other & 1 and controls[2 + other] > most:
                best, most = other, controls[2 + other]
        tried |= 1 << best
        if best == _WAIT:
            if free_order and may_wait(table, model):
                return False
        elif _plan_verb(table, model, _VERBS[best], controls[0], controls[1], plan):
            return True


@kernel
def _plan_verb(table: Table, model: Model, verb: Verb, dx: float, dy: float, plan: Plan) -> bool:
    if is_on_the_spot(verb):
        return try_simple(table, model, verb, plan)
    if verb == Verb.ENTER:
        across = model.arrival_edge == Edge.NORTH or model.arrival_edge == Edge.SOUTH
        share = ((dx if across else dy) + 1) / 2
        return model.status == Status.RESERVE and plan_entry(table, model, share, plan)
    scale = facing(model.side) * model.move
    x, y = model.x + dx * scale, model.y + dy * scale
    if verb == Verb.CHARGE:
        return _plan_charge(table, model, x, y, plan)
    return try_order(table, model, verb, x, y, plan)


@kernel
def _plan_charge(table: Table, model: Model, x: float, y: float, plan: Plan) -> bool:
    """The enemy nearest the point: with a second as near, else round to the point, else head on."""
    first, second, least, next_least = NOBODY, NOBODY, NEVER, NEVER
    for enemy in table.models:
        if enemy.side != model.side and on_table(enemy):
            gap = norm(enemy.x - x, enemy.y - y) - enemy.radius - model.radius
            if gap < least:
                first, second, least, next_least = enemy.index, first, gap, least
            elif gap < next_least:
                second, next_least = enemy.index, gap
    if first == NOBODY:
        return False
    if next_least <= BOTH and try_charge(table, model, first, second, plan):
        return True
    begin(plan, model.index, Verb.CHARGE)
    plan.command.target = first
    aim(plan, x, y)
    if plan_order(table, table.scratch.around, model, plan) == Verdict.LEGAL:
        return True
    return try_charge(table, model, first, NOBODY, plan)
