"""Plays a plan on copies of a game, and stops before the enemy's reply and the fights."""

import math
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from sbg_agents._rehearsal import first_test, record_of, rehearse
from sbg_agents._search.plans import usual_die
from sbg_env import Event, Game, IllegalOrder, Order, scripted
from sbg_env._engine.rules.goals import counts
from sbg_env._render.setting import setting_of

FLAWLESS = 6


class Move(NamedTuple):
    """One model's orders. It passes over any that are illegal, and then ends its move."""

    model: str
    orders: tuple[Order, ...] = ()
    hopeful: bool = False  # It is rehearsed with flawless tests, not merely passed ones.


class PlayedOrder(NamedTuple):
    """An order, as it was carried out."""

    order: Order
    dice: tuple[int, ...]
    events: list[Event]
    before: Game
    after: Game

    @property
    def test(self) -> Event | None:
        return first_test(self.events)

    @property
    def path(self) -> list[tuple[float, float, float]]:
        return [point for event in self.events for point in event.path]


def moves_of(game: Game, orders: Sequence[Order]) -> list[Move]:
    """A move for every model that has one. Those that stay go last, but before arrivals (J1)."""
    names = dict.fromkeys([*(order.model for order in orders if order.model), *movers(game)])
    moves = []
    for name in names:
        own = (order for order in orders if order.model == name)
        moves.append(Move(name, tuple(takewhile(lambda order: order.verb != "end", own))))
    return sorted(moves, key=lambda m: (game.model(m.model).status == "reserve", not m.orders))


def orders_of(moves: Iterable[Move]) -> list[Order]:
    return [order for move in moves for order in (*move.orders, Order(move.model, "end"))]


def attempt(game: Game, order: Order, dice: tuple[int, ...] = ()) -> PlayedOrder | None:
    """`None` if the order is illegal."""
    with suppress(IllegalOrder):
        after, events = rehearse(game, order, dice)
        return PlayedOrder(order, tuple(die for e in events for die in e.dice), events, game, after)
    return None


def perform(game: Game, moves: Iterable[Move]) -> list[PlayedOrder]:
    deeds = []
    for move in moves:
        for order in orders_of([move]):
            die = FLAWLESS if move.hopeful else usual_die(game, order)
            if deed := attempt(game, order, (die,)):
                deeds.append(deed)
                game = deed.after
    return deeds


def scripted_deeds(game: Game, script: str) -> list[PlayedOrder]:
    """What a script does with the rest of the phase, if it passes its tests."""
    agent, rng, deeds = scripted(script), np.random.default_rng(0), []
    while movers(game) and (deed := attempt(game, agent.act(game, rng), (4,))):
        deeds.append(deed)
        game = deed.after
    return deeds


def end_of(game: Game, deeds: Sequence[PlayedOrder]) -> Game:
    return deeds[-1].after if deeds else game


def movers(game: Game) -> list[str]:
    models, names = game._models, game.scenario._task.names
    may_move = (models["side"] == game._state["to_move"]) & (models["move_left"] > 0)
    return [names[index] for index in may_move.nonzero()[0]]


def markers_of(game: Game, model: str) -> Collection[int]:
    """J3: the markers at which a model counts."""
    setting, own = setting_of(game.scenario), record_of(game, model)
    at, reach = (own["x"], own["y"]), setting.marker_radius + own["radius"] + 0.01
    near = (n for n, marker in enumerate(setting.markers) if math.dist(marker[:2], at) < reach)
    board = game.scenario._layout.board[0]
    return [n for n in near if counts(board, board.markers[n], own)]
