"""The fights that a position would lead to, if nobody else moved."""

from collections import defaultdict
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from sbg_agents._rehearsal import record_of, table_of
from sbg_env import Event, Game
from sbg_env._engine.data.state import NOBODY
from sbg_env._engine.rules.fights import duel_chance
from sbg_env._engine.rules.pairing import pair_off

_LINKS = ["index", "side", "engaged", "target", "second_target"]


class Fight(NamedTuple):
    """As the side to move sees it."""

    friends: tuple[str, ...]
    enemies: tuple[str, ...]
    chance: float  # To win the duel.
    trapped: tuple[str, ...]  # The enemies that would be, if it did.


def fight_of(game: Game, model: str) -> Fight | None:
    """I1: the fight that a model is in."""
    if not (game.model(model).engaged and game.scenario._spec.fights):
        return None
    sides = defaultdict(list)
    for name in _fighters(game, model):
        sides[game.model(name).side].append(name)
    fighters = {name: record_of(game, name) for names in sides.values() for name in names}
    dice = {side: sum(int(fighters[name].attacks) for name in sides[side]) for side in sides}
    skill = {side: max(int(fighters[name].fight) for name in sides[side]) for side in sides}

    # K4: only the side that has the cavalry can have more dice than Attacks.
    if rider := next((name for name in fighters if fighters[name].cavalry), None):
        duel = next(e for e in _fought(game, [*fighters], [6]) if e.kind == "duel")
        dice[game.model(rider).side] += len(duel.dice) - sum(dice.values())
    own, other = ("good", "evil") if game.to_move == "good" else ("evil", "good")
    winning = [6 if side == own else 1 for side in ("good", "evil") for _ in range(dice[side])]
    events = _fought(game, [*fighters], winning)
    return Fight(
        tuple(sides[own]),
        tuple(sides[other]),
        duel_chance(dice[own], skill[own], dice[other], skill[other]),
        tuple(n for n in sides[other] if any((e.kind, e.model) == ("trapped", n) for e in events)),
    )


def _fighters(game: Game, model: str) -> list[str]:
    # Plain objects, since NumPy's records are slow to read.
    rows = game._models[_LINKS].tolist()
    models: Any = [SimpleNamespace(**dict(zip(_LINKS, row, strict=True))) for row in rows]
    table, names = table_of(game)._replace(models=models), game.scenario._task.names
    pair_off(table)
    fights = dict(zip(names, np.asarray(table.scratch.pairings)["fight"].tolist(), strict=False))
    return [name for name in names if fights[name] == fights[model]]


def _fought(game: Game, fighters: list[str], dice: list[int]) -> list[Event]:
    """The end of the turn with only this fight in it. After the given dice come 1s."""
    game = game.copy()
    models, indices = game._models, [game._index(name, KeyError) for name in fighters]
    links = models[["target", "second_target"]][indices].tolist()
    models["move_left"], models["engaged"] = 0.0, np.isin(models["index"], indices)
    models["target"] = models["second_target"] = NOBODY
    for model, targets in zip((models[index] for index in indices), links, strict=True):
        kept = [target for target in targets if target in indices]
        model.target, model.second_target, *_ = *kept, NOBODY, NOBODY
    return game.play("pass", [*dice, *[1] * (int(models["attacks"][indices].sum()) + len(indices))])
