"""Everything that a rule may look at: one game, its board, and scratch space."""

from typing import Annotated, NamedTuple

from sbg_env._engine.data.board import MAX_MODELS, MAX_PATCHES, Board, Face, Patch
from sbg_env._engine.data.log import Log
from sbg_env._engine.data.plan import Place, Plan
from sbg_env._engine.data.state import Model, State
from sbg_env._engine.data.surroundings import Angles, Surroundings
from sbg_env._jit.records import Record, Rows


class Pairing(Record):
    """I1: one model's part in the fights."""

    partner: int
    came_from: int
    fight: int  # Named by one of its models.
    across_barrier: bool
    rides_down: bool
    trapped: bool
    supports: bool
    highest: int  # Of its dice in the duel.
    lowest: int
    drop: float  # L8: what it has backed away over.


class Retreat(Record):
    """L8: what else happens when a model backs away."""

    friend: int  # Who makes way, or `NOBODY`,
    place: Place  # and where to.
    drop: float
    swims: bool


class InTheWay(Record):
    """Q2: one thing between a shooter and its target."""

    distance: float
    model: int  # `NOBODY` for terrain.


class Scratch(Record):
    """Scratch space, so that no kernel allocates. Only the pages in use take up memory."""

    plan: Plan
    around: Surroundings
    beyond: Surroundings  # For a second look, while `around` is still needed.
    pairings: Annotated[Rows[Pairing], MAX_MODELS]
    queue: Annotated[Rows[int], MAX_MODELS]
    log: Log
    sequel: Plan  # S3: the charge that follows from `plan`.
    retreat: Retreat
    bout: Annotated[Rows[int], 6]  # L9: one attacker, the defender, and two supporters for each.
    angles: Angles
    in_the_way: Annotated[Rows[InTheWay], MAX_MODELS + MAX_PATCHES]


class Table(NamedTuple):
    """One game, as every rule takes it."""

    state: State
    models: Rows[Model]
    board: Board
    faces: Rows[Face]
    patches: Rows[Patch]
    scratch: Scratch
