"""The puzzles' answers. docs/tactics.md proves each; the product never reads this file."""

from collections.abc import Callable
from fractions import Fraction
from math import dist
from typing import NamedTuple

from sbg_env import Game, Order
from sbg_env._engine.entries import Stage


class Played:
    """Good's orders, carried out with a 6 for every test, up to Evil's reply or the fights."""

    def __init__(self, puzzle, orders):
        self.game, self.events = Game(puzzle, seed=0), []
        for order in orders:
            stage = Stage.RESOLVE if self.game.phase == "move" else Stage.PROCEED
            self.events += self.game._run(Order.parse(str(order)), (6,), stage)

    def __getitem__(self, name):
        return self.game.model(name)

    def near(self, name, point, within):
        return dist((self[name].x, self[name].y), point) <= within

    def did(self, name, kind, other=None):
        return any(
            (e.model, e.kind) == (name, kind) and other in (None, e.other) for e in self.events
        )

    def charged(self, name, enemy):
        return self.did(name, "charge", enemy)

    @property
    def rolled(self):
        return any(event.dice for event in self.events)


class Solution(NamedTuple):
    orders: list[str]
    score: Fraction
    has_the_idea: Callable[[Played], bool]
    mistakes: list[list[str]]


SOLUTIONS = {
    "puzzle_gap": Solution(
        ["guard move 8 5.5"],
        Fraction(1),
        lambda p: p.near("guard", (8, 5.6), 1),
        [["guard move 9.7 2.8"], ["guard move 8 4.4"], ["guard move 7 5.4"]],
    ),
    "puzzle_pin": Solution(
        ["sam charge troll"],
        Fraction(1),
        lambda p: p.charged("sam", "troll"),
        [["sam move 11 10.5"]],
    ),
    "puzzle_gang": Solution(
        ["guard1 charge uruk", "guard2 charge uruk"],
        Fraction(119, 144) * Fraction(19, 27),
        lambda p: p.charged("guard1", "uruk") and p.charged("guard2", "uruk"),
        [["guard1 charge uruk"], ["guard1 move 2 2", "guard2 move 16 2"]],
    ),
    "puzzle_trap": Solution(
        ["boromir charge captain 7 6"],
        Fraction(5593, 7776) * Fraction(473, 729),
        lambda p: p.charged("boromir", "captain") and p.near("boromir", (7, 6.52), 0.3),
        [["boromir charge captain"], ["boromir charge captain 6 7.5"]],
    ),
    "puzzle_pincer": Solution(
        ["guard charge orc 7 6"],
        Fraction(161, 216) * Fraction(65, 81),
        lambda p: p.charged("guard", "orc") and p["guard"].y > 5,
        [["guard charge orc"]],
    ),
    "puzzle_rescue": Solution(
        ["sam charge troll"],
        Fraction(1),
        lambda p: p.charged("sam", "troll"),
        [["sam charge orc"]],
    ),
    "puzzle_wall": Solution(
        ["guard move 5 5.75"],
        Fraction(1),
        lambda p: 5.5 <= p["guard"].y <= 6.02,
        [["guard move 5 6.5"], ["guard move 5 5.2"]],
    ),
    "puzzle_high_ground": Solution(
        ["frodo move 7.5 7", "frodo climb 7.5 9"],
        Fraction(1),
        lambda p: p["frodo"].z > 1.1 and not p.rolled,
        [["frodo climb 6 9"], ["frodo move 10 7"]],
    ),
    "puzzle_leap": Solution(
        ["boromir move 7.8 4", "boromir leap 7.8 7"],
        Fraction(5, 6),
        lambda p: p.did("boromir", "leap") and p.near("boromir", (7.8, 7.5), 1.1),
        [["boromir move 3.5 2"], ["boromir leap 6 7"]],
    ),
    "puzzle_bridge": Solution(
        ["guard move 7.6 3.4", "guard move 7.6 6"],
        Fraction(1),
        lambda p: p["guard"].x > 6.5 and not p.rolled,
        [["guard swim 3 9"]],
    ),
    "puzzle_hide": Solution(
        ["frodo move 5.8 2.4", "frodo lie"],
        Fraction(1),
        lambda p: p["frodo"].prone and p["frodo"].x > 4.5,
        [["frodo move 5.8 2.4"], ["frodo lie"], ["frodo move 0.5 0.5"]],
    ),
    "puzzle_sentry": Solution(
        ["guard charge uruk", "frodo move 3.9 9"],
        Fraction(1),
        lambda p: p.charged("guard", "uruk") and p["frodo"].status == "escaped",
        [["frodo move 3.9 9", "guard charge uruk"], ["frodo charge uruk", "guard charge uruk"]],
    ),
    "puzzle_doorway": Solution(
        ["sam move 6 4.9", "sam move 7.2 5.1", "elf move 6 9"],
        Fraction(1),
        lambda p: p.near("sam", (6, 4.5), 1.7) and p.near("elf", (6, 10.2), 1.7),
        [["sam move 6 8", "elf move 6 4.5"], ["elf move 6 9", "sam move 6 5.5"]],
    ),
    "puzzle_six": Solution(
        ["boromir jump 7 9.8", "boromir charge messenger"],
        Fraction(1, 6),
        lambda p: p.did("boromir", "jump") and p.charged("boromir", "messenger"),
        [["boromir charge straggler"], ["boromir jump 7 9.8", "boromir move 7 7.5"]],
    ),
}

EDITION_SOLUTIONS = {
    "puzzle_spear": Solution(
        ["guard charge uruk", "spear move 5 4.3", "spear move 5 8"],
        Fraction(125, 216) * Fraction(5, 9),
        lambda p: p.charged("guard", "uruk") and p["spear"].y > 5.9,
        [["guard charge uruk"], ["spear move 5 4.3", "spear move 5 6"]],
    ),
    "puzzle_banner": Solution(
        ["bearer move 6 8.3"],
        Fraction(125, 216),
        lambda p: p.near("bearer", (6, 4.8), 3.98),
        [["bearer move 6 9"]],
    ),
    "puzzle_heroic_move": Solution(
        ["captain heroic_move", "captain move 6 6", "messenger move 6 14"],
        Fraction(1),
        lambda p: p["messenger"].status == "escaped",
        [["captain heroic_march"], ["captain heroic_move", "messenger move 6 9.9"]],
    ),
    "puzzle_stand_fast": Solution(
        ["captain move 8 8"],
        Fraction(35, 36) + Fraction(1, 36) * Fraction(7, 12) ** 2,
        lambda p: p.near("captain", (8, 8.5), 2) and not p.did("west", "courage"),
        [["west end", "captain move 8 8"], ["captain move 4 6.5"]],
    ),
    "puzzle_eagle": Solution(
        ["eagle charge chief"],
        Fraction(5593, 7776) * Fraction(63, 64),
        lambda p: p.charged("eagle", "chief"),
        [["eagle charge orc2"]],
    ),
    "puzzle_archer": Solution(
        ["elf move 8.7 2"],
        Fraction(1, 2) * Fraction(1, 3),
        lambda p: p.near("elf", (8.5, 2.5), 0.8),
        [["elf move 10 2"]],
    ),
}
