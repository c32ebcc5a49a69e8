"""An order as the engine reads it, and the plan that it makes before any die is rolled."""

from enum import IntEnum

from sbg_env._engine.data.state import NOBODY, Grip
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record


class Verb(IntEnum):
    """The kinds of order."""

    MOVE = 0
    JUMP = 1
    LEAP = 2
    CLIMB = 3
    SWIM = 4
    ENTER = 5
    CHARGE = 6
    STAND = 7
    LIE = 8
    END = 9
    PASS = 10
    FLY = 11  # From here on, the classic rules do not have them.
    STRIVE = 12
    ALONE = 13
    HEROIC_MOVE = 14
    HEROIC_MARCH = 15
    YIELD = 16


class Blocker(IntEnum):
    """What a base can meet on its way."""

    NOTHING = 0
    EDGE = 1
    FRIEND = 2
    ENEMY = 3
    ZONE = 4
    OWN_ZONE = 5  # D3: a zone that the model is already inside.
    IMPASSABLE = 6
    DEEP_WATER = 7
    STEP = 8  # A low face.
    DROP = 9  # A middling face, from above.
    WALL = 10  # A middling face, from below.
    BRINK = 11  # A tall face, from above.
    CLIFF = 12  # A tall face, from below.


class Verdict(IntEnum):
    """Whether an order is legal, or why not."""

    LEGAL = 0
    GAME_OVER = 1
    NOT_ITS_TURN = 2
    OFF_TABLE = 3
    NOT_READY = 4
    IN_RESERVE = 5
    NOT_IN_RESERVE = 6
    ENGAGED = 7
    MOVE_OVER = 8
    ON_FACE = 9
    PRONE = 10
    NOT_PRONE = 11
    MUST_SWIM = 12
    CAVALRY = 13
    BOTH_POSTURES = 14
    CRAWLED = 15
    NOWHERE = 16
    BLOCKED = 17
    TOO_FAR = 18
    NOTHING_THERE = 19
    GLANCING = 20
    NO_ROOM = 21
    UNEVEN = 22
    NO_FAR_SIDE = 23
    TOO_WIDE = 24
    THROUGH_ZONE = 25
    DEFENDED = 26
    SHEER = 27
    TOO_THIN = 28
    NOT_AN_ENEMY = 29
    JUST_ARRIVED = 30
    UNSEEN = 31
    OUT_OF_REACH = 32
    ACROSS_FACE = 33
    TOO_FAR_APART = 34
    NOT_IN_RULES = 35
    CHOOSING = 36
    NOT_CHOOSING = 37
    DECLARING = 38
    NOT_DECLARING = 39
    NO_MIGHT = 40
    DECLARED = 41
    CANNOT_MARCH = 42
    NOT_CALLED = 43
    STRAYS = 44
    MARCHING = 45
    NO_CALL = 46
    STRIVING = 47
    CANNOT_FLY = 48
    WALKED = 49
    GROUNDED = 50
    OUT_OF_RANGE = 51
    IN_WOOD = 52
    IN_WATER = 53


class Command(Record):
    """An `Order`, with models as indices."""

    x: float
    y: float
    verb: Verb
    model: int
    target: int
    second_target: int
    has_point: bool


class Hindrance(Record):
    """What is in an order's way."""

    blocker: Blocker
    model: int  # Whose base or zone it is.
    height: float  # Of a face.


class Place(Record):
    """Somewhere that an order can leave its model."""

    x: float
    y: float
    z: float
    cost: float  # The Move spent to get here.
    on_face: bool
    escapes: bool


class Plan(Record):
    """What an order would do, whichever way its test goes."""

    command: Command
    end: Place  # Where it ends if no test fails.
    near: Place  # Where it takes its test, or begins to go round an enemy.
    miss: Place  # Where a failed test leaves it; for a Swim test, where half its Move takes it.
    tested: bool
    flies: bool
    fall: float  # How far a failed test drops it.
    arc: float  # K1: the angle that it goes round, anticlockwise.
    victim: int  # E6: the prone enemy that a failed jump charges.
    grip: Grip
    hindrance: Hindrance  # What the verdict blames.
    needed: float  # The Move or the width that the verdict complains of.


@kernel
def begin(plan: Plan, model: int, verb: Verb) -> None:
    """Clear a plan for a new order."""
    command = plan.command
    command.model, command.verb, command.has_point = model, verb, False
    command.target = command.second_target = plan.victim = NOBODY
    plan.tested = plan.flies = False
    plan.fall = plan.arc = 0.0


@kernel
def aim(plan: Plan, x: float, y: float) -> None:
    plan.command.x, plan.command.y, plan.command.has_point = x, y, True


@kernel
def copy_command(command: Command, source: Command) -> None:
    command.model, command.verb = source.model, source.verb
    command.x, command.y, command.has_point = source.x, source.y, source.has_point
    command.target, command.second_target = source.target, source.second_target


@kernel
def set_place(place: Place, x: float, y: float, z: float, cost: float) -> None:
    place.x, place.y, place.z, place.cost = x, y, z, cost
    place.on_face = place.escapes = False


@kernel
def copy_place(place: Place, source: Place) -> None:
    set_place(place, source.x, source.y, source.z, source.cost)


@kernel
def blame(plan: Plan, blocker: Blocker, model: int, height: float) -> None:
    plan.hindrance.blocker, plan.hindrance.model, plan.hindrance.height = blocker, model, height


@kernel
def reason_of(plan: Plan) -> tuple[Blocker, int, float, float]:
    """What a verdict blames, to give again after other ways have been tried in vain."""
    return plan.hindrance.blocker, plan.hindrance.model, plan.hindrance.height, plan.needed


@kernel
def give_reason(plan: Plan, reason: tuple[Blocker, int, float, float]) -> None:
    plan.hindrance.blocker, plan.hindrance.model, plan.hindrance.height, plan.needed = reason


@kernel
def too_far(plan: Plan, needed: float) -> Verdict:
    plan.needed = needed
    return Verdict.TOO_FAR
