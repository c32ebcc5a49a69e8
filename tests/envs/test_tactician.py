"""Positions in which a good player would do one thing."""

import numpy as np
import pytest
from tables import PROFILES, man, position, wall

from sbg_env import IllegalOrder, scripted

TROLL = PROFILES["man"] | {"fight": 6, "strength": 6, "defence": 6, "attacks": 3, "wounds": 3}


def move(game):
    """Good's whole move, as the tactician plays it. A far enemy keeps the fights from starting."""
    orders = []
    while game.to_move == "good" and game.turn == 1:
        orders.append(scripted("tactician").act(game, np.random.default_rng()))
        game.play(orders[-1], dice=[5])
    return orders


def table(*terrain, good, evil, marker=None, **keys):
    if marker:
        keys["goal"] = {"kind": "hold", "markers": [marker], "radius": 1.5}
    evil = [*evil, man("far", 23, 23)]
    profiles = PROFILES | {"troll": TROLL}
    return position(
        *terrain, good=good, evil=evil, spares=False, turns=6, profiles=profiles, **keys
    )


def test_it_gangs_up_and_traps():
    game = table(good=[man("a", 7, 10), man("b", 8, 12)], evil=[man("e", 10, 10)], marker=[10, 10])
    assert [order.targets for order in move(game)] == [("e",), ("e",)]
    assert "trapped" in [event.kind for event in game.play("pass", dice=[6, 6, 1])]


def test_it_charges_the_weaker_of_two():
    evil = [man("troll", 9, 12, "troll"), man("e", 9, 8)]
    assert move(table(good=[man("a", 5, 10)], evil=evil, marker=[10, 10]))[-1].targets == ("e",)


def test_it_keeps_out_of_a_bad_charge():
    game = table(good=[man("a", 10, 10)], evil=[man("troll", 15, 10, "troll")], marker=[10, 10])
    assert [order for order in move(game) if order.verb == "charge"] == []


def test_it_pins_a_runner_that_would_escape_and_not_one_that_cannot():
    evil = [man("slow", 8, 11, "hobbit", worth=0), man("runner", 10, 5, worth=5)]
    game = table(
        good=[man("a", 8, 8)], evil=evil, goal={"kind": "escape", "exits": {"evil": "south"}}
    )
    assert move(game)[-1].targets == ("runner",)


def test_it_holds_the_top_of_the_ladder_that_the_enemy_needs():
    tower = {"kind": "obstacle", "rect": [10, 10, 15, 15], "height": 3, "ladders": [[15, 12.5]]}
    game = table(tower, good=[man("a", 11, 11)], evil=[man("e", 17, 12.5)], marker=[12.5, 12.5])
    move(game)
    with pytest.raises(IllegalOrder):
        game.play("e climb 10 12.5")


def test_it_defends_a_wall():
    game = table(wall(12, 1), good=[man("a", 8, 10)], evil=[man("e", 15, 10)], marker=[10, 10])
    move(game)
    assert game.play("e charge a")[0].result == "barrier"


def test_it_screens_a_runner():
    good = [man("runner", 10, 4, "hobbit", worth=3, move_left=0), man("guard", 7, 4, worth=0)]
    game = table(
        good=good,
        evil=[man("e", 10, 13, "horseman")],
        goal={"kind": "escape", "exits": {"good": "north"}},
    )
    move(game)
    with pytest.raises(IllegalOrder, match="guard"):
        game.play("e charge runner")


def test_the_model_in_front_moves_first():
    game = table(good=[man("behind", 4, 10), man("ahead", 6, 10)], evil=[], marker=[20, 10])
    assert move(game)[0].model == "ahead"
