"""The arrays that the loop shares with Python."""

from typing import Annotated

import numpy as np

from sbg_env._engine.data.board import Board
from sbg_env._engine.data.plan import Command
from sbg_env._engine.data.rng import Rng
from sbg_env._engine.data.state import State
from sbg_env._jit.records import Long, Record, Rows

# What a slot is told to do, when it is not given an action.
SKIP = -1
RESET = -2  # Draw a level, a side and a seed, and deal.
DEAL = -3  # Start the game that the slot names.
COMMAND = -4  # Obey its command.
SHOW = -5  # Only write its observation again.

# Who sits in a seat, when it is not a compiled script. Python's agents count down from `AGENT`.
LEARNER = -1
AGENT = -2

RANDOM_SIDE = -1
UNBUILT = -1


class Settings(Record):
    """Whom one call of the loop serves, and that player's keywords."""

    seat: int
    side: int
    free_order: bool
    shaped: bool


class Level(Record):
    """One built level: its board, its first state, and its share of each flat array."""

    board: Board
    state: State
    faces: Annotated[Rows[Long], 2]
    patches: Annotated[Rows[Long], 2]
    models: Annotated[Rows[Long], 2]
    maps: Annotated[Rows[Long], 2]
    waypoints: Annotated[Rows[Long], 2]
    hops: Annotated[Rows[Long], 2]
    landmarks: Annotated[Rows[Long], 2]


class TaskEntry(Record):
    """A task that a reset may draw."""

    key: int  # In its batch.
    side: int  # The only one that has models, or `RANDOM_SIDE`.


class PoolEntry(Record):
    """A level that a reset may draw, and its row among the built ones."""

    level: Long
    level_row: Long


class Report(Record):
    """What the last call came to, in one slot."""

    reward: float
    level: Long
    turn: Long
    side: int  # The learner's.
    result: int
    seat: int  # Who must decide next; `LEARNER` once the game is over.
    scenario: int  # Its place in the list that it was drawn from; `NOBODY` for a position.
    opponent: int  # Likewise.
    terminated: bool
    illegal: bool
    unbuilt: bool


class Slot(Record):
    """One game of a batch, apart from its `State` and `Model`s."""

    report: Report
    rng: Rng  # Draws the slot's games.
    seed: np.uint64
    paid: float  # The value of the position when the learner was last rewarded.
    level_row: Long
    pick: Long  # Where in the pool the level was drawn; `NOBODY` if it was asked for.
    games: Long
    next_level: Long  # For the next reset only; less than 0 to draw one.
    next_side: int
    next_task: int
    task: int  # Its key.
    model_count: int
    model: int  # The one that the observation is about.
    seats: Annotated[Rows[int], 2]
    fresh: bool  # The learner has not acted yet.
    command: Command
