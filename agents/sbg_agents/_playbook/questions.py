"""What the detectors ask the engine about a position."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from sbg_agents._rehearsal import after, as_if_to_move, charge, plans_toward, record_of, verdict_on
from sbg_env import Event, Game, Order
from sbg_env._engine.data.plan import Verdict
from sbg_env._engine.data.state import Status
from sbg_env._engine.entries import Stage
from sbg_env._engine.space.zones import ZONE

_RING = np.array([(math.sin(a), math.cos(a)) for a in np.arange(16) * math.tau / 16])


def enemies_near(game: Game, model: str, gap: Any) -> list[str]:
    """Its enemies on the table within a gap, which may differ for each; the nearest first."""
    models, own = game._models, record_of(game, model)
    gaps = np.hypot(models["x"] - own.x, models["y"] - own.y) - models["radius"] - own.radius
    wanted = (models["side"] != own.side) & (models["status"] == Status.TABLE)
    found = np.flatnonzero(wanted & (gaps <= gap))
    return [game.scenario._task.names[index] for index in found[gaps[found].argsort()]]


def threats(game: Game, model: str, beyond: float = 0.0) -> Iterator[tuple[str, Game]]:
    """Each free enemy that is a Move away, and the game as it would find it."""
    for enemy in enemies_near(game, model, game._models["move"] + beyond):
        if not record_of(game, enemy).engaged:
            yield enemy, as_if_to_move(game, enemy)


def may_charge(game: Game, model: str, target: str) -> bool:
    return verdict_on(game, charge(model, target)) == Verdict.LEGAL


def gets_round(game: Game, model: str, guard: str, target: str) -> bool:
    """Whether it can charge after one leg, round the guard's zone or out of it."""
    own, other = record_of(game, model), record_of(game, guard)
    berth = own.radius + other.radius + ZONE
    rings = (other, 1.05 * berth), (other, 1.3 * berth), (own, 0.25), (own, 1.0)
    aims = np.concatenate([_RING * radius + (centre.x, centre.y) for centre, radius in rings])
    plans, prey = plans_toward(game, model, "move", aims), record_of(game, target)
    ends = plans["end"]
    gaps = np.hypot(ends["x"] - prey.x, ends["y"] - prey.y) - own.radius - prey.radius
    legs = (
        Order(model, "move", (x, y))
        for x, y, *_ in plans["command"][ends["cost"] + gaps <= own.move_left].tolist()
    )
    return any(may_charge(after(game, leg), model, target) for leg in legs)


def changed(game: Game, model: str, **fields: Any) -> Game:
    game = game.copy()
    for field, value in fields.items():
        record_of(game, model)[field] = value
    return game


def fights_won(game: Game, side: str) -> list[Event]:
    """What would happen if the turn ended now, and this side won every duel but drew no blood."""
    game = game.copy()
    state, models = game._state[0], game._models
    models["fight"] = [model.side == side for model in game.models]
    state.to_move = 1 - state.priority
    ones = (1,) * (8 * int(models["attacks"].sum()) + 2)
    return game._run(Order(None, "pass"), ones, Stage.PROCEED)
