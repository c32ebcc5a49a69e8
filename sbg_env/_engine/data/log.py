"""What happened during an order, for `Game` to turn into events. Training keeps it switched off."""

from enum import IntEnum
from typing import Annotated

from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows

MAX_ENTRIES = 1 << 20  # More than the biggest battle can fill.
MAX_GIVEN_DICE = MAX_ENTRIES


class EventKind(IntEnum):
    """The kinds of `Event`, and two kinds of entry that only add to one."""

    DIE = 0  # Dice and waypoints belong to the next entry of any other kind.
    WAYPOINT = 1
    TURN = 2
    READY = 3
    MOVE = 4
    JUMP = 5
    LEAP = 6
    CLIMB = 7
    SWIM = 8
    ENTER = 9
    CHARGE = 10
    STAND = 11
    LIE = 12
    END = 13
    PASS = 14
    FALL = 15
    HIT = 16
    ESCAPE = 17
    DUEL = 18
    BACK_AWAY = 19
    TRAPPED = 20
    KNOCKED_DOWN = 21
    STRIKE = 22
    SLAIN = 23
    SCORE = 24
    GAME_OVER = 25
    PRIORITY = 26
    YIELD = 27
    HEROIC_MOVE = 28
    HEROIC_MARCH = 29
    ROLL_OFF = 30
    CALL = 31
    ALONE = 32
    STRIVE = 33
    FLY = 34
    BROKEN = 35
    COURAGE = 36
    STAND_FAST = 37
    FLEE = 38
    TERROR = 39
    THROWN = 40
    FATE = 41
    SHOT = 42
    IN_THE_WAY = 43
    SUPPORT = 44
    MAKE_WAY = 45
    STORM = 46
    BANNER = 47  # These three change a roll, and are told after the entry that has it.
    WILL = 48
    MIGHT = 49


class Result(IntEnum):
    """How a roll, or a charge, came out."""

    NONE = 0
    FAILED = 1
    PASSED = 2
    FLAWLESS = 3
    WOUNDED = 4
    DEFLECTED = 5  # K3: the barrier took the strike.
    BARRIER = 6  # K3: the charge was across one.


class Entry(Record):
    """One line of the log."""

    kind: EventKind
    result: Result
    model: int
    other: int
    side: int
    amount: float
    x: float
    y: float
    z: float


class Log(Record):
    """The entries since it was switched on, and any dice that were given."""

    on: bool
    supposing: bool  # No die is rolled: any beyond those given is a 1, and all Courage holds.
    count: int
    given_count: int
    given_used: int
    given: Annotated[Rows[int], MAX_GIVEN_DICE]  # Dice to use before the generator's.
    entries: Annotated[Rows[Entry], MAX_ENTRIES]


@kernel
def write(
    log: Log, kind: EventKind, side: int, model: int, other: int, result: Result, amount: float
) -> None:
    if log.on and log.count < MAX_ENTRIES:
        entry = log.entries[log.count]
        entry.kind, entry.side, entry.model, entry.other = kind, side, model, other
        entry.result, entry.amount = result, amount
        log.count += 1


@kernel
def note(log: Log, kind: EventKind, model: Model, result: Result) -> None:
    write(log, kind, model.side, model.index, NOBODY, result, 0.0)


@kernel
def note_pair(log: Log, kind: EventKind, model: Model, other: int, result: Result) -> None:
    write(log, kind, model.side, model.index, other, result, 0.0)


@kernel
def note_amount(log: Log, kind: EventKind, model: Model, amount: float) -> None:
    write(log, kind, model.side, model.index, NOBODY, Result.NONE, amount)


@kernel
def result_of(passed: bool) -> Result:
    return Result.PASSED if passed else Result.FAILED


@kernel
def note_side(log: Log, kind: EventKind, side: int, amount: float) -> None:
    write(log, kind, side, NOBODY, NOBODY, Result.NONE, amount)


@kernel
def note_waypoint(log: Log, x: float, y: float, z: float) -> None:
    if log.on:
        note_side(log, EventKind.WAYPOINT, NOBODY, 0.0)
        entry = log.entries[log.count - 1]
        entry.x, entry.y, entry.z = x, y, z
