"""Chains legs and crossings, one order at a time, and keeps each stop that no other beats."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from sbg_agents._routes.landmarks import Landmarks, all_round, points_of
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import EPSILON, Result, model_of, preview, previews, rehearse

GAIN = 0.02  # The Move that a route must save to be worth a further order.
GRAIN = 0.12  # Landings this near count as one place.


@dataclass(eq=False)
class Stop:
    """Where some orders leave the model, if each test goes at least as well as they need."""

    model: str
    at: tuple[float, float, float]
    move_left: float
    chance: float = 1.0
    crossings: tuple[str, ...] = ()
    on_face: bool = False
    escapes: bool = False
    before: "Stop | None" = None
    verb: str = ""
    aim: tuple[float, float] | None = None
    targets: tuple[str, ...] = ()
    die: int = 0  # The least roll that will do, if the last order is tested.

    @cached_property
    def game(self) -> Game:
        assert self.before is not None
        return rehearse(self.before.game, self.order, self.die or Result.PASSED).after

    @property
    def order(self) -> Order:
        return Order(self.model, self.verb, self.aim, self.targets)

    @property
    def trail(self) -> list["Stop"]:
        """One stop for each order."""
        return [] if self.before is None else [*self.before.trail, self]

    @property
    def path(self) -> list[tuple[float, float, float]]:
        plays = (
            rehearse(s.before.game, s.order, s.die or Result.PASSED) for s in self.trail if s.before
        )
        return [point for played in plays for point in played.path]

    @property
    def is_tested(self) -> bool:
        return any(stop.die for stop in self.trail)

    @cached_property
    def prone(self) -> bool:
        return bool(model_of(self.game, self.model).prone)

    @cached_property
    def goes_on(self) -> bool:
        return self.move_left > EPSILON and model_of(self.game, self.model).move_left > 0

    def as_plain(self, other: "Stop") -> bool:
        return self.crossings == other.crossings or len(self.crossings) < len(other.crossings)

    def beats(self, other: "Stop") -> bool:
        """Another kind of crossing is kept though it is worse, for a player to compare."""
        as_likely = self.chance >= other.chance - EPSILON
        return as_likely and self.move_left > other.move_left - GAIN and self.as_plain(other)

    def then(self, order: Order) -> "Stop":
        """After a legal order that takes no test."""
        game = rehearse(self.game, order).after
        now = game.model(self.model)
        chance = self.chance * (1.0 - preview(self.game, order).balks)
        place = self.model, (now.x, now.y, now.z), now.move_left, chance, self.crossings
        return Stop(*place, now.on_face, False, self, order.verb, order.point, order.targets)


Sieve = Callable[[Stop, str, Any], Any]  # Keeps those of a verb's aims that are worth trying.


def start_of(game: Game, name: str) -> Stop:
    view = game.model(name)
    start = Stop(name, (view.x, view.y, view.z), view.move_left, on_face=view.on_face)
    start.game = game
    return start


def find_stops(start: Stop, landmarks: Landmarks, sieve: Sieve | None = None) -> Iterator[Stop]:
    """In order of how many orders they take. The first is the start."""
    newest = [start]
    if preview(start.game, stand := Order(start.model, "stand")).legal:
        newest.append(start.then(stand))
    kept: dict[Any, list[Stop]] = defaultdict(list)
    while newest:
        yield from newest
        found = [
            step
            for stop in newest
            if stop.goes_on
            for verb, aims in _aims(stop, landmarks)
            for step in steps_toward(stop, verb, sieve(stop, verb, aims) if sieve else aims)
        ]
        newest = []
        for stop in sorted(found, key=lambda s: (len(s.crossings), -s.chance, -s.move_left)):
            rivals = kept[_place_of(stop)]
            if not any(rival.beats(stop) for rival in rivals):
                rivals.append(stop)
                newest.append(stop)


def steps_toward(stop: Stop, verb: str, aims: Any, cut_short: bool = False) -> Iterator[Stop]:
    """The stops after one more order. A leg counts only if it arrives, unless `cut_short`."""
    if not len(aims):
        return
    found = previews(stop.game, stop.model, verb, aims)
    rides = model_of(stop.game, stop.model).cavalry
    if verb == "move" and not cut_short:
        found = found[same_place(found["end"], found["command"])]
    for command, (x, y, z, _, on_face, escapes), move_left, chance, die in found.tolist():
        crossings = stop.crossings
        if die or verb in ("climb", "fly"):
            untested = "fly" if verb == "fly" else "drop" if rides else "ladder"
            crossings = (*crossings, verb if die else untested)
        place = stop.model, (x, y, z), move_left, stop.chance * chance, crossings
        yield Stop(*place, on_face, escapes, stop, verb, command[:2], (), die)


def _aims(stop: Stop, landmarks: Landmarks) -> Iterator[tuple[str, Any]]:
    x, y, _ = stop.at
    if stop.before is None and stop.game.model(stop.model).status == "reserve":
        yield "enter", landmarks.entries()
    elif stop.on_face:
        yield "climb", all_round(x, y)
    else:
        if stop.before is None or stop.verb == "stand":  # It may be in deep water.
            yield "swim", all_round(x, y)
        yield "move", landmarks.turns(x, y, stop.move_left)
        yield from landmarks.crossings(x, y, stop.move_left)


def _place_of(stop: Stop) -> tuple[Any, ...]:
    assert stop.before is not None
    grain = {"move": 0.01, "swim": 3 * GRAIN}.get(stop.verb, GRAIN)
    crawls = stop.before.prone
    return stop.verb == "move", stop.on_face, crawls, *(round(axis / grain) for axis in stop.at)


def same_place(places: Any, others: Any) -> Any:
    return np.abs(points_of(places) - points_of(others)).max(axis=1, initial=0) <= EPSILON
