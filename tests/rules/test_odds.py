"""`Game.odds`, against chances worked out on paper."""

import pytest
from tables import MAN, PROFILES, man, position, wall

from sbg_env import IllegalOrder


def chances(game, order, *fields):
    found = {}
    for outcome in game.odds(order):
        view = outcome.game.model("a")
        found[tuple(getattr(view, field) for field in fields)] = outcome.probability
    return found


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ("man", {(7, 0): 1 / 6, (8.5, 0): 4 / 6, (8.5, 2.5): 1 / 6}),
        ("goblin", {(8.5, 0): 4 / 6, (8.5, 2.5): 2 / 6}),
        ("ranger", {(7, 0): 1 / 36, (8.5, 0): 28 / 36, (8.5, 2.5): 7 / 36}),
    ],
)
def test_the_odds_of_a_jump(profile, expected):
    game = position(wall(7.5, 1), good=[man("a", 5, 10, profile)])
    assert chances(game, "a jump 20 10", "x", "move_left") == pytest.approx(expected)


@pytest.mark.parametrize(("defence", "wound"), [(5, 1 / 3), (8, 1 / 12), (10, 1 / 36)])
def test_the_odds_of_dying_in_a_fall_of_three_hits(defence, wound):
    tower = wall(2, 4, thickness=5.5, climbable=True)
    profiles = PROFILES | {"odd": MAN | {"defence": defence}}
    game = position(tower, good=[man("a", 6, 10, "odd")], profiles=profiles)
    dies = chances(game, "a climb 20 10", "status").get(("slain",), 0)
    assert dies == pytest.approx((1 - (1 - wound) ** 3) / 6)


def test_a_leg_has_one_outcome_and_an_illegal_order_none():
    game = position(good=[man("a", 5, 10)])
    assert chances(game, "a move 6 10", "x") == {(6,): 1}
    with pytest.raises(IllegalOrder):
        game.odds("a jump 6 10")
