"""What the detectors ask the engine about a position."""

import math
from collections.abc import Iterator

import numpy as np

from sbg_env import Game, Order
from sbg_env.toolkit.analysis import (
    ZONE,
    as_if_to_move,
    model_of,
    on_the_table,
    preview,
    previews,
    rehearse,
)

_RING = np.array([(math.sin(a), math.cos(a)) for a in np.arange(16) * math.tau / 16])


def enemies_near(game: Game, model: str, gap: float, moves: int = 0) -> list[str]:
    """Its enemies within a gap, and so many of their own Moves more; the nearest first."""
    others, own = on_the_table(game), model_of(game, model)
    gaps = np.hypot(others["x"] - own.x, others["y"] - own.y) - others["radius"] - own.radius
    near = (others["side"] != own.side) & (gaps <= gap + moves * others["move"])
    models = game.models if near.any() else ()
    return [models[index].name for index in others["index"][near][gaps[near].argsort()]]


def threats(game: Game, model: str, beyond: float = 0.0) -> Iterator[tuple[str, Game]]:
    """Each free enemy that is a Move away, and the game as it would find it."""
    for enemy in enemies_near(game, model, beyond, moves=1):
        if not model_of(game, enemy).engaged:
            yield enemy, as_if_to_move(game, game.model(enemy).side, only=enemy)


def may_charge(game: Game, model: str, target: str) -> bool:
    return preview(game, Order(model, "charge", targets=(target,))).legal


def gets_round(game: Game, model: str, guard: str, target: str) -> bool:
    """Whether it can charge after one leg, round the guard's zone or out of it."""
    own, other = model_of(game, model), model_of(game, guard)
    berth = own.radius + other.radius + ZONE
    rings = (other, 1.05 * berth), (other, 1.3 * berth), (own, 0.25), (own, 1.0)
    aims = np.concatenate([_RING * radius + (centre.x, centre.y) for centre, radius in rings])
    plans, prey = previews(game, model, "move", aims), model_of(game, target)
    ends = plans["end"]
    gaps = np.hypot(ends["x"] - prey.x, ends["y"] - prey.y) - own.radius - prey.radius
    legs = (
        Order(model, "move", (x, y))
        for x, y, *_ in plans["command"][ends["cost"] + gaps <= own.move_left].tolist()
    )
    return any(may_charge(rehearse(game, leg).after, model, target) for leg in legs)
