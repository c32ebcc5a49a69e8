"""The kernels of the `-v0` encoding."""

from typing import Annotated, Any

from sbg_env._encoding.reward import shaped_value
from sbg_env._encoding.seam import Answer, TableView
from sbg_env._encoding.tallies import tally_sides
from sbg_env._encoding.v0.continuous import CONTROLS, plan_controls
from sbg_env._encoding.v0.facts import ActionRow, state_facts
from sbg_env._encoding.v0.observation import Observation, observe, observe_terrain
from sbg_env._encoding.v0.scratch import ViewScratch
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.queue import may_wait
from sbg_env._jit.decorators import kernel
from sbg_env._jit.prefetch import prefetch
from sbg_env._jit.records import Byte, Record, Rows
from sbg_env._menu.actions import ACTIONS, END, HEADINGS, WAIT
from sbg_env._menu.menu import fill_menu, plan_action
from sbg_env._menu.outlook import look
from sbg_env._navigation.navigator import Navigator

CONTINUOUS = ACTIONS  # In place of a discrete action: obey the controls.

_OBSERVATION, _ACTION_ROW = Observation.dtype, ActionRow.dtype


class Offer(Record):
    """What one game's player was last offered, and its continuous answer."""

    mask: Annotated[Rows[Byte], ACTIONS]
    legs: Annotated[Rows[float], HEADINGS]
    controls: Annotated[Rows[float], CONTROLS]


# A row to a game: offers, observations, masks, and facts (no rows if unwanted). Then the scratch.
V0Arrays = tuple[Rows[Offer], Any, Rows[Rows[int]], Any, Rows[ViewScratch]]


@kernel
def read_action(
    view: TableView, arrays: V0Arrays, row: int, action: int, free_order: bool
) -> Answer:
    table, nav, _ = view
    offers, _, _, facts, scratch = arrays
    offer, plan = offers[row], table.scratch.plan
    if action != CONTINUOUS and not offer.mask[action]:
        return Answer.ILLEGAL
    if action == WAIT or table.state.over:
        return Answer.WAIT
    if len(facts) > 0:
        prefetch(nav.hops)
    model = table.models[table.state.decision.model]
    if action == CONTINUOUS:
        ordered = plan_controls(table, model, offer.controls[:], free_order, plan)
        return Answer.ORDER if ordered else Answer.WAIT
    legal = plan_action(table, nav, scratch[0].menu, model, action, offer.legs[:], plan)
    return Answer.ORDER if legal else Answer.ILLEGAL


@kernel
def goes_on(table: Table, arrays: V0Arrays, row: int) -> bool:
    return False


@kernel
def encode(view: TableView, arrays: V0Arrays, row: int, model: Model, free_order: bool) -> None:
    table, nav, _ = view
    offers, observations, masks, facts, scratches = arrays
    offer, flat, mask, scratch = offers[row], observations[row], masks[row], scratches[0]
    menu = scratch.menu
    prefetch(flat)
    prefetch(mask)
    tally_sides(table, nav, scratch.tallies[:])
    if table.state.over:
        look(table, nav, menu, model)
        menu.offered[:] = 0
        menu.offered[END] = 1  # A mask is never all false.
    else:
        fill_menu(table, nav, menu, model, len(facts) > 0)
        menu.offered[WAIT] = free_order and may_wait(table, model)
    for action in range(ACTIONS):
        mask[action] = offer.mask[action] = menu.offered[action]
    for heading in range(HEADINGS):
        offer.legs[heading] = menu.fan.legs[heading]
    flat[:] = 0.0
    seen = flat.view(_OBSERVATION)[0]
    observe(table, nav, scratch, model, seen)
    if not table.state.over:
        observe_terrain(table, scratch, seen)
    if len(facts) > 0:
        facts[row][:] = 0.0
        _show_facts(table, nav, scratch, model, facts[row].view(_ACTION_ROW))


@kernel
def _show_facts(
    table: Table, nav: Navigator, scratch: ViewScratch, model: Model, rows: Rows[ActionRow]
) -> None:
    if table.state.over:
        rows[END].ends = 1.0
        return
    state_facts(table, nav, scratch, model, rows)
    if scratch.menu.offered[WAIT]:
        rows[WAIT] = rows[END]
        rows[WAIT].ends, rows[WAIT].waits = 0.0, 1.0


@kernel
def value_for_good(table: Table, nav: Navigator, arrays: V0Arrays) -> float:
    return shaped_value(table, nav, arrays[4][0].tallies[:])
