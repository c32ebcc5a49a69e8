"""`state()`: the whole game in the `entities` tables' terms, seen from the middle of the board."""

from typing import Any

from sbg_env._encoding.seam import TableView
from sbg_env._encoding.tallies import tally_sides
from sbg_env._encoding.v1.entities import (
    MarkerRow,
    ModelRow,
    TerrainRow,
    show_markers,
    show_model,
    show_terrain,
)
from sbg_env._encoding.v1.rows import GameRow, show_game
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._engine.data.state import Status
from sbg_env._jit.decorators import kernel

UNIT = 6.0  # Inches, in place of a stride.

_GAME_ROW, _MODEL_ROW = GameRow.dtype, ModelRow.dtype
_MARKER_ROW, _TERRAIN_ROW = MarkerRow.dtype, TerrainRow.dtype


@kernel
def show_overview(view: TableView, scratch: ViewScratch, side: int, parts: Any) -> None:
    """Fill zeroed `game`, `models`, `markers` and `terrain`. Each side has half of the models'."""
    (table, nav, _), (game, models, markers, terrain), centre = view, parts, scratch.centre
    centre.x, centre.y, centre.move = table.board.width / 2, table.board.depth / 2, UNIT
    centre.side, centre.index = side, table.state.decision.model
    tally_sides(table, nav, scratch.tallies[:])
    show_game(table, scratch, centre, game.view(_GAME_ROW)[0])
    rows, friends, enemies = models.view(_MODEL_ROW), 0, 0
    for model in table.models:
        own = model.side == side
        if model.status <= Status.RESERVE:
            show_model(table, centre, model, rows[friends if own else len(rows) // 2 + enemies])
        friends, enemies = friends + own, enemies + (not own)
    show_markers(table, scratch, centre, markers.view(_MARKER_ROW))
    show_terrain(table, centre, terrain.view(_TERRAIN_ROW))
