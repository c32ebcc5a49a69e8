"""Observations and continuous actions for one `Game`, outside the loop."""

from sbg_env._encoding.v0.continuous import plan_controls
from sbg_env._encoding.v0.showing import Outputs, show_to
from sbg_env._engine.data.state import NOBODY
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.turn import next_model
from sbg_env._jit.decorators import entry
from sbg_env._jit.records import Rows
from sbg_env._navigation.navigator import NavigatorArrays, navigator_of


@entry
def show(arrays: Arrays, nav: NavigatorArrays, index: int, outputs: Outputs) -> int:
    """Fill the first row of the outputs for a model, or the next in the queue; return its index."""
    table = table_of(arrays)
    index = next_model(table) if index == NOBODY else index
    show_to(table, navigator_of(nav), table.models[index], False, outputs, 0)
    return index


@entry
def steer(arrays: Arrays, index: int, controls: Rows[float]) -> None:
    """Leave the order that the controls give in `scratch.plan`."""
    table = table_of(arrays)
    plan_controls(table, table.models[index], controls, False, table.scratch.plan)
