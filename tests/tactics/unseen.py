"""Puzzles written without sight of the adviser, and their answers. Each file proves its own.

A score is Good's mean result, with a draw as half. A plan's orders are played in sequence while
every test is merely passed, and models that it does not name stay put. After any other result
Good goes on with its best orders. Evil replies as well as it can.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "data" / "puzzles"

# The best orders after a model's test has had some result, in place of the rest of the plan.
# With none given, a failure ends the plan and a 6 changes nothing.
FollowUps = Mapping[tuple[str, str], list[str]]
NO_FOLLOW_UPS: FollowUps = {}


class Mistake(NamedTuple):
    orders: list[str]
    score: Fraction
    culprit: str
    follow_ups: FollowUps = NO_FOLLOW_UPS


class Puzzle(NamedTuple):
    orders: list[str]
    score: Fraction
    mistakes: list[Mistake]
    follow_ups: FollowUps = NO_FOLLOW_UPS
    replies: Sequence[list[str]] = ()  # To any of the plans, Evil's best is one of these or `pass`.


DRAW = Fraction(1, 2)
CROSSES, FAILS = Fraction(5, 6), Fraction(1, 6)
SIX = Fraction(1, 6)
GUARD_DARES, ELF_DARES = Fraction(7, 12), Fraction(5, 6)  # Tests at Courage 3 and 5.

UNSEEN: dict[str, Puzzle] = {
    # Five about failed tests.
    "second_try": Puzzle(
        ["guard move 5.4 3.6", "guard jump 5.4 8"],
        CROSSES + FAILS * (CROSSES + FAILS * DRAW),
        [Mistake(["guard jump 6 8"], CROSSES + FAILS * DRAW, "guard")],
        {("guard", "failed"): ["elf move 6.6 3", "elf jump 6.6 8"]},
    ),
    "faint_heart": Puzzle(
        ["guard charge troll", "elf move 7 -1"],
        GUARD_DARES + (1 - GUARD_DARES) * ELF_DARES * DRAW,
        [
            Mistake(["elf move 7 -1", "guard charge troll"], GUARD_DARES, "elf"),
            Mistake(
                ["elf charge troll"],
                (ELF_DARES + (1 - ELF_DARES) * GUARD_DARES) * DRAW,
                "elf",
                {("elf", "failed"): ["guard charge troll"]},
            ),
        ],
        {("guard", "failed"): ["elf charge troll"]},
        [["troll move 7 13"]],
    ),
    "reserve": Puzzle(
        ["west end", "east end"],
        (2 * GUARD_DARES + (1 - GUARD_DARES**2) * ELF_DARES) * DRAW,
        [
            Mistake(
                ["elf move 5.2 7.6"],
                (2 * GUARD_DARES + (1 - GUARD_DARES) * ELF_DARES) * DRAW,
                "elf",
            )
        ],
        {("west", "failed"): ["elf move 5.2 7.6"], ("east", "failed"): ["elf move 14.8 7.6"]},
    ),
    "soft_landing": Puzzle(
        ["guard move 7.8 4.2", "guard leap 7.8 8"],
        CROSSES + FAILS * Fraction(2, 3) * DRAW,
        [Mistake(["guard leap 6.2 8"], CROSSES, "guard")],
    ),
    "under_the_ledge": Puzzle(
        ["elf move 9 4.8", "guard climb 6.9 4.9"],
        CROSSES + FAILS * DRAW,
        [
            Mistake(
                ["guard climb 6.9 4.9", "elf move 9 4.8"],
                CROSSES + FAILS * SIX * DRAW,
                "guard",
                {
                    ("guard", "failed"): ["elf jump 9 4.8"],
                    ("elf", "flawless"): ["elf move 9 4.8"],
                },
            )
        ],
    ),
    # Five others.
    "two_birds": Puzzle(
        ["sam charge orc3", "guard charge orc2 orc1"],
        Fraction(1),
        [
            Mistake(["sam charge orc3", "guard charge orc2"], DRAW, "guard"),
            Mistake(["guard charge orc3"], Fraction(0), "guard"),
        ],
        replies=[["orc1 move 4 15", "orc2 move 5.5 15", "orc3 move 11 15"]],
    ),
    "firm_ground": Puzzle(
        ["rider move 10.4 5.2", "rider move 10.4 7.8", "rider charge orc"],
        Fraction(143, 216) * (1 - Fraction(2, 3) ** 4),
        [Mistake(["rider charge orc"], Fraction(1, 2) * Fraction(1, 3), "rider")],
    ),
    "line_of_fire": Puzzle(
        ["guard move 11 8"],
        1 - (1 - Fraction(2, 3) * Fraction(1, 3)) ** 2,
        [
            Mistake(
                ["guard move 11 8", "elf1 move 5.5 5.4"],
                1 - (1 - Fraction(1, 2) * Fraction(1, 3)) * (1 - Fraction(2, 3) * Fraction(1, 3)),
                "elf1",
            ),
            Mistake(["guard move 16 6"], Fraction(0), "guard"),
        ],
    ),
    "round_the_corner": Puzzle(
        ["guard move 4.6 5.25"],
        Fraction(1),
        [
            Mistake(["guard move 6 5.6"], 1 - Fraction(21, 36) * Fraction(1, 3), "guard"),
            Mistake(["guard move 3.7 3.6"], DRAW, "guard"),
        ],
        replies=[
            ["uruk move 6.1 7.7", "uruk charge guard"],
            ["uruk move 6.1 7.7", "uruk move 6.1 5.3"],
        ],
    ),
    "over_and_in": Puzzle(
        ["elf move 8 4.3", "elf jump 8 8"],
        CROSSES + FAILS * DRAW,
        [
            Mistake(
                ["elf jump 8.5 7.4"],
                SIX + (1 - SIX) * DRAW,
                "elf",
                {("elf", "flawless"): ["elf charge orc"]},
            )
        ],
        {("elf", "flawless"): ["elf charge orc"]},
        [["orc move 8.5 13"]],
    ),
}
