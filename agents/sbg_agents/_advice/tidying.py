"""Makes a plan's orders as plain as they can be without changing what comes of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sbg_agents._advice.moves import (
    FEW_MOVES,
    Move,
    acts_of,
    end_of,
    fight_of,
    perform,
    scripted_plays,
)
from sbg_agents._advice.straightening import straighter_moves
from sbg_agents._advice.threats import enemy_of
from sbg_agents._search.endings import is_ending
from sbg_agents._search.network import estimate
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import PlayedOrder, as_if_to_move, enemy_has_moved, markers_of, movers
from sbg_env.toolkit.running import ValueAgent

DRIFT = 0.08  # How far a model may end from where the search had it.
DECIMALS = 1, 2, 3, 5
LOSS = 0.003  # Of the network's estimate, which sees a spear or a banner that is left short.

# A move, some of its orders, and what replaces those.
Change = tuple[int, slice, tuple[Order, ...]]


def tidied(game: Game, moves: Sequence[Move], network: ValueAgent) -> list[Move]:
    tidy = _rounded_off if len(moves) > FEW_MOVES else _simplified
    return tidy(game, _straightened(game, moves, network), network)


def _straightened(game: Game, moves: Sequence[Move], network: ValueAgent) -> list[Move]:
    plays, side = perform(game, moves), game.to_move or ""
    places, worth = _places(plays), estimate(end_of(game, plays), network, side)

    def keeps(trial: list[Move]) -> bool:
        done = perform(game, trial)
        is_as_good = estimate(end_of(game, done), network, side) > worth - LOSS
        return is_as_good and _stays_near(_places(done), places)

    changes = [(m, slice(None), move.orders) for m, move in straighter_moves(game, moves)]
    return _with_most_of(list(moves), changes, keeps)


def _simplified(game: Game, moves: Sequence[Move], network: ValueAgent) -> list[Move]:
    moves, plays, side = list(moves), _both_ways(game, moves), game.to_move or ""
    places, facts = _places(plays), _facts(game, plays)
    worth = estimate(end_of(game, plays), network, side)
    ends = {played.order: played.path[-1][:2] for played in plays if played.path}

    def keeps(trial: list[Move]) -> bool:
        done = _both_ways(game, trial)
        return (
            _stays_near(_places(done), places)
            and estimate(end_of(game, done), network, side) > worth - LOSS
            and _facts(game, done) == facts
        )

    simplifiers: list[Callable[[Order], Order | None]] = [
        lambda order: replace(order, point=None) if order.verb == "charge" else order,
        lambda order: replace(order, point=ends[order]) if order.point and order in ends else order,
        lambda order: None if order.verb == "move" and order not in _last(moves) else order,
        *(partial(_rounded, decimals=decimals) for decimals in DECIMALS),
    ]
    for simplify in simplifiers:
        moves = _with_most_of(moves, _changes(moves, simplify), keeps)
    return moves


def _rounded_off(game: Game, moves: Sequence[Move], network: ValueAgent) -> list[Move]:
    """For a large army: only the points, and only where the whole plan still goes as it did."""
    moves, side = list(moves), game.to_move or ""

    def gist(trial: list[Move]) -> tuple[list[Any], list[Any], float]:
        plays = perform(game, trial)
        deeds = [replace(order, point=order.point and (0, 0)) for order in acts_of(plays)]
        return deeds, _places(plays), estimate(end_of(game, plays), network, side)

    deeds, places, worth = gist(moves)

    def keeps(trial: list[Move]) -> bool:
        done, got_to, now = gist(trial)
        return done == deeds and _stays_near(got_to, places) and now > worth - LOSS

    for decimals in DECIMALS[1:]:
        moves = _with_most_of(moves, _changes(moves, partial(_rounded, decimals=decimals)), keeps)
    return moves


def _changes(moves: Sequence[Move], simplify: Callable[[Order], Order | None]) -> list[Change]:
    """The last order first, so that dropping one does not renumber those still to be tried."""
    changes: list[Change] = [
        (m, slice(n, n + 1), (simpler,) if simpler else ())
        for m, move in enumerate(moves)
        for n, order in enumerate(move.orders)
        if (simpler := simplify(order)) != order
    ]
    return changes[::-1]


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
    """All the changes if they keep the outcome; or else, as many as may be of each half."""
    trial = list(moves)
    for m, part, others in changes:
        orders = list(trial[m].orders)
        orders[part] = others
        trial[m] = trial[m]._replace(orders=tuple(orders))
    if not changes or keeps(trial):
        return trial
    half = len(changes) // 2
    for some in (changes[:half], changes[half:]) if half else ():
        moves = _with_most_of(moves, some, keeps)
    return moves


def _both_ways(game: Game, moves: Sequence[Move]) -> list[PlayedOrder]:
    """The plan with its tests merely passed; then each move that has one, with flawless tests."""
    usual = perform(game, moves)
    starts = {played.order.model: played.before for played in reversed(usual)}
    tested = {played.order.model for played in usual if played.test}
    hopes = (move._replace(hopeful=True) for move in moves if move.model in tested)
    return [played for move in hopes for played in perform(starts[move.model], [move])] + usual


def _places(plays: Sequence[PlayedOrder]) -> list[tuple[float, float, float]]:
    views = (played.after.model(played.order.model or "") for played in _last_of_each(plays))
    return [(view.x, view.y, view.z) for view in views]


def _stays_near(new: Sequence[Sequence[float]], old: Sequence[Sequence[float]]) -> bool:
    return len(new) == len(old) and max(map(math.dist, new, old), default=0.0) <= DRIFT


def _facts(game: Game, plays: Sequence[PlayedOrder]) -> list[object]:
    end, events = end_of(game, plays), (event for played in plays for event in played.events)
    ends = [(played.after, played.order.model or "") for played in _last_of_each(plays)]
    return [
        [(e.model, e.kind, e.other, e.result) for e in events if e.kind not in ("move", "end")],
        [(markers_of(after, name), fight_of(end, name)) for after, name in ends],
        is_ending(end) and not enemy_has_moved(end) and _reply(as_if_to_move(end, enemy_of(end))),
    ]


def _last_of_each(plays: Sequence[PlayedOrder]) -> list[PlayedOrder]:
    return [played for played in plays if played.order.model not in movers(played.after)]


def _reply(game: Game) -> list[object]:
    """Whom the tactician then charges and where it gets to, which shows up a gap left open."""
    plays = scripted_plays(game, "tactician")
    end, charges = end_of(game, plays), {(d.order.model, d.order.targets) for d in plays}
    places = [(end.model(name).status, markers_of(end, name)) for name in movers(game)]
    return [{charge for charge in charges if charge[1]}, places]
