"""Plays a plan on copies of a game, and stops before the enemy's reply and the fights."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from sbg_env import Game, IllegalOrder, Order, scripted
from sbg_env.toolkit.analysis import (
    Fight,
    PlayedOrder,
    Result,
    asked_models,
    fights,
    is_calling,
    markers_of,
    model_of,
    movers,
    rehearse,
)

FEW_MOVES = 8  # With more, a plan's routine moves are grouped, and get less care.


class Move(NamedTuple):
    """One model's orders. It passes over any that are illegal, and then ends its move."""

    model: str
    orders: tuple[Order, ...] = ()
    hopeful: bool = False  # It is rehearsed with flawless tests, not merely passed ones.


def moves_of(game: Game, orders: Sequence[Order]) -> list[Move]:
    """A move for every model that has one. Those that stay go last, but before arrivals (J1)."""
    names = dict.fromkeys([*(order.model for order in orders if order.model), *movers(game)])
    moves = []
    for name in names:
        own = (order for order in orders if order.model == name)
        moves.append(Move(name, tuple(takewhile(lambda order: order.verb != "end", own))))
    calls = is_calling(game) or any(model_of(game, name).declared for name in names)
    if calls or game.broken[game.to_move or ""]:  # N7 and O4: to stay first may matter.
        return moves
    return sorted(moves, key=lambda m: (game.model(m.model).status == "reserve", not m.orders))


def orders_of(moves: Iterable[Move]) -> list[Order]:
    return [order for move in moves for order in (*move.orders, Order(move.model, "end"))]


def line_of(game: Game, moves: Iterable[Move]) -> tuple[Order, ...]:
    """Their orders. In a hero's call, only the hero and its followers have any."""
    moves = list(moves)
    if is_calling(game):
        called = {played.order.model for played in perform(game, moves)}
        moves = [move for move in moves if move.model in called]
    return tuple(orders_of(moves))


def attempt(
    game: Game, order: Order, result: Result | int | tuple[int, ...] = Result.PASSED
) -> PlayedOrder | None:
    """`None` if the order is illegal."""
    with suppress(IllegalOrder):
        return rehearse(game, order, result)
    return None


def perform(game: Game, moves: Iterable[Move]) -> list[PlayedOrder]:
    plays = []
    for move in moves:
        for order in orders_of([move]):
            if played := attempt(game, order, Result.FLAWLESS if move.hopeful else Result.PASSED):
                plays.append(played)
                game = played.after
    return plays


def scripted_plays(game: Game, script: str) -> list[PlayedOrder]:
    """What a script does with the rest of the phase, if it passes its tests."""
    agent, rng, plays = scripted(script), np.random.default_rng(0), []
    while asked_models(game) and (played := attempt(game, agent.act(game, rng))):
        plays.append(played)
        game = played.after
    return plays


def end_of(game: Game, plays: Sequence[PlayedOrder]) -> Game:
    return plays[-1].after if plays else game


def acts_of(plays: Iterable[PlayedOrder]) -> list[Order]:
    return [played.order for played in plays if played.order.verb != "end"]


@lru_cache(maxsize=16)
def fights_in(game: Game) -> list[Fight]:
    """For a position that nobody will play on from."""
    return fights(game)


def fight_of(game: Game, model: str) -> Fight | None:
    found = fights_in(game) if model_of(game, model).engaged else []
    return next((fight for fight in found if model in fight.friends + fight.enemies), None)


def count_at(game: Game, marker: int) -> tuple[int, int]:
    """How many count at a marker: of the side to move, and of the other."""
    there = [model.side for model in game.models if marker in markers_of(game, model.name)]
    own = there.count(game.to_move or "")
    return own, len(there) - own
