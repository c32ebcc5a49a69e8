"""The different ways that an order's own dice can fall."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import accumulate, takewhile
from typing import NamedTuple

from sbg_env._engine.rules.wounds import FALL_STRENGTH, chance_to_wound, rolls_to_wound
from sbg_env._game.events import Event

Dice = tuple[int, ...]
_Branch = tuple[Fraction, Dice, int]  # Its chance, its dice, and how many more hits are to wound.

_MISSES = (1,) * 600  # Enough for the hits of the longest fall.


class Rolls(NamedTuple):
    """One run of dice, and the chance of all those that come to the same."""

    probability: Fraction | float
    dice: Dice


class Rehearsals(NamedTuple):
    """Plays one order on copies of a game, to find each way that its rolls can come out."""

    play: Callable[[Dice], list[Event]]
    defence_of: Callable[[str], int]

    def ways(self, dice: Dice = (), wounding: int = 0) -> Iterator[Rolls]:
        """Those that begin with these dice. Rolls that come to the same are followed only once."""
        events = self.play(dice + _MISSES)
        at = _first_undecided(events, dice)
        if at == len(events):
            yield Rolls(Fraction(1), dice)
            return
        if events[at].kind != "hit":
            branches = self._results(dice, at, wounding)
        elif wounding:
            branches = [self._wounds(dice, events[at], at, wounding)]
        else:
            branches = self._hits(dice, events[at:])
        for chance, run, left in branches:
            yield from (Rolls(chance * later, all_) for later, all_ in self.ways(run, left))

    def _results(self, dice: Dice, at: int, wounding: int) -> list[_Branch]:
        found: dict[object, _Branch] = {}
        for run, events in self._runs(dice, at):
            told = [events[at], *takewhile(lambda event: not event.dice, events[at + 1 :])]
            key = tuple((event.kind, event.result, event.amount) for event in told)
            chance, first, _ = found.get(key, (Fraction(0), run, wounding))
            found[key] = chance + Fraction(1, 6 ** (len(run) - len(dice))), first, wounding
        return list(found.values())

    def _runs(self, dice: Dice, at: int) -> Iterator[tuple[Dice, list[Event]]]:
        """Every way to roll all the dice of one event."""
        for run in ((*dice, die) for die in range(1, 7)):
            events = self.play(run + _MISSES)
            if _first_undecided(events, run) == at:
                yield from self._runs(run, at)
            else:
                yield run, events

    def _hits(self, dice: Dice, events: list[Event]) -> list[_Branch]:
        """Only how many wound matters, so misses go first. Every die would be 6 ** hits plays."""
        hits = len(list(takewhile(lambda event: event.kind == "hit", events)))
        defence = self.defence_of(events[0].model or "")
        each = Fraction(chance_to_wound(FALL_STRENGTH, defence)).limit_denominator(36)
        return [
            (math.comb(hits, n) * each**n * (1 - each) ** (hits - n), dice + (1,) * (hits - n), n)
            for n in range(hits + 1)
        ]

    def _wounds(self, dice: Dice, hit: Event, at: int, count: int) -> _Branch:
        """As many wounding hits as come before a roll for Fate, or death."""
        each = (
            (6, 6) if rolls_to_wound(FALL_STRENGTH, self.defence_of(hit.model or ""))[1] else (6,)
        )
        events = self.play(dice + each * count + _MISSES)[at : at + count]
        taken = len(list(takewhile(lambda event: event.kind == "hit", events)))
        return Fraction(1), dice + each * taken, count - taken


def _first_undecided(events: list[Event], dice: Dice) -> int:
    return sum(rolled <= len(dice) for rolled in accumulate(len(event.dice) for event in events))
