"""The engine's doors from Python, for one game at a time."""

from enum import IntEnum

import numpy as np

from sbg_env._engine.data.board import Board, Face, Patch
from sbg_env._engine.data.plan import Command, Hindrance, Verdict
from sbg_env._engine.data.state import Model, State, Status, on_table
from sbg_env._engine.data.table import Scratch, Table
from sbg_env._engine.rules.barriers import note_defence
from sbg_env._engine.rules.deployment import fits, pack, scatter
from sbg_env._engine.rules.dice import seed_game
from sbg_env._engine.rules.orders import plan_command, resolve
from sbg_env._engine.rules.turn import ask, open_game, proceed
from sbg_env._engine.space.room import level_in
from sbg_env._engine.space.strips import index_terrain
from sbg_env._jit.decorators import entry, inlined, kernel
from sbg_env._jit.records import Rows

# A table as Python holds it: a lone record is an array of one.
Arrays = tuple[Rows[State], Rows[Model], Rows[Board], Rows[Face], Rows[Patch], Rows[Scratch]]


class Stage(IntEnum):
    """How far `play` takes an order."""

    PLAN = 0
    RESOLVE = 1
    PROCEED = 2
    SUPPOSE = 3  # As `RESOLVE`, with only the given dice. `Log.supposing` says what that means.


@inlined
def table_of(arrays: Arrays) -> Table:
    state, models, board, faces, patches, scratch = arrays
    return Table(state[0], models, board[0], faces, patches, scratch[0])


@entry
def set_up(arrays: Arrays, misfits: Rows[Hindrance]) -> int:
    """Index the terrain, stand models and markers on the ground, and note which bases do not fit.

    Returns a model that its deployment area has no room for, or `NOBODY`.
    """
    table = table_of(arrays)
    index_terrain(table)
    for marker in table.board.markers[: table.board.marker_count]:
        marker.z = level_in(table.patches, marker.x, marker.y)
    for model in table.models:
        if model.status != Status.RESERVE:
            model.z = level_in(table.patches, model.x, model.y)
        if on_table(model) and not fits(table, model):
            misfits[model.index] = table.scratch.plan.hindrance
        note_defence(table, model)
    return pack(table)


@kernel
def start_game(table: Table, seed: np.uint64) -> None:
    seed_game(table.state, seed)
    scatter(table)
    open_game(table)


@entry
def start(arrays: Arrays, seed: np.uint64) -> None:
    start_game(table_of(arrays), seed)


@entry
def play(arrays: Arrays, commands: Rows[Command], stage: int) -> int:
    """Return the verdict on an order; `scratch.plan` has the details."""
    table = table_of(arrays)
    verdict = plan_command(table, commands[0], table.scratch.plan)
    if verdict == Verdict.LEGAL and stage >= Stage.RESOLVE:
        table.scratch.log.supposing = stage == Stage.SUPPOSE
        resolve(table, table.scratch.plan)
        table.scratch.log.supposing = False
        if stage == Stage.PROCEED:
            proceed(table)
        else:
            ask(table)
    return int(verdict)


@entry
def level_of(patches: Rows[Patch], x: float, y: float) -> float:
    return level_in(patches, x, y)
