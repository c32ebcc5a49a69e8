"""Makes a plan's orders as plain as they can be without changing what comes of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from sbg_agents._advice.fights import fight_of
from sbg_agents._advice.rehearsal import Deed, Move, attempt, end_of, markers_of, movers, perform
from sbg_agents._advice.threats import enemy_has_moved
from sbg_env import Game, Order, scripted
from sbg_env._engine.state import NOBODY

DRIFT = 0.08  # How far a model may end from where the search had it.
DECIMALS = 1, 2, 3, 5

Change = tuple[int, int, Order | None]  # A move, one of its orders, and what replaces that.


class _Outcome(NamedTuple):
    facts: list[object]
    places: np.ndarray


def tidied(game: Game, moves: Sequence[Move]) -> list[Move]:
    moves, wanted = list(moves), _outcome(game, moves)

    def keeps(trial: list[Move]) -> bool:
        found = _outcome(game, trial, like=wanted)
        return found is not None and wanted is not None and found.facts == wanted.facts

    ends = {deed.order: deed.path[-1][:2] for deed in _both_ways(game, moves) if deed.path}
    simplifiers: list[Callable[[Order], Order | None]] = [
        lambda order: replace(order, point=None) if order.verb == "charge" else order,
        lambda order: replace(order, point=ends[order]) if order.point and order in ends else order,
        lambda order: None if order.verb == "move" and order not in _last(moves) else order,
        *(partial(_rounded, decimals=decimals) for decimals in DECIMALS),
    ]
    for simplify in simplifiers:
        changes = [
            (m, n, simpler)
            for m, move in enumerate(moves)
            for n, order in enumerate(move.orders)
            if (simpler := simplify(order)) != order
        ]
        moves = _with_most_of(moves, changes[::-1], keeps)
    return moves


def _last(moves: Sequence[Move]) -> list[Order]:
    return [move.orders[-1] for move in moves if move.orders]


def _rounded(order: Order, decimals: int) -> Order:
    if order.point is None:
        return order
    x, y = (round(value, decimals) + 0.0 for value in order.point)
    return replace(order, point=(x, y))


def _with_most_of(
    moves: list[Move], changes: list[Change], keeps: Callable[[list[Move]], bool]
) -> list[Move]:
    """All the changes if they keep the outcome; or else, as many as may be of each half.

    They come last order first, so that dropping one does not renumber those still to be tried.
    """
    trial = list(moves)
    for m, n, order in changes:
        orders = trial[m].orders
        trial[m] = trial[m]._replace(orders=(*orders[:n], *filter(None, [order]), *orders[n + 1 :]))
    if not changes or keeps(trial):
        return trial
    half = len(changes) // 2
    for part in (changes[:half], changes[half:]) if half else ():
        moves = _with_most_of(moves, part, keeps)
    return moves


def _both_ways(game: Game, moves: Sequence[Move]) -> list[Deed]:
    """The plan with its tests merely passed; then each move that has one, with flawless tests."""
    usual = perform(game, moves)
    starts = {deed.order.model: deed.before for deed in reversed(usual)}
    tested = {deed.order.model for deed in usual if deed.test}
    hopes = (move._replace(hopeful=True) for move in moves if move.model in tested)
    return [deed for move in hopes for deed in perform(starts[move.model], [move])] + usual


def _outcome(game: Game, moves: Sequence[Move], like: _Outcome | None = None) -> _Outcome | None:
    """`None` as soon as it is plain that the models do not end where they do in `like`."""
    deeds = _both_ways(game, moves)
    done = [deed for deed in deeds if deed.order.model not in movers(deed.after)]
    views = [deed.after.model(deed.order.model or "") for deed in done]
    places = np.array([(view.x, view.y, view.z) for view in views]).reshape(-1, 3)
    if like and (
        len(places) != len(like.places)
        or max(map(math.dist, places, like.places), default=0) > DRIFT
    ):
        return None
    end = end_of(game, deeds)
    facts: list[object] = [
        *(
            (e.model, e.kind, e.other, e.result)
            for d in deeds
            for e in d.events
            if e.kind not in ("move", "end")
        ),
        *(markers_of(deed.after, deed.order.model or "") for deed in done),
        *(fight_of(end, view.name) for view in views),
        *_reply(end),
    ]
    return _Outcome(facts, places)


def _reply(game: Game) -> list[object]:
    """Whom the tactician then charges and where it gets to, which shows up a gap left open."""
    if enemy_has_moved(game):
        return []
    game, tactician, rng = game.copy(), scripted("tactician"), np.random.default_rng(0)
    game._state[0].to_move, game._state[0].active = 1 - game._state[0].to_move, NOBODY
    enemies, charges = movers(game), set()
    while movers(game) and (deed := attempt(game, tactician.act(game, rng), (4,))):
        charges |= {(deed.order.model, target) for target in deed.order.targets}
        game = deed.after
    return [charges, *((game.model(name).status, markers_of(game, name)) for name in enemies)]
