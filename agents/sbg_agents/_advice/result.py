"""The steps of a plan. docs/tactics.md describes each member."""

from dataclasses import dataclass, field

from sbg_env import Order

Point = tuple[float, float]

CLOSING = "that was the side's last move"  # The reason for an `end` that is only a formality.


@dataclass(frozen=True)
class Step:
    """One order of a plan, with its reason, its chance and its fallbacks."""

    order: Order
    words: str
    why: str
    chance: float  # That its test, if it has one, goes at least as well as the plan needs.
    needs: int | None  # The least die for that; `dice` are the same, in the form for `Game.play`.
    dice: tuple[int, ...]
    fallbacks: tuple["Fallback", ...]
    _path: tuple[Point, ...] = field(repr=False)


@dataclass(frozen=True)
class Fallback:
    """Another result of a test, and the rest of that model's move after it."""

    rolls: tuple[int, ...]
    dice: tuple[int, ...]
    chance: float
    words: str
    orders: tuple[Step, ...]
    resumes: bool  # Whether the other models' orders are still legal.
