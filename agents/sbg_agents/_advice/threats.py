"""What an enemy can do in its next move. Each claim here is a route that the engine has played."""

import math
from functools import cached_property

from sbg_agents._advice.rehearsal import attempt, markers_of, record
from sbg_env import Game, Order
from sbg_env._engine.barriers import BARRIER_REACH
from sbg_env._engine.state import NOBODY
from sbg_env._render.setting import setting_of


def enemy_has_moved(game: Game) -> bool:
    return bool(game._state[0].priority != game._state[0].to_move)


def handed_over(game: Game) -> Game:
    """A copy with the other side to move."""
    game = game.copy()
    state = game._state[0]
    state.to_move, state.active = 1 - state.to_move, NOBODY
    return game


def foes_in(game: Game, ladders: bool = True) -> list["Foe"]:
    """The enemies that have a move to come: this turn or, with everyone where they are, next."""
    game, next_turn = handed_over(game), enemy_has_moved(game)
    if next_turn and game.turn == game.scenario.turns:
        return []
    free = [m for m in game.models if (m.side, m.status, m.engaged) == (game.to_move, "table", 0)]
    for view in free if next_turn else ():
        refresh(game, view.name)
    return [Foe(game, view.name, ladders) for view in free if record(game, view.name).move_left > 0]


def refresh(game: Game, name: str) -> None:
    """Give a model a new turn's move."""
    model = record(game, name)
    model.move_left, model.orders, model.crawled = model.move, 0, 0.0
    model.stood = model.lay = model.entered = model.swam = False
    model.began_x, model.began_y, model.began_z = model.x, model.y, model.z


def threats_in(game: Game) -> tuple[tuple[str, str], ...]:
    friends = [m.name for m in game.models if m.side == game.to_move and m.status == "table"]
    return tuple((foe.name, f) for foe in foes_in(game) for f in friends if foe.can_charge(f))


class Foe:
    """One enemy, as if it were the first of its side to move. It takes no test."""

    def __init__(self, game: Game, name: str, ladders: bool = True) -> None:
        self.game, self.name, self.record = game, name, record(game, name)
        self._shunned = ("charge", "end") if ladders else ("charge", "end", "climb")

    def spare(self, x: float, y: float, radius: float) -> float:
        """The Move that it would have left on touching a circle, as the crow flies."""
        own = self.record
        return float(own.move_left - math.hypot(x - own.x, y - own.y) + own.radius + radius)

    def in_range(self, friend: str) -> bool:
        target = record(self.game, friend)
        return self.spare(target.x, target.y, target.radius + BARRIER_REACH) >= -1e-6

    def charges_at_once(self, friend: str) -> bool:
        return attempt(self.game, Order(self.name, "charge", targets=(friend,))) is not None

    def can_charge(self, friend: str) -> bool:
        return self.charge_on(friend) is not None

    def charge_on(self, friend: str) -> list[tuple[float, float, float]] | None:
        """The path of a charge, made at once or after one other order."""
        if not self.in_range(friend):
            return None
        charge = Order(self.name, "charge", targets=(friend,))
        if deed := attempt(self.game, charge):
            return deed.path
        deeds = (attempt(stop, charge) for stop in self.stops)
        start = self.record.x, self.record.y, self.record.z
        return next(([start, *deed.path] for deed in deeds if deed), None)

    def can_reach(self, marker: int) -> bool:
        """Whether it can walk to a marker that it is not yet at."""
        at, radius = (
            self.game.scenario.markers[marker],
            setting_of(self.game.scenario).marker_radius,
        )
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
        return sorted(stops, key=lambda stop: -record(stop, self.name)["move_left"])
