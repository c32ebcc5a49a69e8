"""A recorded game of each task, played again from its orders and dice.

A change in the rules shows as a diff of the text. If it is meant, `pytest --rewrite` records anew.
"""

import re

import numpy as np
import pytest
from playing import TASKS
from tables import DATA

from sbg_env import Game, IllegalOrder, Order, load_scenario, scripted

LEVEL, SEED = 10_000, 1


def start(task):
    return Game(load_scenario(task, LEVEL), seed=SEED)


def account_of(game, orders):
    lines = [f"# {game.scenario.name}, level {LEVEL}, seed {SEED}"]
    lines += [
        f"    {m.name} starts at ({m.x:.2f}, {m.y:.2f})."
        for m in game.models
        if m.status == "table"
    ]
    for order, dice in orders:
        try:
            events = game.play(order, dice)
        except IllegalOrder as refusal:
            return "\n".join([*lines, order, f"    Refused: {refusal}"]) + "\n"
        rolled = "".join(str(die) for event in events for die in event.dice)
        lines += [order + f" | {rolled}" * bool(rolled), *(f"    {event}" for event in events)]
    return "\n".join([*lines, f"# {game!r}"]) + "\n"


def new_orders(game):
    """The tactician, with a random order now and then for the verbs that it seldom uses."""
    rng = np.random.default_rng(SEED)
    while not game.over:
        order = scripted("random" if rng.random() < 0.15 else "tactician").act(game, rng)
        short = Order(
            order.model, order.verb, order.point and np.round(order.point, 3), order.targets
        )
        try:
            events, order = game.play(short), short
        except IllegalOrder:
            events = game.play(order)
        yield str(order), [die for event in events for die in event.dice]


@pytest.mark.parametrize("task", TASKS)
def test_the_recorded_game_plays_out_as_it_did(task, rewrite):
    file = DATA / "playthroughs" / f"{task}.txt"
    if rewrite:
        file.write_text(account_of(start(task), new_orders(start(task))), "utf-8")
    recorded = file.read_text("utf-8")
    orders = [
        (order, list(map(int, dice)))
        for order, dice in re.findall(r"^(\w[^|\n]*?)(?: \| (\d+))?$", recorded, re.M)
    ]
    game = start(task)
    assert account_of(game, orders) == recorded
    assert game.over
