"""The search finds a way by trying short legs. A player wants the fewest that get there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sbg_agents._advice.moves import Move, acts_of, end_of, perform
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import PlayedOrder

SAME_PLACE = 1e-4


def straighter_moves(game: Game, moves: Sequence[Move]) -> Iterator[tuple[int, Move]]:
    """For each walk or charge that has one, a plainer way to the same place, with its number."""
    for number, move in enumerate(moves):
        plays = perform(game, [move])
        acts = [played for played in plays if played.order.verb != "end"]
        if acts and {order.verb for order in move.orders} <= {"move", "charge"}:
            trials = (move._replace(orders=orders) for orders in _short_cuts(acts))
            found = next((trial for trial in trials if _ends_alike(game, trial, plays)), move)
            if found != move:
                yield number, found
        game = end_of(game, plays)


def _short_cuts(acts: Sequence[PlayedOrder]) -> Iterator[tuple[Order, ...]]:
    """The plainest first: with no turn on the way, with one, and with them all."""
    *legs, last = map(_aimed_at_its_end, acts)
    endings = [replace(last, point=None), last] if last.verb == "charge" else [last]
    for way in dict.fromkeys([(), *((leg,) for leg in legs), tuple(legs)]):
        yield from ((*way, ending) for ending in endings)


def _aimed_at_its_end(played: PlayedOrder) -> Order:
    """A charge on two enemies takes no point."""
    order, end = played.order, played.after.model(played.order.model or "")
    return order if order.targets[1:] else replace(order, point=(end.x, end.y))


def _ends_alike(game: Game, move: Move, plays: Sequence[PlayedOrder]) -> bool:
    done = perform(game, [move])
    new, old = (end_of(game, each).model(move.model) for each in (done, plays))
    return (
        len(acts_of(done)) == len(move.orders)
        and (new.status, new.engaged) == (old.status, old.engaged)
        and math.dist((new.x, new.y, new.z), (old.x, old.y, old.z)) < SAME_PLACE
    )
