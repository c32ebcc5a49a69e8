"""The parts of a plan. docs/tactics.md describes each member."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sbg_env import Order

Point = tuple[float, float]

CLOSING = "that was the side's last move"  # The reason for an `end` that is only a formality.


@dataclass(frozen=True)
class Step:
    """One order of a plan, with its reason, its chance and its fallbacks."""

    order: Order
    words: str
    why: str
    chance: float = 1.0  # That its tests, if it has any, go at least as well as the plan needs.
    needs: int | None = None  # The least die for that.
    dice: tuple[int, ...] = ()  # For `Game.play`, to have it go as planned.
    fallbacks: tuple["Fallback", ...] = ()
    measured: str = ""  # These two are on the last order of a move: where it ends, by the tape,
    worth: float | None = None  # and what the plan would lose without it.
    _path: tuple[Point, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Fallback:
    """Another result of a test, and the rest of that model's move after it."""

    rolls: tuple[int, ...]
    dice: tuple[int, ...]
    chance: float
    words: str
    orders: tuple[Step, ...]
    resumes: bool  # Whether the other models' orders are still legal.
    result: str = ""
    instead: tuple[Order, ...] = ()  # All the other models' orders, if they should now change.
    changes: str = ""  # How those differ from the plan's.


@dataclass(frozen=True)
class Group:
    """Routine moves that are alike."""

    words: str
    models: tuple[str, ...]


class Threat(NamedTuple):
    """A charge that is open to the enemy."""

    enemy: str
    friend: str
    chance: float  # That it gets there.
    tested: bool  # It must first jump, leap, climb or swim.
    path: tuple[Point, ...]
