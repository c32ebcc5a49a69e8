"""What is there only for speed must change no result."""

import math
import random

import numpy as np
import pytest
from oracle.layouts import SIZE, random_scenario
from tables import man, position

from sbg_env import Game, IllegalOrder, Order, load_scenario
from sbg_env._analysis.positions import table_in
from sbg_env._engine.space.room import wall_between
from sbg_env._engine.space.survey import survey_from
from sbg_env._engine.space.sweep import sweep
from sbg_env._jit.bits import WIDTH
from sbg_env._menu.outlook import look
from sbg_env._menu.scratch import FEW, MenuScratch
from sbg_env._navigation.navigator import Navigator, RouteMap


def outcome(game, order):
    game = game.copy()
    try:
        game.play(order, dice=[3])
    except IllegalOrder as refusal:
        return str(refusal)
    return game.model(order.model)


@pytest.mark.parametrize("seed", range(6))
def test_a_crowd_and_a_forest_of_pillars_far_away_change_nothing(seed):
    """They make more faces, patches and models than a set of bits can hold."""
    rng = random.Random(seed)
    plain = random_scenario(rng) | {"board": [SIZE + 40, SIZE]}
    spots = [(SIZE + 20 + 2 * (i // 8), 1 + 2 * (i % 8)) for i in range(WIDTH + 8)]
    pillars = [
        {"kind": "obstacle", "rect": [x + 0.7, y, x + 1, y + 0.3], "height": 3} for x, y in spots
    ]
    good, evil = (plain["sides"][side]["models"] for side in ("good", "evil"))
    crowd = [man(f"far_{x}_{y}", x, y) for x, y in spots]
    crowded = plain | {"terrain": pillars[:9] + plain["terrain"] + pillars[9:]}
    crowded["sides"] = {"good": {"models": crowd + good}, "evil": plain["sides"]["evil"]}
    games, legal = [Game(plain, seed=0), Game(crowded, seed=0)], 0
    for model in good[:-1]:
        orders = [Order(model["name"], "charge", None, (enemy["name"],)) for enemy in evil[:-1]]
        for verb in ("move", "jump", "leap", "climb") * 8:
            orders.append(Order(model["name"], verb, tuple(rng.gauss(v, 3) for v in model["at"])))
        for order in orders:
            expected = outcome(games[0], order)
            assert outcome(games[1], order) == expected, order
            legal += not isinstance(expected, str)
    assert legal > 5


@pytest.mark.parametrize("task", ["skirmish", "ruins"])
def test_a_line_with_a_wall_between_is_one_that_a_sweep_stops(task):
    table, rng, walled = table_in(Game(load_scenario(task, 1), seed=0)), random.Random(0), 0
    around = table.scratch.around
    for model in table.models:
        survey_from(table, around, model, model.x, model.y, model.z, 12.0)
        for _ in range(20):
            angle, distance = rng.uniform(0, math.tau), rng.uniform(0, 12)
            dx, dy = math.cos(angle), math.sin(angle)
            if wall_between(around, model.x + dx * distance, model.y + dy * distance):
                sweep(around, dx, dy)
                assert min(span.halt for span in around.spans[: around.span_count]) < distance
                walled += 1
    assert walled > 10


@pytest.mark.parametrize("count", [3, FEW, FEW + 1, 49])
def test_the_nearest_are_in_order_of_distance_and_then_of_the_list(count):
    """A square grid is full of ties."""
    spots = [(6 + 2 * (i % 7), 6 + 2 * (i // 7)) for i in range(49)]
    spots = random.Random(count).sample(spots, count)
    evil = [man(f"e{i}", x, y) for i, (x, y) in enumerate(spots)]
    table = table_in(position(good=[man("a", 11, 11)], evil=evil, spares=False))
    menu = MenuScratch.zeros(1)[0]
    look(table, Navigator(RouteMap.zeros(1), (), (), None), menu, table.models[0])
    squares = [(x - 11) ** 2 + (y - 11) ** 2 for x, y in spots]
    expected = 1 + np.argsort(squares, kind="stable")[:8]
    assert menu.enemies["index"][: menu.enemy_count].tolist() == expected.tolist()
