"""The kernels through which the loop uses the `-v1` encoding."""

from typing import Annotated, Any

from sbg_env._encoding.reward import shaped_value
from sbg_env._encoding.seam import Answer, TableView
from sbg_env._encoding.tallies import tally_sides
from sbg_env._encoding.v1.actions import ACTIONS, CONTROLS, END, WAIT
from sbg_env._encoding.v1.continuous import plan_controls, waits
from sbg_env._encoding.v1.discrete import fill_mask, look_for, look_round, plan_discrete
from sbg_env._encoding.v1.entities import (
    MarkerRow,
    ModelRow,
    TerrainRow,
    show_landmarks,
    show_markers,
    show_models,
    show_terrain,
)
from sbg_env._encoding.v1.flat import Flat, show_flat
from sbg_env._encoding.v1.previews import ActionRow, show_actions
from sbg_env._encoding.v1.rows import GameRow, LandmarkRow, show_game
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._engine.data.board import Goal
from sbg_env._engine.data.state import Model, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.prefetch import prefetch
from sbg_env._jit.records import Byte, Record, Rows
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import cost_from_here

CONTINUOUS = ACTIONS  # In place of a discrete action: obey the controls.
CLOSENESS = 2.0  # For saving a route as long as the board is wide and deep together.

_FLAT, _GAME_ROW, _MODEL_ROW, _MARKER_ROW = (
    Flat.dtype,
    GameRow.dtype,
    ModelRow.dtype,
    MarkerRow.dtype,
)
_LANDMARK_ROW, _TERRAIN_ROW, _ACTION_ROW = LandmarkRow.dtype, TerrainRow.dtype, ActionRow.dtype


class Offer(Record):
    """What one game's player was last offered, and its continuous answer."""

    mask: Annotated[Rows[Byte], ACTIONS]
    controls: Annotated[Rows[float], CONTROLS]


# The tables of `entities`, in the order of `spaces.TABLES`.
Entities = tuple[Any, Any, Any, Any, Any]
# A row to a game: offers, masks, `flat` and `entities`, which have none if they are not wanted.
V1Arrays = tuple[Rows[Offer], Rows[Rows[int]], Any, Entities, Rows[ViewScratch]]


@kernel
def read_action(
    view: TableView, arrays: V1Arrays, row: int, action: int, free_order: bool
) -> Answer:
    table, offer, scratch = view[0], arrays[0][row], arrays[4][0]
    offered = action == CONTINUOUS or offer.mask[action] != 0
    if table.state.over or action == WAIT:
        return Answer.WAIT if offered else Answer.ILLEGAL
    model, plan = table.models[table.state.decision.model], table.scratch.plan
    if action == CONTINUOUS and free_order and waits(table, model, offer.controls[:]):
        return Answer.WAIT
    survey(table, model, model.move_left)
    if action == CONTINUOUS:
        plan_controls(table, model, offer.controls[:], plan)
    else:
        look_for(view, scratch, model, action)
        plan_discrete(view, scratch, model, action, plan)
    return Answer.ORDER if offered else Answer.STAND_IN


@kernel
def encode(view: TableView, arrays: V1Arrays, row: int, model: Model, free_order: bool) -> None:
    """The mask, and `flat` or `entities` if either is wanted."""
    (table, nav, _), (offers, masks, flats, entities, scratches) = view, arrays
    mask, scratch = masks[row], scratches[0]
    if len(flats) > 0:
        prefetch(flats[row])
    tally_sides(table, nav, scratch.tallies[:])
    look_round(view, scratch, model)
    if table.state.over:
        mask[:] = 0
        mask[END] = 1  # A mask is never all false.
    else:
        fill_mask(table, scratch, model, free_order, mask)
    for action in range(ACTIONS):
        offers[row].mask[action] = mask[action]
    if len(flats) > 0:
        flats[row][:] = 0.0
        show_flat(view, scratch, model, flats[row].view(_FLAT)[0])
    if len(entities[0]) > 0:
        _encode_entities(view, scratch, row, model, entities)


@rare
def _encode_entities(
    view: TableView, scratch: ViewScratch, row: int, model: Model, tables: Entities
) -> None:
    table, (game, models, markers, landmarks, terrain) = view[0], tables
    for part in tables:
        part[row][:] = 0.0
    show_game(table, scratch, model, game[row].view(_GAME_ROW)[0])
    show_models(table, model, models[row].view(_MODEL_ROW))
    show_markers(table, scratch, model, markers[row].view(_MARKER_ROW))
    show_landmarks(view, scratch, model, landmarks[row].view(_LANDMARK_ROW))
    show_terrain(table, model, terrain[row].view(_TERRAIN_ROW))


@kernel
def encode_previews(view: TableView, arrays: V1Arrays, row: int, model: Model, values: Any) -> None:
    """The `actions` table, for a game that `encode` has given its mask."""
    values[:] = 0.0
    rows, scratch = values.view(_ACTION_ROW), arrays[4][0]
    if view[0].state.over:
        rows[END].distinct = 1.0
    else:
        look_round(view, scratch, model)
        show_actions(view, scratch, model, arrays[0][row].mask[:], rows)


@kernel
def value_for_good(table: Table, nav: Navigator, arrays: V1Arrays) -> float:
    """The shared value. A drill with markers also pays for each inch of route that is saved.

    That stays when the game ends: a learner that discounts would dawdle to put off losing it.
    """
    board, models = table.board, table.models
    value = shaped_value(table, nav, arrays[4][0].tallies[:])
    if board.goal != Goal.HOLD or models[0].side != models[len(models) - 1].side:
        return value
    longest = board.width + board.depth
    for model in models:
        cost = longest
        for goal in range(board.marker_count if on_table(model) else 0):
            cost = min(cost, cost_from_here(board, nav, model, goal))
        value += facing(model.side) * CLOSENESS * (1.0 - cost / longest) / len(models)
    return value
