"""What changes during a game. Copying one `State` and its `Model`s copies the game."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from sbg_env._engine.data.board import MAX_MARKERS, Edge
from sbg_env._engine.data.rng import Rng
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Byte, Record, Rows, Short

GOOD = 0
EVIL = 1
NOBODY = -1  # In place of a side or a model.
# How many lines of the cache reach to a model's goal cache, its profile, and all that a move needs.
GOAL_CACHE_LINES, PROFILE_LINES, MOVE_LINES = 2, 3, 5


class Status(IntEnum):
    """Whether a model is in play, and if not, why."""

    TABLE = 0
    RESERVE = 1
    SLAIN = 2
    ESCAPED = 3


class Phase(IntEnum):
    """B: the parts of a turn, in order."""

    PRIORITY = 0
    ARRIVALS = 1
    FIRST_MOVES = 2
    SECOND_MOVES = 3
    FIGHTS = 4
    SCORING = 5


class Ask(IntEnum):
    """What a side may be asked for."""

    NOTHING = 0
    ORDER = 1


class Decision(Record):
    """What the game waits for. `proceed` brings it up to date."""

    kind: Ask
    side: int  # While nothing is asked, the side that was last to move.
    model: int  # The one that is next in the queue.


class Grip(Record):
    """F3: where a model on a face holds it."""

    x: float
    y: float
    foot: float
    top: float
    ladder: bool


class Deployment(Record):
    """The box round the places where a model's centre may be deployed."""

    area: int  # The number on its deployment patches; 0 if the scenario places the model.
    x: float
    y: float
    width: float
    depth: float


class GoalCache(Record):
    """How a model stood to each goal when it was last at this place. It only saves work."""

    x: float
    y: float
    z: float
    on: int  # The set of markers at which it counts,
    near: int  # and of the others that are a Move away.
    costs: Annotated[Rows[Annotated[float, np.float32]], MAX_MARKERS]


class Model(Record, whole_lines=True):
    """One model: its profile, where it is, and what it has done this turn."""

    # Each step reads this much of every model, so it comes first.
    x: float
    y: float
    z: float
    radius: float
    height: float
    move: float
    move_left: float  # 0 whenever it may not move.
    index: Short
    side: Byte
    status: Annotated[Status, np.int8]
    prone: bool
    on_face: bool
    engaged: bool
    cavalry: bool
    goal_cache: GoalCache

    # The rest of its profile.
    worth: float
    fight: int
    strength: int
    defence: int
    attacks: int
    wounds: int
    swim: int
    woodland_creature: bool
    mountain_dweller: bool
    cave_dweller: bool

    # This turn.
    stood: bool
    lay: bool
    entered: bool
    swam: bool
    charged: bool
    waited: bool
    orders: int
    target: int  # Each engagement is kept once, by the charger.
    second_target: int
    crawled: float
    began_x: float
    began_y: float
    began_z: float

    arrival_turn: int
    arrival_roll: int  # 0 once no roll is needed.
    arrival_edge: Edge
    routes: int  # Which of the level's route maps suits this profile.
    shuns_tests: bool  # Its routes have no jump, leap or climb: to measure what those are worth.
    intent: int  # The goal that a scripted player has given it.
    grip: Grip
    deployment: Deployment


class State(Record):
    """The turn, the score, what the game waits for, and its dice."""

    dice: Rng
    script_rng: Rng  # For scripted players, so that their choices never shift the dice.
    score: Annotated[Rows[float], 2]
    turn: int
    priority: int
    phase: Phase
    decision: Decision
    active: int  # The model that took the last order.
    winner: int
    assigned_at: int  # Tells a scripted player whether its models' intents are up to date.
    over: bool


@kernel
def on_table(model: Model) -> bool:
    return model.status == Status.TABLE


@kernel
def may_move(model: Model) -> bool:
    return model.move_left > 0.0


@kernel
def is_ready(model: Model, turn: int) -> bool:
    """J1: a reinforcement that may come on."""
    return model.status == Status.RESERVE and model.arrival_turn <= turn and model.arrival_roll == 0


@kernel
def engaged_with(model: Model, other: Model) -> bool:
    return has_charged(model, other) or has_charged(other, model)


@kernel
def has_charged(model: Model, other: Model) -> bool:
    return model.target == other.index or model.second_target == other.index


@kernel
def remove(model: Model, status: Status) -> None:
    """Take a model off the table."""
    model.status = status
    model.move_left = 0.0
    model.on_face = False


Copies = tuple[Rows[State], Rows[Rows[Model]]]  # Of one game, a row each.


@kernel
def copy_game(copies: Copies, to: int, source: int) -> None:
    states, models = copies
    states[to] = states[source]
    for index, model in enumerate(models[source]):
        models[to][index] = model


@kernel
def facing(side: int) -> float:
    """1 for Good, and -1 for Evil, which sees the table and the score the other way round."""
    return 1.0 if side == GOOD else -1.0
