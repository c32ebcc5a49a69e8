"""The entry points of the `-v1` encoding.

Previews, planes and overviews have their own, so that nobody waits for them without asking.
"""

from typing import Any

from sbg_env._encoding.seam import Encoding
from sbg_env._encoding.v1.encoding import (
    V1Arrays,
    encode,
    encode_previews,
    goes_on,
    read_action,
    value_for_good,
)
from sbg_env._encoding.v1.overview import show_overview
from sbg_env._encoding.v1.planes import draw_planes
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._encoding.v1.teams import member_at
from sbg_env._engine.data.state import NOBODY
from sbg_env._jit.decorators import entry, kernel
from sbg_env._jit.records import Rows
from sbg_env._runtime.compiled.loop import Loop, play_on, view_of, was_shown


@entry
def advance(loop: Loop, arrays: V1Arrays, start: int, stop: int) -> int:
    encoding = Encoding(read_action, goes_on, encode, value_for_good)
    return play_on(loop, encoding, arrays, start, stop)


@kernel
def _model_in(loop: Loop, team: int, row: int) -> int:
    """Whom a row of the observations is about; `NOBODY` for an empty place in a team."""
    index = row // max(team, 1)
    table, model = view_of(loop, index)[0], loop[0][2][index].model
    return member_at(table, table.models[model], row % team) if team > 0 else model


@entry
def show_previews(
    loop: Loop, arrays: V1Arrays, rows: Rows[Rows[float]], start: int, stop: int
) -> None:
    team, each = arrays[5], max(arrays[5], 1)
    for row in range(start * each, stop * each):
        if was_shown(loop, row // each):
            rows[row][:] = 0.0
            view, model = view_of(loop, row // each), _model_in(loop, team, row)
            if model != NOBODY:
                encode_previews(view, arrays, row, view[0].models[model], rows[row])


@entry
def show_planes(loop: Loop, team: int, pixels: Rows[Rows[int]], start: int, stop: int) -> None:
    each = max(team, 1)
    for row in range(start * each, stop * each):
        if was_shown(loop, row // each):
            table, model = view_of(loop, row // each)[0], _model_in(loop, team, row)
            if model == NOBODY:
                pixels[row][:] = 0
            else:
                draw_planes(table, table.models[model], pixels[row])


@entry
def show_overviews(loop: Loop, scratch: Rows[ViewScratch], rows: Any, cuts: Rows[int]) -> None:
    """Each game, as its learner sees it. `cuts` are where a zeroed row's later tables begin."""
    for index, slot in enumerate(loop[0][2]):
        row, a, b, c = rows[index], cuts[0], cuts[1], cuts[2]
        parts = row[:a], row[a:b], row[b:c], row[c:]
        show_overview(view_of(loop, index), scratch[0], slot.report.side, parts)


@entry
def show(loop: Loop, arrays: V1Arrays, model: int) -> None:
    """Fill the first game's rows, for any of its models."""
    view = view_of(loop, 0)
    encode(view, arrays, 0, view[0].models[model], False)
