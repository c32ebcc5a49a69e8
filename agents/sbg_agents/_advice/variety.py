"""Picks plans that really differ, and says how."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, tee
from typing import NamedTuple

from sbg_agents._advice.moves import Move, end_of, fight_of, moves_of, perform, scripted_plays
from sbg_agents._advice.words import listed, marker_name
from sbg_env import Game
from sbg_env.toolkit.analysis import markers_of
from sbg_env.toolkit.drawing import place

ELSEWHERE = 3.0  # A model that ends this far from another place has gone somewhere else.
MOST_TOLD = 3

_DOINGS = {"jump": "jumps", "leap": "leaps", "climb": "climbs", "swim": "swims"}


class Role(NamedTuple):
    """The gist of one model's move."""

    doings: tuple[str, ...]
    at: tuple[float, float]
    stays: bool

    @property
    def only_travels(self) -> bool:
        return set(self.doings) <= set(_DOINGS.values())

    def differs_from(self, other: "Role") -> bool:
        elsewhere = self.only_travels and math.dist(self.at, other.at) > ELSEWHERE
        return self.doings != other.doings or elsewhere

    def __str__(self) -> str:
        x, y = (round(value, 1) for value in self.at)
        if self.only_travels and not self.stays:
            return f"{listed(self.doings or ['moves'])} to {place((x, y))}"
        return listed(self.doings or ["stays"])


def roles_in(game: Game, moves: Sequence[Move]) -> dict[str, Role]:
    plays = perform(game, [move._replace(hopeful=True) for move in moves])
    end, roles = end_of(game, plays), {}
    by_model = {name: list(own) for name, own in groupby(plays, lambda played: played.order.model)}
    for name, orders, _ in moves:
        own, view = by_model.get(name, []), end.model(name)
        doings = [_DOINGS[played.test.kind] for played in own if played.test]
        doings += ["takes a ladder" for d in own if d.order.verb == "climb" and not d.test]
        for targets in (played.order.targets for played in own if played.order.targets):
            fight = fight_of(end, name)
            traps = fight and set(targets) <= set(fight.trapped)
            doings.append(f"{'traps' if traps else 'charges'} {listed(targets)}")
        doings += ["lies down" for played in own if played.order.verb == "lie"]
        doings += ["escapes"] * (view.status == "escaped")
        for marker in markers_of(end, name) if not view.engaged else ():
            there = marker in markers_of(game, name)
            doings.append(f"{'keeps to' if there else 'goes to'} {marker_name(game, marker)}")
        roles[name] = Role(tuple(dict.fromkeys(doings)), (view.x, view.y), not orders)
    return roles


def summary(roles: dict[str, Role], beside: dict[str, Role] | None = None) -> str:
    """The gist of a plan, or of how it differs from another."""
    names = [name for name in roles if not beside or roles[name].differs_from(beside[name])]
    names = sorted(names or roles, key=lambda name: not roles[name].doings)
    more = len(names) - MOST_TOLD
    told = [f"{name} {roles[name]}{_lacks(roles, beside, name)}" for name in names[:MOST_TOLD]]
    return "; ".join(told + [f"and {more} more"] * (more > 0))


def _lacks(roles: dict[str, Role], beside: dict[str, Role] | None, name: str) -> str:
    """Or else a plan that differs only by a trap would seem to be the same."""
    traps = [doing for doing in beside[name].doings if doing.startswith("traps ")] if beside else []
    charges = (trap.replace("traps", "charges", 1) for trap in traps)
    return " with no trap" * any(charge in roles[name].doings for charge in charges)


def different(game: Game, plans: Iterable[list[Move]]) -> Iterator[list[Move]]:
    """The first plan, then those in which a third of the models do otherwise than in any before.

    When those run out, one model will do.
    """
    seen: list[dict[str, Role]] = []
    rounds = tee((moves, roles_in(game, moves)) for moves in plans)
    for share, offered in zip((1 / 3, 0), rounds, strict=True):
        for moves, roles in offered:
            changes = (sum(roles[n].differs_from(other[n]) for n in roles) for other in seen)
            idle = seen and not any(move.orders for move in moves)  # That is shown anyway.
            if not idle and all(count >= max(share * len(roles), 1) for count in changes):
                seen.append(roles)
                yield moves


def scripted_plan(game: Game, script: str) -> list[Move]:
    return moves_of(game, [played.order for played in scripted_plays(game, script)])


def variations(game: Game, best: Sequence[Move]) -> Iterator[list[Move]]:
    """One model's move gives way to a discrete action: one of each kind, and then any leg."""
    for n, move in enumerate(best):
        offered = end_of(game, perform(game, best[:n])).options(move.model)
        kinds = {(order.verb, order.targets): order for order in offered if order.verb != "lie"}
        for order in (*reversed(kinds.values()), *(o for o in offered if o.verb == "move")):
            changed = [*best[:n], Move(move.model, (order,)), *best[n + 1 :]]
            yield moves_of(game, [played.order for played in perform(game, changed)])
