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
    DECLARATIONS = 2
    HEROIC_MOVES = 3
    FIRST_MOVES = 4
    SECOND_MOVES = 5
    SHOOTING = 6
    FIGHTS = 7
    SCORING = 8


class Ask(IntEnum):
    """What a side may be asked for."""

    NOTHING = 0
    ORDER = 1
    DECLARATION = 2
    PRIORITY = 3


class Heroic(IntEnum):
    """N4: what a hero has declared this turn."""

    NONE = 0
    MOVE = 1
    MARCH = 2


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
    keeps_zone: bool  # L9: it is engaged, but only across its barrier.
    goal_cache: GoalCache

    # The rest of its profile.
    worth: float
    fight: int
    strength: int
    defence: int
    attacks: int
    wounds: int
    swim: Byte
    cavalry: bool
    woodland_creature: bool
    fly: bool
    mountain_dweller: bool
    cave_dweller: bool
    monster: bool
    might: Byte  # What is left, as with `wounds`.

    # This turn.
    stood: bool
    lay: bool
    entered: bool
    swam: bool
    charged: bool
    waited: bool
    crossed: bool  # It has jumped, leapt, climbed or swum.
    tested: bool  # It has taken a test for any of those.
    flew: bool
    shot: bool
    strives: bool
    braved: bool  # It has passed a test for Terror.
    stands_fast: bool  # It has passed its test for being Broken.
    called: bool  # N7: it has called, or has been called.
    march: Byte  # N6: the inches that a Heroic March adds.
    declared: Annotated[Heroic, np.int8]
    declared_at: Short  # Its place among the turn's declarations, from 1.
    orders: int
    target: int  # Each engagement is kept once, by the charger.
    second_target: int
    spent: float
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

    # The rest of what the editions add to a profile. It is all 0 under the classic rules.
    bounty_wounded: float
    bounty_slain: float
    full_wounds: Byte
    shoot: Byte
    courage: Byte
    will: Byte
    fate: Byte
    keep_might: Byte
    bow_range: Byte
    bow_strength: Byte
    hero: bool
    spear: bool
    pike: bool
    banner: bool
    terror: bool
    monstrous_charge: bool
    heroic_march: bool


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
    calling: bool  # N7: only the caller and its followers may be ordered.
    choosing: bool  # S1: the winner of the roll has yet to take priority, or give it away.
    passes: Byte  # N4: how many there have been in a row.
    chooser: Byte  # S1: the side that last won the roll.
    broken: Annotated[Rows[Byte], 2]  # In a scenario, `NOBODY` leaves it to O3.
    caller: Short


@kernel
def on_table(model: Model) -> bool:
    return model.status == Status.TABLE


@kernel
def may_move(model: Model) -> bool:
    return model.move_left > 0.0


@kernel
def full_move(model: Model) -> float:
    """N6."""
    return model.move + model.march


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
