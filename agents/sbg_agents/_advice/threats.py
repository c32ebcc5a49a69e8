"""What an enemy can do in its next move. Each claim here is a route that the engine has played."""

import math
from functools import cached_property

from sbg_agents._advice.moves import attempt
from sbg_agents._advice.result import Threat
from sbg_agents._routes.charges import charges_of
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import (
    BARRIER_REACH,
    as_if_to_move,
    enemy_has_moved,
    markers_of,
    model_of,
    movers,
    preview,
)
from sbg_env.toolkit.drawing import setting_of


def foes_in(game: Game, ladders: bool = True) -> list["Foe"]:
    """The enemies that have a move to come: this turn or, with everyone where they are, next."""
    if enemy_has_moved(game) and game.turn == game.scenario.turns:
        return []
    game = as_if_to_move(game, enemy_of(game))
    return [Foe(game, name, ladders) for name in movers(game) if game.model(name).status == "table"]


def enemy_of(game: Game) -> str:
    return "evil" if game.to_move == "good" else "good"


def threats_in(game: Game) -> tuple[Threat, ...]:
    """By every route that `reach` would find."""
    return tuple(
        Threat(foe.name, friend, stop.chance, stop.is_tested, tuple(at[:2] for at in stop.path))
        for foe in foes_in(game)
        for friend, stop in charges_of(foe.game, foe.name).items()
    )


class Foe:
    """One enemy, as if it were the first of its side to move. It takes no test."""

    def __init__(self, game: Game, name: str, ladders: bool = True) -> None:
        self.game, self.name, self.record = game, name, model_of(game, name)
        self._shunned = ("charge", "end") if ladders else ("charge", "end", "climb")

    def spare(self, x: float, y: float, radius: float) -> float:
        """The Move that it would have left on touching a circle, as the crow flies."""
        own = self.record
        return float(own.move_left - math.hypot(x - own.x, y - own.y) + own.radius + radius)

    def in_range(self, friend: str) -> bool:
        target = model_of(self.game, friend)
        return self.spare(target.x, target.y, target.radius + BARRIER_REACH) >= -1e-6

    def charges_at_once(self, friend: str) -> bool:
        return preview(self.game, Order(self.name, "charge", targets=(friend,))).legal

    def can_charge(self, friend: str) -> bool:
        """At once, or after one other order."""
        order = Order(self.name, "charge", targets=(friend,))
        return self.in_range(friend) and (
            self.charges_at_once(friend) or any(preview(stop, order).legal for stop in self.stops)
        )

    def can_reach(self, marker: int) -> bool:
        """Whether it can walk to a marker that it is not yet at."""
        scenario = self.game.scenario
        at, radius = scenario.markers[marker], setting_of(scenario).marker_radius
        if self.spare(*at, radius) < 0 or marker in markers_of(self.game, self.name):
            return False
        plays = (attempt(stop, Order(self.name, "move", at)) for stop in (self.game, *self.stops))
        return any(played and marker in markers_of(played.after, self.name) for played in plays)

    def can_escape(self) -> bool:
        has_exit = self.game.to_move in setting_of(self.game.scenario).exits
        return has_exit and any(s.model(self.name).status == "escaped" for s in self.stops)

    @cached_property
    def stops(self) -> list[Game]:
        """Where one of the discrete actions can leave it; the nearest first."""
        offered = (o for o in self.game.options(self.name) if o.verb not in self._shunned)
        plays = (attempt(self.game, order) for order in offered)
        stops = [played.after for played in plays if played and not played.test]
        return sorted(stops, key=lambda stop: -model_of(stop, self.name).move_left)
