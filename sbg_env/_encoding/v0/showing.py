"""Writes all that a player is shown before a decision."""

from typing import Any

from sbg_env._encoding.v0.facts import ActionRow, state_facts
from sbg_env._encoding.v0.observation import Observation, observe, observe_terrain
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel
from sbg_env._jit.prefetch import prefetch
from sbg_env._jit.records import Rows
from sbg_env._menu.actions import ACTIONS, END, WAIT
from sbg_env._menu.menu import fill_menu, may_wait
from sbg_env._menu.outlook import look, tally_sides
from sbg_env._navigation.navigator import Navigator

# Observations, masks and facts: plain arrays, a row to a game. `facts` has no rows if unwanted.
Outputs = tuple[Any, Rows[Rows[int]], Any]

_OBSERVATION, _ACTION_ROW = Observation.dtype, ActionRow.dtype


@kernel
def show_to(
    table: Table, nav: Navigator, model: Model, free_order: bool, outputs: Outputs, row: int
) -> None:
    observations, masks, facts = outputs
    flat, mask = observations[row], masks[row]
    prefetch(flat)
    prefetch(mask)
    tally_sides(table, nav)
    if table.state.over:
        look(table, nav, model)
        nav.desk.offered[:] = 0
        nav.desk.offered[END] = 1  # A mask is never all false.
    else:
        fill_menu(table, nav, model, len(facts) > 0)
        nav.desk.offered[WAIT] = free_order and may_wait(table, model)
    for action in range(ACTIONS):
        mask[action] = nav.desk.offered[action]
    flat[:] = 0.0
    seen = flat.view(_OBSERVATION)[0]
    observe(table, nav, model, seen)
    if not table.state.over:
        observe_terrain(table, nav, seen)
    if len(facts) > 0:
        facts[row][:] = 0.0
        _show_facts(table, nav, model, mask[WAIT] != 0, facts[row].view(_ACTION_ROW))


@kernel
def _show_facts(
    table: Table, nav: Navigator, model: Model, waits: bool, rows: Rows[ActionRow]
) -> None:
    if table.state.over:
        rows[END].ends = 1.0
        return
    state_facts(table, nav, model, rows)
    if waits:
        rows[WAIT] = rows[END]
        rows[WAIT].ends, rows[WAIT].waits = 0.0, 1.0
