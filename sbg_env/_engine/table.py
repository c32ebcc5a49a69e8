"""Everything that a rule may look at: one game, its board, and scratch space."""

from typing import Annotated, NamedTuple

from sbg_env._engine.board import MAX_MODELS, Board, Face, Patch
from sbg_env._engine.log import Log
from sbg_env._engine.plan import Plan
from sbg_env._engine.records import Record, Rows
from sbg_env._engine.state import Model, State
from sbg_env._engine.surroundings import Surroundings


class Pairing(Record):
    """I1: one model's part in the fights."""

    partner: int
    came_from: int
    fight: int  # Named by one of its models.
    across_barrier: bool
    rides_down: bool
    trapped: bool


class Work(Record):
    """Scratch space, so that no kernel allocates. Only the pages in use take up memory."""

    plan: Plan
    around: Surroundings
    beyond: Surroundings  # For a second look, while `around` is still needed.
    pairings: Annotated[Rows[Pairing], MAX_MODELS]
    queue: Annotated[Rows[int], MAX_MODELS]
    log: Log


class Table(NamedTuple):
    state: State
    models: Rows[Model]
    board: Board
    faces: Rows[Face]
    patches: Rows[Patch]
    work: Work
