"""The entry points of the `-v1` encoding.

Previews and planes have their own, so that nobody waits for them to compile without asking.
"""

from sbg_env._encoding.seam import Encoding
from sbg_env._encoding.v1.actions import ACTIONS
from sbg_env._encoding.v1.continuous import plan_controls
from sbg_env._encoding.v1.discrete import look_round, plan_discrete
from sbg_env._encoding.v1.encoding import (
    V1Arrays,
    encode,
    encode_previews,
    read_action,
    value_for_good,
)
from sbg_env._encoding.v1.planes import draw_planes
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import entry
from sbg_env._jit.records import Rows
from sbg_env._menu.headings import offer
from sbg_env._runtime.compiled.loop import Loop, play_on, view_of, was_shown


@entry
def advance(loop: Loop, arrays: V1Arrays, start: int, stop: int) -> int:
    return play_on(loop, Encoding(read_action, encode, value_for_good), arrays, start, stop)


@entry
def show_previews(
    loop: Loop, arrays: V1Arrays, rows: Rows[Rows[float]], start: int, stop: int
) -> None:
    for index in range(start, stop):
        if was_shown(loop, index):
            view = view_of(loop, index)
            model = view[0].models[loop[0][2][index].model]
            encode_previews(view, arrays, index, model, rows[index])


@entry
def show_planes(loop: Loop, pixels: Rows[Rows[int]], start: int, stop: int) -> None:
    for index in range(start, stop):
        if was_shown(loop, index):
            table = view_of(loop, index)[0]
            draw_planes(table, table.models[loop[0][2][index].model], pixels[index])


@entry
def show(loop: Loop, arrays: V1Arrays, model: int) -> None:
    """Fill the first row for any model of the first game."""
    view = view_of(loop, 0)
    encode(view, arrays, 0, view[0].models[model], False)


@entry
def plan_actions(loop: Loop, arrays: V1Arrays, index: int) -> None:
    """Put each discrete action of a model on the scratch's menu, and then its controls."""
    view, scratch = view_of(loop, 0), arrays[4][0]
    table = view[0]
    model, plan = table.models[index], table.scratch.plan
    survey(table, model, model.move_left)
    look_round(view, scratch, model)
    for action in range(ACTIONS):
        plan_discrete(view, scratch, model, action, plan)
        offer(scratch.menu, action, plan)
    plan_controls(table, model, arrays[0][0].controls[:], plan)
    offer(scratch.menu, ACTIONS, plan)
