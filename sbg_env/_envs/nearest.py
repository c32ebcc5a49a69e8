"""Finds the discrete action that stands in best for an order."""

import numpy as np

from sbg_env._engine.data.table import Scratch
from sbg_env._menu.entries import Menu
from sbg_env.game import Game
from sbg_env.orders import IllegalOrder, Order


def nearest_action(game: Game, menu: Menu, order: Order, end_action: int) -> int | None:
    """`None` if the order is illegal, or nothing of its kind is offered."""
    try:
        game._check(order)
    except IllegalOrder:
        return None
    plan, alike = Scratch.for_thread()["plan"][0], menu.offered
    commands, ends = menu.choices["command"], menu.choices["end"]
    wanted, end = plan["command"], plan["end"]
    for field in ("model", "verb", "target"):
        alike = alike & (commands[field] == wanted[field])
    if order.verb == "end":
        return end_action if alike[end_action] else None
    if not alike.any():
        return None
    misses = sum((ends[axis] - end[axis]) ** 2 for axis in "xyz")
    # However near it ends, an action that does something else besides comes last.
    differs = ends["escapes"] != end["escapes"]
    differs |= commands["second_target"] != wanted["second_target"]
    return int(np.where(alike, misses + 1e6 * differs, np.inf).argmin())
