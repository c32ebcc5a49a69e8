"""Picks plans that really differ, and says how."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from sbg_agents._advice.fights import fight_of
from sbg_agents._advice.rehearsal import (
    Move,
    attempt,
    end_of,
    markers_of,
    movers,
    moves_of,
    perform,
)
from sbg_agents._advice.wording import listed, marker_name
from sbg_env import Game, scripted
from sbg_env._render.words import place

ELSEWHERE = 3.0  # A model that ends this far from another place has gone somewhere else.
MOST_TOLD = 3

_DOINGS = {"jump": "jumps", "leap": "leaps", "climb": "climbs", "swim": "swims"}


class Role(NamedTuple):
    """The gist of one model's move."""

    doings: tuple[str, ...]
    at: tuple[float, float]
    stays: bool

    def differs_from(self, other: "Role") -> bool:
        return self.doings != other.doings or math.dist(self.at, other.at) > ELSEWHERE

    def __str__(self) -> str:
        x, y = (round(value, 1) for value in self.at)
        if set(self.doings) <= set(_DOINGS.values()) and not self.stays:
            return f"{listed(self.doings or ['moves'])} to {place((x, y))}"
        return listed(self.doings or ["stays"])


def roles_in(game: Game, moves: Sequence[Move]) -> dict[str, Role]:
    deeds = perform(game, [move._replace(hopeful=True) for move in moves])
    end, roles = end_of(game, deeds), {}
    for name, orders, _ in moves:
        own, view = [deed for deed in deeds if deed.order.model == name], end.model(name)
        doings = [_DOINGS[deed.order.verb] for deed in own if deed.test]
        doings += ["takes the ladder" for d in own if d.order.verb == "climb" and not d.test]
        for targets in (deed.order.targets for deed in own if deed.order.targets):
            fight = fight_of(end, name)
            doings.append(f"{'traps' if fight and fight.trapped else 'charges'} {listed(targets)}")
        doings += ["lies down" for deed in own if deed.order.verb == "lie"]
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
    told = [f"{name} {roles[name]}" for name in names[:MOST_TOLD]]
    return "; ".join(told + [f"and {more} more"] * (more > 0))


def different(game: Game, plans: Iterable[list[Move]]) -> Iterator[list[Move]]:
    """Those in which a third of the models or more do otherwise than in any before."""
    seen: list[dict[str, Role]] = []
    for moves in plans:
        roles = roles_in(game, moves)
        changes = (sum(roles[n].differs_from(other[n]) for n in roles) for other in seen)
        idle = seen and not any(move.orders for move in moves)  # That is shown anyway.
        if not idle and all(count >= len(roles) / 3 for count in changes):
            seen.append(roles)
            yield moves


def other_ideas(game: Game, best: Sequence[Move]) -> Iterator[list[Move]]:
    """For when the searches all agree: the scripts' plans, then one model's other choices."""
    for script in ("tactician", "pathfinder", "greedy"):
        now, orders, rng = game, [], np.random.default_rng(0)
        while movers(now) and (deed := attempt(now, scripted(script).act(now, rng), (4,))):
            now, orders = deed.after, [*orders, deed.order]
        yield moves_of(game, orders)
    for n, move in enumerate(best):
        offered = end_of(game, perform(game, best[:n])).options(move.model)
        kinds = {(order.verb, order.targets): order for order in offered if order.verb != "lie"}
        for order in reversed(kinds.values()):
            changed = [*best[:n], Move(move.model, (order,)), *best[n + 1 :]]
            yield moves_of(game, [deed.order for deed in perform(game, changed)])
