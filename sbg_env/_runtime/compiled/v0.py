"""The entry points of the `-v0` encoding."""

from sbg_env._encoding.seam import Encoding
from sbg_env._encoding.v0.continuous import plan_controls
from sbg_env._encoding.v0.encoding import V0Arrays, encode, goes_on, read_action, value_for_good
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._jit.decorators import entry
from sbg_env._jit.records import Rows
from sbg_env._runtime.compiled.loop import Loop, play_on, view_of


@entry
def advance(loop: Loop, arrays: V0Arrays, start: int, stop: int) -> int:
    return play_on(
        loop, Encoding(read_action, goes_on, encode, value_for_good), arrays, start, stop
    )


@entry
def show(loop: Loop, arrays: V0Arrays, model: int) -> None:
    """Fill the first row for any model of the first game."""
    view = view_of(loop, 0)
    encode(view, arrays, 0, view[0].models[model], False)


@entry
def steer(arrays: Arrays, index: int, controls: Rows[float]) -> None:
    """Leave the order that the controls give in `scratch.plan`."""
    table = table_of(arrays)
    plan_controls(table, table.models[index], controls, False, table.scratch.plan)
