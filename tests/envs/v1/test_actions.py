"""A `-v1` action is an intention, carried out as far as the rules let it."""

import numpy as np
import pytest
from playing import BATTLES_V1, DRILLS_V1, any_legal, make, started
from tables import man, scenario, wall

from sbg_env import IllegalOrder
from sbg_env._encoding.v1 import actions as a

NORTH, EAST, SOUTH, WEST = 0, 4, 8, 12
ALONE = [man("a", 5, 10)]
PIT = {"kind": "pit", "rect": [7, 2, 8.5, 20], "depth": 3}
RIVER = {"kind": "water", "deep": True, "rect": [7, 2, 12, 20]}
GATED = [wall(9, 3) | {"rect": [9, 0, 9.5, 13]}, wall(9, 3) | {"rect": [9, 15, 9.5, 24]}]
TOWER = wall(9, 2, 5, ladders=[[9, 13]])


def order(action, *terrain, good=ALONE, **keys):
    return started(scenario(*terrain, good=good, **keys))[0].order_of(action)


def after(actions, *terrain, good=ALONE, **keys):
    """The model `a`, once these actions are taken. It is alone, so it keeps the turn."""
    kind = "discrete" if isinstance(actions[0], int) else "continuous"
    env, _ = started(scenario(*terrain, good=good, spares=False, turns=20, **keys), actions=kind)
    for action in actions:
        env.step(action)
    return env.game.model("a")


def at(model):
    return pytest.approx((model.x, model.y), abs=1e-3)


def controls(dx, dy, crosses=-1, charges=-1, lies=0, calls=0):
    return np.array([dx, dy, crosses, charges, lies, calls], np.float32)


@pytest.mark.parametrize(
    ("action", "end"),
    [
        (a.WALK + NORTH, (5, 16)),
        (a.BOLD + EAST, (11, 10)),
        (a.HALF + SOUTH, (5, 7)),
        (a.STEP + WEST // 2, (4, 10)),
        (a.WALK + WEST, (0.5, 10)),  # The board's edge stops it.
    ],
)
def test_a_heading_and_a_length_make_a_leg(action, end):
    assert at(after([action])) == end


def test_evil_is_turned_half_round():
    table = scenario(evil=[man("e", 15, 15)], priority="evil")
    assert started(table, side="evil")[0].order_of(a.HALF + NORTH).point == pytest.approx((15, 12))


@pytest.mark.parametrize(
    ("terrain", "verb"),
    [
        (wall(7, 1), "jump"),
        (PIT, "leap"),
        (wall(7, 2, 5, climbable=True), "climb"),
        (RIVER, "swim"),
    ],
)
def test_only_a_bold_action_takes_the_test_that_stops_it(terrain, verb):
    assert order(a.WALK + EAST, terrain).verb == "move"
    assert order(a.BOLD + EAST, terrain).verb == verb


def test_a_bold_action_walks_up_to_what_it_cannot_cross_and_then_ends():
    assert order(a.BOLD + EAST, wall(7, 3)).verb == "move"
    assert order(a.BOLD + EAST, wall(5.5, 3)).verb == "end"


def test_a_model_that_lacks_only_the_move_to_leap_does_not_climb_down():
    tired = [man("a", 6.5, 10, move_left=2)]
    assert order(a.BOLD + EAST, PIT | {"climbable": True}, good=tired).verb != "climb"


def test_only_a_bold_action_charges_what_it_walks_into():
    enemy = [man("e", 9, 10)]
    assert order(a.WALK + EAST, evil=enemy).verb == "move"
    assert str(order(a.BOLD + EAST, evil=enemy)) == "a charge e"


def test_a_charge_names_an_enemy_by_nearness_and_walks_at_one_out_of_reach():
    enemies = [man("far", 5, 22), man("near", 9, 10)]
    assert str(order(a.CHARGE, evil=enemies)) == "a charge near"
    assert order(a.CHARGE + 1, evil=enemies).point == (5, 22)


def test_one_charge_can_take_on_two():
    pair = [man("e", 9, 9.4), man("f", 9, 10.7)]
    assert order(a.CHARGE_TWO, evil=pair).targets == ("e", "f")


def test_a_prone_model_stands_first_unless_it_crawls():
    prone = [man("a", 5, 10, prone=True)]
    assert order(a.WALK + EAST, good=prone).verb == "stand"
    assert order(a.STEP + EAST // 2, good=prone).verb == "move"
    assert order(a.POSTURE, good=prone).verb == "stand"
    assert order(a.POSTURE).verb == "lie"


def test_a_marker_action_goes_straight_and_finds_no_way_round():
    goal = {"kind": "hold", "markers": [[15, 10]]}
    assert at(after([a.BOLD_MARKER] * 6, *GATED, goal=goal)) == (8.5, 10)


def test_an_opening_action_leads_through_the_gate():
    assert after([a.OPENING] * 2, *GATED, good=[man("a", 7, 11)]).x > 10


def test_a_ladder_action_leads_up_the_ladder_with_no_test():
    env, _ = started(scenario(TOWER, good=ALONE, spares=False, turns=20))
    for _ in range(4):
        if env.game.model("a").z < 2:
            assert len(env.game.odds(env.order_of(a.LADDER))) == 1
            env.step(a.LADDER)
    assert (env.game.model("a").z, env.game.model("a").on_face) == (2, False)


def test_a_corner_action_leads_past_the_end_of_a_wall():
    model = after([a.CORNER], wall(7, 3) | {"rect": [7, 2, 7.5, 12]})
    assert model.y > 12.5


def test_in_reserve_a_heading_picks_the_place_to_enter():
    late = [{"name": "a", "arrives": {"turn": 1, "edge": "south"}}]
    west, middle, east = (
        order(a.WALK + way, good=late, spares=False) for way in (WEST, NORTH, EAST)
    )
    assert {west.verb, middle.verb, east.verb} == {"enter"}
    assert west.point[0] < 1 < 11 < middle.point[0] < 13 < 23 < east.point[0]


def test_continuous_numbers_are_a_step_in_moves_and_what_to_dare():
    assert at(after([controls(0.5, -0.25)])) == (8, 8.5)
    assert after([controls(1, 0)], wall(7, 1)).x == pytest.approx(6.5, abs=1e-3)
    assert after([controls(1, 0, crosses=1)] * 4, wall(7, 1)).x > 8
    assert after([controls(0, 0, lies=1)]).prone
    assert at(after([controls(0.02, 0.02)])) == (5, 10)


@pytest.mark.parametrize(("charges", "engaged"), [(-1, False), (1, True)])
def test_a_continuous_step_charges_only_if_it_says_so(charges, engaged):
    env, _ = started(scenario(good=ALONE, evil=[man("e", 9, 10)]), actions="continuous")
    env.step(controls(1, 0, charges=charges))
    assert env.game.model("e").engaged == engaged


@pytest.mark.parametrize(
    ("kind", "wait"), [("discrete", a.WAIT), ("continuous", controls(0, 0, calls=-1))]
)
def test_in_free_order_a_model_may_wait(kind, wait):
    env, _ = started(scenario(good=ALONE), order="free", actions=kind)
    env.step(wait)
    assert (env.order_of(a.END).model, env.game.model("a").move_left) == ("spare_good", 6)


def test_a_masked_action_still_does_its_best_or_raises():
    table = scenario(good=[man("a", 5, 10, move_left=2)])
    env, _ = started(table)
    assert not env.action_masks()[a.HALF + EAST]
    assert env.step(a.HALF + EAST)[4]["illegal"]
    assert env.game.model("a").x == pytest.approx(7)
    with pytest.raises(IllegalOrder, match="masked for a"):
        started(table, illegal="raise")[0].step(a.HALF + EAST)


@pytest.mark.parametrize("task", DRILLS_V1 + BATTLES_V1)
def test_every_action_is_a_legal_order_and_the_one_that_a_step_plays(task):
    played = []

    def note(before, now, side, events):
        played[:] = events
        return 0

    env, rng = make(task, reward=note, opponent="greedy"), np.random.default_rng(0)
    env.reset(seed=0)
    for step in range(25):
        game = env.game
        for action in range(step % 5, a.WAIT, 5):
            game.copy().play(env.order_of(action))
        action = any_legal(env.action_masks(), rng)
        expected = str(game.play(env.order_of(action))[0])
        ended = env.step(action)[2]
        assert expected in map(str, played)
        if ended:
            env.reset()
