"""The format of a game's record."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from sbg_env._engine.data.log import MAX_GIVEN_DICE
from sbg_env._game.events import Event
from sbg_env._scenario.scenario import Scenario, load_scenario
from sbg_env.orders import Order

FORMAT = 1


class Step(NamedTuple):
    """One order in a record, with its events."""

    order: Order
    events: tuple[Event, ...]
    rolled: tuple[int, ...] | None = None  # As a record gives them.

    @property
    def dice(self) -> tuple[int, ...]:
        if self.rolled is not None:
            return self.rolled
        return tuple(die for event in self.events for die in event.dice)

    def difference(self, events: Sequence[Event]) -> str | None:
        """How these events differ from the step's own, if they do."""
        for then, now in zip_longest(self.events, events):
            if then is None or now is None or not _alike(then, now):
                return (
                    f"the record has '{then or 'nothing more'}', but now: '{now or 'nothing more'}'"
                )
            if not _same_path(then, now):
                return f"'{now}' now happens by another path"
        return None


def checked_dice(dice: Iterable[int]) -> tuple[int, ...]:
    if isinstance(dice, str | bytes) or not isinstance(dice, Iterable):
        raise ValueError(f"dice are a list of whole numbers from 1 to 6, not {dice!r}")
    rolled = []
    for die, _ in zip(dice, range(MAX_GIVEN_DICE), strict=False):
        if isinstance(die, bool) or not isinstance(die, int | np.integer) or not 1 <= die <= 6:
            raise ValueError(f"a die is a whole number from 1 to 6, not {die!r}")
        rolled.append(int(die))
    return tuple(rolled)


def _alike(then: Event, now: Event) -> bool:
    """Equal but for rounding, which may differ between machines."""
    return (
        replace(then, path=(), amount=0) == replace(now, path=(), amount=0)
        and abs(then.amount - now.amount) < 1e-5
        and all(math.dist(a, b) < 1e-5 for a, b in zip(then.path[-1:], now.path[-1:], strict=False))
    )


def _same_path(then: Event, now: Event) -> bool:
    """Rounding may add or drop a waypoint that is all but on another."""
    return all(
        any(math.dist(point, other) < 1e-5 for other in others)
        for points, others in ((then.path, now.path), (now.path, then.path))
        for point in points
    )


def write_record(
    start: dict[str, Any], opening: Sequence[Event], steps: Sequence[Step]
) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "position": start,
        "opening": [event._to_data() for event in opening],
        "orders": [
            {
                "order": str(step.order),
                "dice": list(step.dice),
                "events": [event._to_data() for event in step.events],
            }
            for step in steps
        ],
    }


def read_record(record: Mapping[str, Any]) -> tuple[Scenario, tuple[Event, ...], list[Step]]:
    if not isinstance(record, Mapping) or not isinstance(record.get("position"), Mapping):
        raise ValueError("this is not a game record: it needs 'format', 'position' and 'orders'")
    if record.get("format") != FORMAT:
        raise ValueError(
            f"this release reads records of format {FORMAT}, not {record.get('format')!r}"
        )
    start = load_scenario(record["position"])
    where, steps = "the record's opening", []
    try:
        opening = tuple(map(Event._from_data, record.get("opening", ())))
        where = "the record's list of orders"
        for number, entry in enumerate(record["orders"], 1):
            where = f"order {number} of the record"
            events = tuple(map(Event._from_data, entry["events"]))
            steps.append(Step(Order.parse(entry["order"]), events, checked_dice(entry["dice"])))
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise ValueError(f"{where} is damaged: {cause}") from None
    return start, opening, steps
