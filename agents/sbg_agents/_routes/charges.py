"""The charges that a model can make this turn, by any route."""

import math
from functools import cached_property
from typing import Any

import numpy as np

from sbg_agents._routes.landmarks import Landmarks, in_range, points_of
from sbg_agents._routes.stops import GAIN, Stop, find_stops, start_of
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import (
    BARRIER_REACH,
    EPSILON,
    ZONE,
    flight_range,
    model_of,
    on_the_table,
    preview,
    shelter_from,
)

_HOPELESS = "engaged", "move_over", "marching", "just_arrived", "in_reserve", "not_called"


def charges_of(game: Game, name: str) -> dict[str, Stop]:
    """The likeliest charge on each enemy that it can reach. Its side must be to move."""
    return _Hunt(game, name).run()


class _Hunt:
    """Searches only the ground from which an enemy that is not yet surely caught is in range."""

    def __init__(self, game: Game, name: str) -> None:
        self._game, self._name, self._own = game, name, model_of(game, name)
        self._found: dict[str, Stop] = {}
        self._aims: dict[str, Any] = {}
        self._run_up_aims: dict[str, Any] = {}
        self._walked: dict[Any, float] = {}  # The most Move that a plain walk has at each aim.
        models, own = on_the_table(game), self._own
        gaps = np.hypot(models["x"] - own.x, models["y"] - own.y) - models["radius"] - own.radius
        self._flight = float(flight_range(own))
        reach = max(own.move_left, self._flight) + BARRIER_REACH + EPSILON
        names = [view.name for view in game.models]
        prey = models[(models["side"] != own.side) & (gaps <= reach)]
        self._prey = {names[enemy["index"]]: enemy for enemy in prey.view(np.recarray)}
        # Where its centre would touch each, as plain numbers: a record's fields are slow to read.
        self._rings = {
            name: (float(enemy.x), float(enemy.y), float(enemy.radius + own.radius))
            for name, enemy in self._prey.items()
        }

    def run(self) -> dict[str, Stop]:
        start = start_of(self._game, self._name)
        for enemy in list(self._prey):
            verdict = preview(self._game, order := self._order(enemy)).verdict
            if verdict == "legal":
                self._keep(enemy, start.then(order))
            elif verdict in _HOPELESS or (
                verdict == "unseen" and shelter_from(self._game, self._name, enemy)
            ):
                del self._prey[enemy]
        for stop in find_stops(start, self._landmarks, self._sieve) if self._prey else ():
            if stop.verb == "move" and not (stop.crossings or stop.prone):
                self._walked[stop.aim] = max(stop.move_left, self._walked.get(stop.aim, 0.0))
            for enemy in list(self._prey):
                best = self._found.get(enemy)
                is_better = best is None or stop.chance > self._before(best).chance + EPSILON
                if is_better and (charge := self._charge_from(stop, enemy)):
                    self._keep(enemy, stop.then(charge))
            if not self._prey:
                break
        names = (view.name for view in self._game.models)
        return {name: self._found[name] for name in names if name in self._found}

    @cached_property
    def _landmarks(self) -> Landmarks:
        return Landmarks(self._game, self._name)

    @staticmethod
    def _before(charge: Stop) -> Stop:
        return charge.before or charge

    def _keep(self, enemy: str, charge: Stop) -> None:
        self._found[enemy] = charge
        if self._before(charge).chance >= 1 - EPSILON:
            del self._prey[enemy]

    def _order(self, enemy: str, point: Any = None) -> Order:
        return Order(self._name, "charge", point, (enemy,))

    def _charge_from(self, stop: Stop, name: str) -> Order | None:
        (*centre, touch), (x, y, _) = self._rings[name], stop.at
        reach = max(stop.move_left, self._flight * (stop.before is None))
        gap = math.dist(centre, (x, y)) - touch
        if gap > reach + BARRIER_REACH + GAIN or not stop.goes_on:
            return None
        points = [None, *in_range(self._contacts(name), x, y, reach)]
        orders = (self._order(name, point) for point in points)
        return next((order for order in orders if preview(stop.game, order).legal), None)

    def _contacts(self, name: str) -> Any:
        if name not in self._aims:
            self._aims[name] = self._landmarks.contacts(self._prey[name])
        return self._aims[name]

    def _run_ups(self, name: str) -> Any:
        """Straight out from each place of contact, just clear of the enemy's zone."""
        if name not in self._run_up_aims:
            *centre, touch = self._rings[name]
            outward = (self._contacts(name) - centre) * (touch + ZONE + GAIN) / touch
            self._run_up_aims[name] = (centre + outward).round(3)
        return self._run_up_aims[name]

    def _sieve(self, stop: Stop, verb: str, aims: Any) -> Any:
        """A crossing's aim is only a heading, but a leg must end in range of somebody."""
        prey = np.array(list(self._prey.values()), self._own.dtype)
        if verb == "move":
            aims = np.concatenate([aims, *map(self._run_ups, self._prey)])
        ends = aims if verb == "move" else np.array([stop.at[:2]] * len(aims)).reshape(-1, 2)
        left = stop.move_left - np.linalg.norm(ends - stop.at[:2], axis=1)
        gaps = np.linalg.norm(ends[:, None] - points_of(prey), axis=2) - prey["radius"]
        slack = self._own.radius + GAIN + self._landmarks.free_reach
        useful = gaps.min(axis=1, initial=np.inf) <= left + slack
        if verb == "move":
            useful &= left > [self._walked.get((x, y), -1.0) + GAIN for x, y in aims.tolist()]
        return aims[useful]
