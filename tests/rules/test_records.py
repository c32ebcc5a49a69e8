"""Records and positions."""

import json

import pytest
from playing import make
from tables import DATA, man, next_turn, position, scenario, wall

from sbg_env import Game
from sbg_env._menu.actions import END, WAIT


@pytest.fixture
def record():
    game = position(wall(7.5, 1), good=[man("a", 5, 10)], evil=[man("e", 10, 10)])
    game.play("a jump 20 10", dice=[6])
    game.play("a charge e")
    game.play("pass")
    game.play("pass", dice=[6, 1, 6, 6, 1])
    return json.loads(json.dumps(game.record()))


def test_a_record_replays_and_is_recorded_the_same(record):
    game = Game.replay(record)
    assert game.model("e").status == "slain"
    assert game.record() == record


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dice": [3]}, "order 1 of the record, 'a jump 20 10', differs: the record has"),
        ({"order": "a leap 20 10"}, "order 1 .* differs: it is refused"),
        ({"dice": [7]}, "order 1 of the record is damaged: a die is"),
        ({"dice": "66"}, "order 1 of the record is damaged"),
        ({"events": None}, "order 1 of the record is damaged"),
        ({"events": [{"kind": "jump", "amount": "far"}]}, "order 1 of the record is damaged"),
    ],
)
def test_replay_names_the_order_at_fault(record, change, message):
    record["orders"][0] |= change
    with pytest.raises(ValueError, match=message):
        Game.replay(record)


def test_replay_notices_another_way_to_the_same_place(record):
    record["orders"][0]["events"][0]["path"][1][0] -= 0.5
    with pytest.raises(ValueError, match=r"order 1 .* differs: .* by another path"):
        Game.replay(record)


@pytest.mark.parametrize("y", [9, 9.3, 9.7, 10.1, 10.9, 11.3])
def test_a_position_on_a_slanted_face_loads_to_the_last_digit(y):
    cliff = {"kind": "obstacle", "polygon": [[6, 2], [14, 2], [14, 20], [7.3, 20]], "height": 5}
    game = position(cliff | {"climbable": True}, good=[man("a", 5, y)])
    game.play("a climb 20 10", dice=[3])
    assert Game(game.position()).position() == game.position()


def test_a_position_loads_with_a_climber_whose_foot_is_far_from_its_grip():
    tower, kerb = wall(2, 5, thickness=5.5, climbable=True), wall(7.9, 1, thickness=0.1)
    game = position(tower, kerb, good=[man("a", 7, 10)])
    game.play("a climb 20 10", dice=[3])
    assert (game.model("a").x, game.model("a").on_face) == (pytest.approx(8.5), True)
    assert Game(game.position()).position() == game.position()


def test_a_position_keeps_the_level_at_which_a_climber_was_slain():
    tower, foe = wall(7.5, 5, thickness=5, climbable=True), man("e", 8.1, 10)
    game = position(tower, good=[man("a", 7, 10, z=4.5, engaged=["e"])], evil=[foe])
    game.play("pass")
    game.play("pass", dice=[1, 6, 6, 6])
    assert (game.model("a").status, game.model("a").z) == ("slain", 4.5)
    assert Game(game.position()).models == game.models


def test_a_record_of_format_1_still_opens():
    stored = json.loads((DATA / "formats" / "record-1.json").read_text())
    game = Game.replay(stored)
    assert (game.winner, game.turn, game.model("guard1").status) == ("evil", 4, "slain")
    assert len(game.record()["orders"]) == len(stored["orders"]) == 36


def test_a_position_loads_however_high_the_score_has_got():
    goal = {"kind": "hold", "markers": [[5, 10]]}
    game = position(good=[man("a", 5, 10)], goal=goal, score={"good": 1e6})
    next_turn(game)
    assert Game(game.position()).score["good"] == 1_000_001


@pytest.mark.parametrize("place", [{"at": [5, 10]}, {"arrives": {"edge": "south"}}])
def test_a_position_keeps_a_model_that_has_waited_at_the_back_of_the_queue(place):
    good = [{"name": "a"} | place, {"name": "b", "arrives": {"edge": "south"}}]
    good[1] = man("b", 8, 10) if "at" in place else good[1]
    env = make(scenario(good=good, spares=False), order="free")
    env.reset(seed=0)
    env.step(WAIT)
    again = make(env.game.position())
    again.reset(seed=0)
    assert again.order_of(END).model == env.order_of(END).model == "b"
