"""A short run of the harness, and proof that its checks can fail."""

import random
from collections import Counter

import numpy as np
import pytest
from harness import Harness, bounds_are_checked
from random_play.contracts import Auditor
from random_play.invariants import Broken, Ground, History, check_history
from tables import man, position, wall

from sbg_env import Order
from sbg_env._scenario import library


def test_random_play_breaks_no_rule():
    bounds_are_checked()
    built_in = library.tasks() | library.scenarios()
    harness = Harness(seed=0, audited_share=0.02)
    harness.run(orders=1000 * len(built_in) + 22_000, orders_a_table=500)
    assert harness.tables.keys() == {"nasty", *built_in}
    assert len(harness.verbs) == 17
    assert min(harness.verbs.values()) >= 10, harness.report()
    assert len(harness.checks) == 11, harness.report()


@pytest.mark.parametrize(
    ("terrain", "model"),
    [(wall(2, 2, 4), man("a", 5, 10, "horseman")), (wall(7, 2, climbable=True), man("a", 6, 10))],
    ids=["off a cliff", "over a thin wall"],
)
def test_a_climb_with_no_foot_takes_nothing_from_the_last_plan(terrain, model):
    game = position(terrain, good=[model], rules=2018)
    assert Auditor(Counter(), random.Random(0)).play(game, Order.parse("a climb 9 10"))


@pytest.mark.parametrize(
    ("end", "rule"),
    [
        ({"x": 0.4, "y": 10}, "off the board"),
        ({"x": 5, "y": 12.5}, "two bases overlap"),
        ({"x": 7.2, "y": 10}, "astride a face"),
        ({"z": 1}, "wrong level"),
        ({"x": 1, "y": 10, "move_left": 2.1}, "further than it paid"),
        ({"x": 5, "y": 14.5}, "through a base"),
        ({"x": 9, "y": 10}, "over a tall face"),
        ({"x": 3.2, "y": 5}, "into a zone"),
    ],
)
def test_the_checks_catch_a_false_move(end, rule):
    good, evil = [man("a", 5, 10), man("b", 5, 13)], [man("e", 5, 6)]
    game = position(wall(7.5, 3), good=good, evil=evil)
    before, after = game._models[None], game._models[None].copy()
    for field, value in ({"move_left": 0} | end).items():
        after[field][0, 0] = value
    command = game._command(Order.parse("a move 0 0"))
    history = History(
        command, before, after, after, np.zeros((1, 4)), np.ones(1, bool), np.full(1, -1)
    )
    with pytest.raises(Broken, match=rule):
        check_history(Ground(game.scenario), history)


@pytest.mark.parametrize(
    ("was", "now", "rule"),
    [
        ({"might": 1}, {"might": 2}, "a point of might came back"),
        ({"called": True, "orders": 1}, {"march": 3}, "called twice"),
        ({"orders": 1}, {"called": True}, "called after it had moved"),
        ({"march": 3}, {"charged": True}, "charged on a march"),
        ({}, {"flew": True, "move_left": 0}, "no such flight"),
    ],
)
def test_the_checks_catch_false_heroics(was, now, rule):
    game = position(good=[man("a", 5, 10, "captain")], rules=2018, to_move="good")
    before = game._models[None].copy()
    for field, value in was.items():
        before[field][0, 0] = value
    after = before.copy()
    for field, value in now.items():
        after[field][0, 0] = value
    command = game._command(Order.parse("a end"))
    near, opens, caller = np.zeros((1, 4)), np.ones(1, bool), np.full(1, -1)
    with pytest.raises(Broken, match=rule):
        check_history(
            Ground(game.scenario), History(command, before, after, after, near, opens, caller)
        )
