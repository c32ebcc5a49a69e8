"""L7: the tests that open a model's turn."""

from sbg_env._engine.data.board import Ground
from sbg_env._engine.data.log import Result
from sbg_env._engine.data.state import Model, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.courage import hold_or_flee
from sbg_env._engine.rules.swimming import stay_afloat
from sbg_env._engine.space.survey import overlaps
from sbg_env._jit.decorators import rare


@rare
def take_opening_tests(table: Table, model: Model, swims: bool) -> None:
    """If its order `swims`, that takes the test for deep water."""
    if table.state.broken[model.side] and on_table(model):
        hold_or_flee(table, model)
    if not on_table(model):
        return
    if not overlaps(table, Ground.DEEP_WATER, model, model.x, model.y):
        wallows = model.prone and not model.monster
        if wallows and overlaps(table, Ground.SHALLOW_WATER, model, model.x, model.y):
            stay_afloat(table, model, 0)
    elif not (swims or model.swam):
        model.swam = True
        if stay_afloat(table, model, 0) == Result.PASSED:
            model.move_left /= 2


@rare
def try_the_idle(table: Table, side: int) -> None:
    """As a side's moves end, for those that had no order: heroes first."""
    for heroes in (True, False):
        for model in table.models:
            idle = model.side == side and model.orders == 0 and not model.engaged
            if idle and model.hero == heroes:
                take_opening_tests(table, model, False)
