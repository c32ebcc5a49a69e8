"""The fights that a position would lead to, if nobody else moved."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from sbg_env._analysis.compiled import Pairing, Prospect, pair_fights, win_fights
from sbg_env._engine.data.state import NOBODY
from sbg_env._game.events import read_log
from sbg_env.game import Game, _Logging


class Fight(NamedTuple):
    """One fight, as the side to move sees it."""

    friends: tuple[str, ...]
    enemies: tuple[str, ...]
    chance: float  # To win the duel.
    trapped: tuple[str, ...]  # The enemies that could not back away, if it did.
    exact: bool = True  # With a banner or Might in it, the chance is within 0.01.
    supporters: tuple[str, ...] = ()  # Of its friends.


class Fighter(NamedTuple):
    """One engaged model."""

    fight: tuple[str, ...]  # All who are in it.
    dice: int
    across_barrier: bool


def fighters(game: Game) -> dict[str, Fighter]:
    names, pairings = game.scenario._forces.names, Pairing.zeros(len(game._models))
    pairings["fight"] = NOBODY
    pair_fights(game.copy()._arrays(), pairings)
    return {
        name: Fighter(tuple(compress(names, pairings["fight"] == fight)), dice, across_barrier)
        for name, (fight, dice, across_barrier) in zip(names, pairings.tolist(), strict=True)
        if fight != NOBODY
    }


def fights(game: Game, alone: bool = True) -> list[Fight]:
    """Each is judged `alone`, or else as it would be once those before it were won too."""
    if not (game.scenario._spec.fights and game._models["engaged"].any()):
        return []
    names, side = game.scenario._forces.names, int(game._state["decision"]["side"][0])
    prospects = Prospect.zeros(len(names))
    prospects["fight"] = prospects["defender"] = NOBODY
    with _Logging(()) as log:
        win_fights(game.copy()._arrays(), game._models, side, alone, prospects)
    events = read_log(log, names)
    trapped = {event.model for event in events if event.kind == "trapped"}
    behind = {event.other: event.model or "" for event in events if event.kind == "support"}
    found, own = [], game._models["side"] == side
    for fight in np.unique(prospects["fight"][prospects["fight"] != NOBODY]):
        joined = (prospects["fight"] == fight) | (
            game._models["index"] == prospects["defender"][fight]
        )
        friends, enemies = (tuple(compress(names, joined & party)) for party in (own, ~own))
        stuck = tuple(enemy for enemy in enemies if enemy in trapped)
        chance, exact = prospects[["chance", "exact"]][fight].tolist()
        spears = [behind[friend] for friend in friends if friend in behind]
        spears += [behind[spear] for spear in spears if spear in behind]
        found.append(Fight(friends, enemies, chance, stuck, exact, tuple(spears)))
    return found
