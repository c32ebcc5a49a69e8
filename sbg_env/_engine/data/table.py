"""Everything that a rule may look at: one game, its board, and scratch space."""

from typing import Annotated, NamedTuple

from sbg_env._engine.data.board import MAX_MODELS, Board, Face, Patch
from sbg_env._engine.data.log import Log
from sbg_env._engine.data.plan import Plan
from sbg_env._engine.data.state import Model, State
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._jit.records import Record, Rows


class Pairing(Record):
    """I1: one model's part in the fights."""

    partner: int
    came_from: int
    fight: int  # Named by one of its models.
    across_barrier: bool
    rides_down: bool
    trapped: bool


class Scratch(Record):
    """Scratch space, so that no kernel allocates. Only the pages in use take up memory."""

    plan: Plan
    around: Surroundings
    beyond: Surroundings  # For a second look, while `around` is still needed.
    pairings: Annotated[Rows[Pairing], MAX_MODELS]
    queue: Annotated[Rows[int], MAX_MODELS]
    log: Log


class Table(NamedTuple):
    """One game, as every rule takes it."""

    state: State
    models: Rows[Model]
    board: Board
    faces: Rows[Face]
    patches: Rows[Patch]
    scratch: Scratch
