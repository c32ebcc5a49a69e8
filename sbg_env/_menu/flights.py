"""Flights that go as far toward somewhere as there is room to land."""

import math

from sbg_env._engine.data.plan import Plan, Verb, Verdict
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_order
from sbg_env._engine.rules.calls import reach_of_call
from sbg_env._engine.rules.flying import flight_range, may_take_off
from sbg_env._engine.space.geometry import NEVER, norm, turned, unit, zigzag
from sbg_env._jit.decorators import rare

STEP = 0.75  # Between the landings that are tried.
SWERVE = math.radians(12)
SWERVES = 5


@rare
def plan_flight_along(
    table: Table, model: Model, dx: float, dy: float, length: float, plan: Plan
) -> bool:
    if may_take_off(table, model) != Verdict.LEGAL:
        return False
    length = min(length, flight_range(model), reach_of_call(table, model, dx, dy))
    while length > STEP / 2:
        if try_order(table, model, Verb.FLY, model.x + dx * length, model.y + dy * length, plan):
            return True
        length -= STEP
    return False


@rare
def plan_flight_to(table: Table, model: Model, x: float, y: float, plan: Plan) -> bool:
    """Of a few headings, the one that lands nearest to a point."""
    length, (dx, dy) = norm(x - model.x, y - model.y), unit(x - model.x, y - model.y)
    best_x, best_y, least = NEVER, NEVER, length - STEP
    for attempt in range(SWERVES):
        way_x, way_y = turned(dx, dy, zigzag(attempt) * SWERVE)
        if plan_flight_along(table, model, way_x, way_y, length, plan):
            short = 0.0 if plan.end.escapes else norm(x - plan.end.x, y - plan.end.y)
            if short < least:
                best_x, best_y, least = plan.command.x, plan.command.y, short
    return best_x < NEVER and try_order(table, model, Verb.FLY, best_x, best_y, plan)
