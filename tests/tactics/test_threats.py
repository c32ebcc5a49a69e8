"""The list of threats, against brute force."""

import math
import random

import numpy as np
import pytest
from tables import man, position, wall

from sbg_agents._advice.threats import foes_in, threats_in
from sbg_env import Order
from sbg_env.toolkit.analysis import preview, previews, rehearse


def pairs(game, tested=False):
    return {(t.enemy, t.friend) for t in threats_in(game) if t.tested == tested}


def by_brute_force(foe, friends):
    """A leg to any point of a grid, or none; and then a charge at any of 72 points."""
    own, found = foe.game.model(foe.name), set()
    steps = np.arange(-6, 6.1, 0.5)
    grid = np.array([(own.x + x, own.y + y) for x in steps for y in steps if math.hypot(x, y) < 6])
    legs = previews(foe.game, foe.name, "move", grid)
    legs = legs[legs["move_left"] > 0]["command"]
    starts = [
        rehearse(foe.game, Order(foe.name, "move", (x, y))).after for x, y, *_ in legs.tolist()
    ]
    for friend in friends:
        ring = [
            (friend.x + math.cos(a), friend.y + math.sin(a)) for a in np.arange(72) * math.tau / 72
        ]
        orders = [Order(foe.name, "charge", point, (friend.name,)) for point in [None, *ring]]
        for start in (foe.game, *starts):
            at = start.model(foe.name)
            in_range = math.hypot(at.x - friend.x, at.y - friend.y) <= at.move_left + 2
            if in_range and any(preview(start, order).legal for order in orders):
                found.add((foe.name, friend.name))
                break
    return found


def crowd(seed):
    """Good's models in a loose clump, some prone and so with no zone; and one enemy."""
    rng, places = random.Random(seed), []
    while len(places) < 7:
        at = rng.uniform(9, 14), rng.uniform(9, 13)
        places += [at] * all(math.dist(at, other) > 1 for other in places)
    good = [man(f"a{n}", *at, prone=rng.random() < 0.6) for n, at in enumerate(places)]
    rules = rng.choice(["classic", "2018"])
    walls = [wall(15, 1)] * (seed % 2)
    keys = {"rules": rules, "to_move": "good", "spares": False}
    return position(*walls, good=good, evil=[man("e", rng.uniform(9, 14), 6.8)], **keys)


@pytest.mark.parametrize("seed", range(8))
def test_no_charge_that_brute_force_finds_is_missed(seed):
    game = crowd(seed)
    (foe,), friends = foes_in(game), [model for model in game.models if model.side == "good"]
    found = by_brute_force(foe, friends)
    assert found
    assert found <= pairs(game)


def test_a_slot_between_two_bases():
    """It is 0.02" wider than a base, and lies between two of the classic rules' steps."""
    slant = math.radians(7)

    def at(across, along):
        return (
            10 + across * math.cos(slant) + along * math.sin(slant),
            10 + across * math.sin(slant) - along * math.cos(slant),
        )

    jambs = [man(name, *at(side * 1.01, 1), prone=True) for name, side in (("b", 1), ("c", -1))]
    game = position(good=[man("a", 10, 10), *jambs], evil=[man("e", 10, 5)], spares=False)
    (foe,) = foes_in(game)
    assert not foe.charges_at_once("a")
    assert ("e", "a") in pairs(game)


def test_a_charge_beyond_a_wall_is_a_long_shot():
    game = position(wall(7.5, 1), good=[man("a", 10.5, 10)], evil=[man("e", 6, 10)], spares=False)
    (threat,) = threats_in(game)
    assert (threat.tested, threat.chance) == (True, pytest.approx(1 / 6))
