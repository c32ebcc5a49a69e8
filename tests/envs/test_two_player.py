"""The PettingZoo env keeps PettingZoo's contract, and plays the Gymnasium env's games."""

import copy
import pickle
from functools import partial
from itertools import cycle
from types import SimpleNamespace

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from playing import BATTLES, FEW, any_legal, assert_same, make
from tables import man, scenario

import sbg_env
from sbg_env._menu.actions import END, WAIT

checks = pytest.importorskip("pettingzoo.test")

two_player = partial(sbg_env.pettingzoo_env, levels=FEW)
TWO_A_SIDE = scenario(good=[man("a", 5, 5)], evil=[man("e", 15, 15)])


def play(env, seed):
    """A random game, as what each side was shown and chose at each of its steps."""
    steps, rng = {"good": [], "evil": []}, np.random.default_rng(seed)
    env.reset(seed=seed)
    for side in env.agent_iter():
        seen, reward, terminated, _, info = env.last()
        action = None if terminated else any_legal(seen["action_mask"], rng)
        steps[side].append(SimpleNamespace(**seen, reward=reward, info=info, action=action))
        env.step(action)
    return steps


def replaying(steps):
    """An opponent that takes these steps' actions again."""
    actions = (step.action for step in steps)
    return sbg_env.policy_agent(lambda observations, masks: [next(actions)])


def dice_rolled(before, after, side, events):
    own = {model.name for model in after.models if model.side == side}
    return after.turn - before.turn + sum(len(e.dice) for e in events if e.model in own)


@pytest.mark.filterwarnings("error", "ignore:We recommend agents to be named")
@pytest.mark.parametrize(
    ("task", "keywords"),
    [(task, {}) for task in BATTLES]
    + [
        ("skirmish", {"observation": "entities", "order": "free", "illegal": "raise"}),
        ("skirmish", {"actions": "continuous", "reward": "win"}),
        ("skirmish", {"actions": "continuous", "observation": "entities"}),
    ],
    ids=str,
)
def test_pettingzoos_checks_pass(task, keywords):
    checks.api_test(two_player(task, **keywords))
    checks.seed_test(partial(two_player, task, **keywords))


@pytest.mark.parametrize(("side", "other"), [("good", "evil"), ("evil", "good")])
@pytest.mark.parametrize(
    ("task", "keywords"),
    [(task, {}) for task in BATTLES]
    + [
        ("skirmish", {"reward": reward, "observation": "entities"})
        for reward in ("win", dice_rolled)
    ],
)
def test_each_side_plays_the_game_that_it_would_in_the_gymnasium_env(task, keywords, side, other):
    two = two_player(task, **keywords)
    steps = play(two, seed=3)
    one = make(task, side=side, opponent=replaying(steps[other]), **keywords)
    observation, info = one.reset(seed=3)
    owed = 0.0
    for step in steps[side]:
        assert_same(step.observation, observation)
        assert_same(step.info | {"action_mask": step.action_mask}, info)
        owed -= step.reward
        # What the other side did first is paid before the first decision there, and after it here.
        assert step is steps[side][0] or owed == pytest.approx(0, abs=1e-9)
        if step.action is not None:
            observation, reward, _, _, info = one.step(step.action)
            owed += reward
    assert one.game.over
    assert one.game.position() == two.game.position()


def test_the_waiting_side_sees_the_table_as_it_stands_and_changes_nothing():
    env, unwatched = two_player(TWO_A_SIDE, observation="entities"), two_player(TWO_A_SIDE)
    for each in (env, unwatched):
        each.reset(seed=0)
        each.step(each.action_of("a move 5 11"))
    seen = env.observe("evil")
    nearest_enemy = dict(zip(env.fields["models"], seen["observation"]["models"][8], strict=True))
    assert (nearest_enemy["dx"], nearest_enemy["dy"]) == pytest.approx((10 / 6, 4 / 6))
    assert seen["action_mask"].nonzero()[0].tolist() == [END]
    assert env.game.position() == unwatched.game.position()


def test_both_sides_may_wait_when_the_order_is_free():
    env = two_player(TWO_A_SIDE, order="free")
    env.reset(seed=0)
    movers = []
    for action in (WAIT, END, END, WAIT, END, END):
        movers.append(env.order_of(END).model)
        env.step(action)
    assert movers == ["a", "spare_good", "a", "e", "spare_evil", "e"]


def test_a_masked_action_is_reported_to_the_side_that_chose_it():
    env = two_player(TWO_A_SIDE)
    env.reset(seed=0)
    for action in (END, WAIT, END):
        env.step(action)
    assert {side: info["illegal"] for side, info in env.infos.items()} == {
        "good": True,
        "evil": False,
    }


def test_a_masked_action_can_raise_and_leave_the_game_as_it_was():
    env = two_player(TWO_A_SIDE, illegal="raise")
    env.reset(seed=0)
    with pytest.raises(sbg_env.IllegalOrder, match="masked for a"):
        env.step(WAIT)
    assert str(env.order_of(END)) == "a end"


def test_reset_takes_a_level():
    env = two_player()
    env.reset(options={"level": 77})
    assert env.game.scenario.level == env.infos["evil"]["level"] == 77


def test_the_text_speaks_to_the_side_that_must_decide():
    env = two_player(TWO_A_SIDE, render_mode="ansi")
    env.reset(seed=0)
    assert "You are Good, and a is to act" in env.render()
    env.step(END)
    env.step(END)
    assert "You are Evil, and e is to act" in env.render()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_with_the_same_game(clone):
    env = two_player()
    env.reset(seed=0)
    twin = clone(env)
    for _, action in zip(env.agent_iter(30), cycle([0, END])):
        assert_same(twin.last(), env.last())
        env.step(action)
        twin.step(action)


def test_a_game_needs_a_reset_before_and_after():
    env = two_player(TWO_A_SIDE)
    with pytest.raises(ResetNeeded):
        env.observe("good")
    play(env, seed=0)
    with pytest.raises(ResetNeeded):
        env.step(END)


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"task": "jump"}, ValueError, "only one side"),
        ({"opponent": "greedy"}, TypeError, "takes no opponent"),
        ({"side": "evil"}, TypeError, "takes no side"),
        ({"scenario": "ruins"}, TypeError, "as its first argument"),
        ({"level": [0]}, TypeError, "keyword argument 'level'; did you mean 'levels'"),
    ],
)
def test_what_makes_no_sense_for_two_players_is_refused(keywords, error, cause):
    with pytest.raises(error, match=cause):
        two_player(**keywords)
