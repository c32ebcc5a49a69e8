"""Each way that an order can turn out, up to the next decision in the turn's moves."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sbg_env import Game, Order
from sbg_env.toolkit.analysis import RESULTS, outcomes


class Way(NamedTuple):
    """One outcome of an order."""

    chance: float
    game: Game
    result: str
    is_last: bool  # Of the turn's moves. The game then waits for the shots and the fights.


def ways_of(game: Game, order: Order) -> Iterator[Way]:
    """The worst first. Dice that follow the order, as in a roll-off, get one way for each face."""
    for chance, played in sorted(outcomes(game, order), key=lambda o: RESULTS.index(o[1].result)):
        for die in range(1, 7):
            on = game.copy(die)
            events = on.play(order, (*played.dice, die))
            is_last = on.over or on.turn != game.turn
            if is_last or sum(len(event.dice) for event in events) == len(played.dice):
                yield Way(chance, played.after if is_last else on, played.result, is_last)
                break
            yield Way(chance / 6, on, played.result, False)


def shared_out(draws: np.ndarray, chances: list[float]) -> np.ndarray:
    """A way for each uniform draw: the lowest get the first, and each way gets its due share."""
    places = (draws.argsort().argsort() + draws.sum() % 1) / len(draws)
    return np.asarray(np.searchsorted(np.cumsum(chances[:-1]), places, side="right"))
