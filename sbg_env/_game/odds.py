"""The different ways that an order's own dice can fall."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from sbg_env._engine.rules.wounds import FALL_STRENGTH, chance_to_wound, rolls_to_wound
from sbg_env._game.events import TESTS, Event

_MISSES = (1,) * 600  # Enough for the hits of the longest fall.


class Rolls(NamedTuple):
    """One run of dice, and the chance of all those that come to the same."""

    probability: Fraction | float
    dice: tuple[int, ...]


def ways_to_roll(
    rehearse: Callable[[tuple[int, ...]], list[Event]],
    defence_of: Callable[[str], int],
    dice: tuple[int, ...] = (),
) -> Iterator[Rolls]:
    """Every run of test dice, and after a fall, one run of dice for each number of wounds.

    `rehearse` plays the order on a copy. Trying every die of a fall would take 6 ** hits plays.
    """
    events = rehearse(dice + _MISSES)
    if sum(len(event.dice) for event in events if event.kind in TESTS) > len(dice):
        for die in range(1, 7):
            yield from ways_to_roll(rehearse, defence_of, (*dice, die))
        return
    chance = Fraction(1, 6 ** len(dice))
    hits = [event for event in events if event.kind == "hit" and event.dice]
    if not hits:
        yield Rolls(chance, dice)
        return
    defence = defence_of(hits[0].model or "")
    wounds = Fraction(chance_to_wound(FALL_STRENGTH, defence)).limit_denominator(36)
    wounding = (6, 6) if rolls_to_wound(FALL_STRENGTH, defence)[1] else (6,)
    for count in range(len(hits) + 1):
        missed = len(hits) - count
        share = math.comb(len(hits), count) * wounds**count * (1 - wounds) ** missed
        run = dice + (1,) * missed + wounding * count
        # The dice after a fatal wound are never rolled, and must not spill into what follows.
        yield Rolls(chance * share, run[: sum(len(event.dice) for event in rehearse(run))])
