"""What an enemy can do in its next move. Each claim here is a route that the engine has played."""

import math
from functools import cached_property

from sbg_agents._advice.deeds import attempt, markers_of
from sbg_agents._rehearsal import charge, enemy_has_moved, handed_over, record_of, refresh
from sbg_env import Game, Order
from sbg_env._engine.rules.barriers import BARRIER_REACH
from sbg_env._render.setting import setting_of


def foes_in(game: Game, ladders: bool = True) -> list["Foe"]:
    """The enemies that have a move to come: this turn or, with everyone where they are, next."""
    game, next_turn = handed_over(game), enemy_has_moved(game)
    if next_turn and game.turn == game.scenario.turns:
        return []
    free = [m for m in game.models if (m.side, m.status, m.engaged) == (game.to_move, "table", 0)]
    for view in free if next_turn else ():
        refresh(record_of(game, view.name))
    foes = (Foe(game, view.name, ladders) for view in free)
    return [foe for foe in foes if foe.record.move_left > 0]


def threats_in(game: Game) -> tuple[tuple[str, str], ...]:
    friends = [m.name for m in game.models if m.side == game.to_move and m.status == "table"]
    return tuple((foe.name, f) for foe in foes_in(game) for f in friends if foe.can_charge(f))


class Foe:
    """One enemy, as if it were the first of its side to move. It takes no test."""

    def __init__(self, game: Game, name: str, ladders: bool = True) -> None:
        self.game, self.name, self.record = game, name, record_of(game, name)
        self._shunned = ("charge", "end") if ladders else ("charge", "end", "climb")

    def spare(self, x: float, y: float, radius: float) -> float:
        """The Move that it would have left on touching a circle, as the crow flies."""
        own = self.record
        return float(own.move_left - math.hypot(x - own.x, y - own.y) + own.radius + radius)

    def in_range(self, friend: str) -> bool:
        target = record_of(self.game, friend)
        return self.spare(target.x, target.y, target.radius + BARRIER_REACH) >= -1e-6

    def charges_at_once(self, friend: str) -> bool:
        return attempt(self.game, charge(self.name, friend)) is not None

    def can_charge(self, friend: str) -> bool:
        return self.charge_on(friend) is not None

    def charge_on(self, friend: str) -> list[tuple[float, float, float]] | None:
        """The path of a charge, made at once or after one other order."""
        if not self.in_range(friend):
            return None
        order = charge(self.name, friend)
        if deed := attempt(self.game, order):
            return deed.path
        deeds = (attempt(stop, order) for stop in self.stops)
        start = self.record.x, self.record.y, self.record.z
        return next(([start, *deed.path] for deed in deeds if deed), None)

    def can_reach(self, marker: int) -> bool:
        """Whether it can walk to a marker that it is not yet at."""
        scenario = self.game.scenario
        at, radius = scenario.markers[marker], setting_of(scenario).marker_radius
        if self.spare(*at, radius) < 0 or marker in markers_of(self.game, self.name):
            return False
        deeds = (attempt(stop, Order(self.name, "move", at)) for stop in (self.game, *self.stops))
        return any(deed and marker in markers_of(deed.after, self.name) for deed in deeds)

    def can_escape(self) -> bool:
        has_exit = self.game.to_move in setting_of(self.game.scenario).exits
        return has_exit and any(s.model(self.name).status == "escaped" for s in self.stops)

    @cached_property
    def stops(self) -> list[Game]:
        """Where one of the discrete actions can leave it; the nearest first."""
        offered = (o for o in self.game.options(self.name) if o.verb not in self._shunned)
        deeds = (attempt(self.game, order, (6,)) for order in offered)
        stops = [deed.after for deed in deeds if deed and not deed.test]
        return sorted(stops, key=lambda stop: -record_of(stop, self.name)["move_left"])
