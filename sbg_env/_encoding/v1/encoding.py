"""The kernels through which the loop uses the `-v1` encoding."""

from typing import Any

from sbg_env._encoding.reward import shaped_value
from sbg_env._encoding.seam import Answer, TableView
from sbg_env._encoding.tallies import tally_sides
from sbg_env._encoding.v1.actions import ACTIONS, END, WAIT, WALK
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
from sbg_env._encoding.v1.offers import CONTINUOUS, REFUSED, TOGETHER, WRITTEN, Offer
from sbg_env._encoding.v1.previews import ActionRow, show_actions, show_words
from sbg_env._encoding.v1.rows import GameRow, LandmarkRow, show_game
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._encoding.v1.teams import ask_team, member_at, note_played, place_of, team_goes_on
from sbg_env._engine.data.board import Edition, Goal
from sbg_env._engine.data.plan import Verb, Verdict
from sbg_env._engine.data.state import NOBODY, Model, Phase, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import plan_nothing
from sbg_env._engine.rules.orders import plan_command
from sbg_env._engine.rules.queue import may_wait
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.prefetch import prefetch
from sbg_env._jit.records import Rows
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import cost_from_here

CLOSENESS = 2.0  # For saving a route as long as the board is wide and deep together.

_FLAT, _GAME_ROW, _MODEL_ROW, _MARKER_ROW = (
    Flat.dtype,
    GameRow.dtype,
    ModelRow.dtype,
    MarkerRow.dtype,
)
_LANDMARK_ROW, _TERRAIN_ROW, _ACTION_ROW = LandmarkRow.dtype, TerrainRow.dtype, ActionRow.dtype


# The tables of `entities`, in the order of `spaces.TABLES`.
Entities = tuple[Any, Any, Any, Any, Any]
# Offers, masks, `flat` and `entities`, which have no rows if they are not wanted. Then the scratch,
# and the size of a team. Each game has that many rows or, if it is 0, one.
V1Arrays = tuple[Rows[Offer], Rows[Rows[int]], Any, Entities, Rows[ViewScratch], int]


@kernel
def read_action(
    view: TableView, arrays: V1Arrays, row: int, action: int, free_order: bool
) -> Answer:
    table, (offers, _, _, _, scratches, team) = view[0], arrays
    if table.state.over:
        return Answer.WAIT if action >= ACTIONS or action == END else Answer.ILLEGAL
    model, plan = table.models[table.state.decision.model], table.scratch.plan
    together = action == TOGETHER
    offer = offers[row * team + place_of(table, model) if together else row]
    if together and not offer.to_move:
        plan_nothing(table, model, plan)
        return Answer.ORDER
    answer = _plan_action(view, scratches[0], model, offer, offer.action if together else action)
    offer.to_move = False
    if table.state.phase == Phase.DECLARATIONS and answer != Answer.ILLEGAL:
        declines = plan.command.verb == Verb.PASS  # The side passes once all its heroes have.
        answer = Answer.WAIT if declines and may_wait(table, model) else answer
    if together and answer != Answer.WAIT and answer != Answer.ILLEGAL:
        note_played(offer, plan)
    return answer


@kernel
def _plan_action(
    view: TableView, scratch: ViewScratch, model: Model, offer: Offer, action: int
) -> Answer:
    table, plan = view[0], view[0].scratch.plan
    if action == WAIT or action == REFUSED:
        return Answer.WAIT if action == WAIT and offer.mask[WAIT] else Answer.ILLEGAL
    if action == WRITTEN:  # It was legal when it was read, but a fellow may have moved since.
        if plan_command(table, offer.command, plan) != Verdict.LEGAL:
            plan_nothing(table, model, plan)
        return Answer.ORDER
    if action == CONTINUOUS and offer.mask[WAIT] and waits(offer.controls[:]):
        return Answer.WAIT
    survey(table, model, model.move_left)
    if action == CONTINUOUS:
        plan_controls(table, model, offer.controls[:], plan)
        return Answer.ORDER
    look_for(view, scratch, model, action)
    plan_discrete(view, scratch, model, action, plan)
    return Answer.ORDER if offer.mask[action] else Answer.STAND_IN


@kernel
def goes_on(table: Table, arrays: V1Arrays, row: int) -> bool:
    offers, team = arrays[0], arrays[5]
    return team > 0 and team_goes_on(table, offers[row * team : (row + 1) * team])


@kernel
def encode(view: TableView, arrays: V1Arrays, row: int, model: Model, free_order: bool) -> None:
    """The mask, and `flat` or `entities` if either is wanted: of a model, or of its whole team."""
    (table, nav, _), (_, _, flats, _, scratches, team) = view, arrays
    if len(flats) > 0:
        prefetch(flats[row * max(team, 1)])
    tally_sides(table, nav, scratches[0].tallies[:])
    if team == 0:
        _encode_model(view, arrays, row, model, not table.state.over, free_order)
    else:
        _encode_team(view, arrays, row * team, model, free_order)


@rare
def _encode_team(
    view: TableView, arrays: V1Arrays, first: int, fellow: Model, free_order: bool
) -> None:
    table, (offers, masks, flats, entities, _, team) = view[0], arrays
    ask_team(table, fellow, offers[first : first + team])
    for row in range(first, first + team):
        index = member_at(table, fellow, row - first)
        if index != NOBODY:
            _encode_model(view, arrays, row, table.models[index], offers[row].to_move, free_order)
            continue
        _offer_end(masks[row])
        _offer_end(offers[row].mask[:])
        if len(flats) > 0:
            flats[row][:] = 0.0
        for part in entities:
            if len(part) > 0:
                part[row][:] = 0.0


@kernel
def _offer_end(mask: Rows[int]) -> None:
    """A mask is never all false."""
    mask[:] = 0
    mask[END] = 1


@kernel
def _encode_model(
    view: TableView, arrays: V1Arrays, row: int, model: Model, asked: bool, free_order: bool
) -> None:
    offers, masks, flats, entities, scratches, _ = arrays
    mask, scratch = masks[row], scratches[0]
    look_round(view, scratch, model)
    if asked:
        fill_mask(view[0], scratch, model, free_order, mask)
    else:
        _offer_end(mask)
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
    """The `actions` table, zeroed, for a model that `encode` has given its mask."""
    rows, scratch = values.view(_ACTION_ROW), arrays[4][0]
    if not arrays[0][row].mask[WALK]:  # It is not asked to move.
        rows[END].distinct = 1.0
    else:
        look_round(view, scratch, model)
        show_actions(view, scratch, model, arrays[0][row].mask[:], rows)
    if view[0].board.edition != Edition.CLASSIC:
        show_words(view[0], model, arrays[0][row].mask[:], rows)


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
