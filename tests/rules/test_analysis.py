"""The toolkit's what-if questions agree with what playing on does."""

import numpy as np
import pytest
from tables import MAN, PROFILES, man, position, wall

from sbg_env import Order
from sbg_env.toolkit import analysis
from sbg_env.toolkit.analysis import Result

RIVER = {"kind": "water", "rect": [7, 0, 14, 24], "deep": True}
JUMP = Order("a", "jump", (20, 10))


@pytest.mark.parametrize("profile", ["man", "goblin", "ranger"])
@pytest.mark.parametrize("result", [Result.PASSED, Result.FLAWLESS])
def test_an_order_is_rehearsed_with_the_result_that_was_asked_for(profile, result):
    game = position(wall(x=7.5, height=1), good=[man("a", 5, 10, profile)])
    before = game.position()
    assert analysis.rehearse(game, JUMP, result).test.result == result.name.lower()
    assert game.position() == before


@pytest.mark.parametrize("swim", range(-4, 5))
def test_a_swimmer_merely_passes_whatever_its_bonus(swim):
    profiles = PROFILES | {"swimmer": MAN | {"swim": swim}}
    game = position(RIVER, good=[man("a", 5, 10, "swimmer")], profiles=profiles)
    assert analysis.rehearse(game, Order("a", "swim", (9, 10))).test.result == "passed"


@pytest.mark.parametrize(
    ("profile", "dice", "chances"),
    [
        ("man", [6, 2], [1 / 6, 5 / 6]),
        ("goblin", [5, 1], [2 / 6, 1]),
        ("ranger", [6, 2], [7 / 36, 35 / 36]),
    ],
)
def test_previews_give_the_die_and_the_move_left_for_each_result(profile, dice, chances):
    game = position(wall(x=7.5, height=1), good=[man("a", 5, 10, profile)])
    found = analysis.previews(game, "a", "jump", np.array([[0.0, 10], [20, 10]]))
    assert found["die"].tolist() == dice
    assert found["chance"].tolist() == pytest.approx(chances)
    assert found["move_left"].tolist() == [2.5, 0]


def test_a_preview_names_what_is_in_the_way():
    game = position(wall(x=5.5, height=1), good=[man("a", 5, 10)])
    assert analysis.preview(game, Order("a", "move", (9, 10))) == ("blocked", 0, 'a 1" face', 0)
    assert analysis.preview(game, JUMP) == ("legal", 1 / 6, None, 0)


@pytest.mark.parametrize(("terrain", "chance"), [([], 143 / 216), (["difficult"], 1 / 2)])
def test_cavalry_has_its_extra_die_only_in_the_open(terrain, chance):
    pieces = [{"kind": kind, "rect": [6, 8, 9, 12]} for kind in terrain]
    game = position(*pieces, good=[man("a", 5, 10, "horseman")], evil=[man("e", 8, 10)])
    game.play("a charge e")
    assert analysis.fights(game) == [(("a",), ("e",), pytest.approx(chance), (), True, ())]


def test_an_enemy_with_its_back_to_a_wall_would_be_trapped():
    game = position(wall(x=8.5, height=3), good=[man("a", 5, 10)], evil=[man("e", 8, 10)])
    game.play("a charge e")
    assert analysis.fights(game)[0].trapped == ("e",)


def test_a_side_that_has_moved_is_to_move_with_a_new_turn_s_move():
    game = position(good=[man("a", 5, 10)])
    game.play("pass")
    assert analysis.enemy_has_moved(game)
    assert analysis.movers(analysis.as_if_to_move(game, "good")) == ["a", "spare_good"]
    assert analysis.movers(analysis.as_if_to_move(game, "good", only="a")) == ["a"]


def test_a_model_s_record_cannot_be_written_to():
    with pytest.raises(ValueError, match="read-only"):
        analysis.model_of(position(good=[man("a", 5, 10)]), "a").x = 0
