"""What Gymnasium and Stable-Baselines3 expect of an environment."""

import copy
import pickle
import warnings
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from playing import FEW, TASKS, any_legal, assert_same, make, make_vec, play_out
from tables import man, scenario

from sbg_env import IllegalOrder
from sbg_env._menu.actions import ACTIONS, END, WAIT

KINDS = [
    {"observation": o, "actions": a}
    for o in ("flat", "entities")
    for a in ("discrete", "continuous")
]


@pytest.mark.filterwarnings("error", "ignore:.*-v0 is out of date")
@pytest.mark.parametrize("keywords", KINDS, ids=str)
@pytest.mark.parametrize("task", TASKS)
def test_gymnasium_checker_passes(task, keywords):
    check_env(make(task, **keywords), skip_render_check=True)


@pytest.mark.parametrize("keywords", KINDS, ids=str)
def test_sb3_checker_warns_only_of_the_tables(keywords):
    checker = pytest.importorskip("stable_baselines3.common.env_checker")
    env = make(**keywords)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        checker.check_env(env)
    assert [w for w in caught if "unconventional shape" not in str(w.message)] == []
    assert bool(caught) == (keywords["observation"] == "entities")


@pytest.mark.parametrize("task", TASKS)
def test_a_whole_game_stays_inside_the_spaces_of_skirmish(task):
    env, space = make(task, observation="entities"), make(observation="entities").observation_space
    for observation, reward, _, truncated, info in play_out(env, seed=1):
        assert observation in space
        assert np.isfinite(reward)
        assert not truncated
        assert not info["illegal"]
        assert info["action_mask"].any()
        assert (observation["actions"].any(axis=1) == info["action_mask"]).all()


def test_the_mask_does_not_depend_on_the_observation():
    for task in ("skirmish", "ruins", "reconnoitre"):
        flat, tables = (play_out(make(task, observation=kind), 2) for kind in ("flat", "entities"))
        assert_same([step[1:] for step in flat], [step[1:] for step in tables])


@pytest.mark.parametrize("opponent", ["random", "greedy", "pathfinder", "tactician"])
def test_one_seed_gives_one_game(opponent):
    env = make(opponent=opponent)
    first, other = play_out(env, seed=3), play_out(env, seed=4)
    assert_same(first, play_out(make(opponent=opponent), seed=3))
    assert not np.array_equal(first[0][0], other[0][0])


def test_fields_name_every_column():
    flat, tables = make(), make(observation="entities")
    values = dict(zip(flat.fields, flat.reset(seed=0)[0], strict=True))
    seen = tables.reset(seed=0)[0]
    assert values["game.friends"] == 6 / 4
    assert values["markers[2].dx"] == seen["markers"][2, tables.fields["markers"].index("dx")] != 0
    assert {name: len(fields) for name, fields in tables.fields.items()} == {
        name: table.shape[-1] for name, table in seen.items() if name != "mask"
    }


def test_both_seats_see_a_mirrored_position_alike():
    seen = []
    for side in ("good", "evil"):
        table = scenario(
            good=[man("a", 5, 4)], evil=[man("e", 19, 20)], spares=False, priority=side
        )
        table["goal"] = {"kind": "hold", "markers": [[12, 12]]}
        seen.append(make(table, side=side).reset(seed=0)[0])
    np.testing.assert_allclose(*seen, atol=0.02)  # Route costs are looked up on a grid.


def through_shared_buffers(env):
    buffers = []
    data = pickle.dumps(env, 5, buffer_callback=buffers.append)
    return pickle.loads(data, buffers=[buffer.raw().toreadonly() for buffer in buffers])


@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env)), through_shared_buffers],
)
@pytest.mark.parametrize("build", [make, partial(make_vec, num_threads=2)])
def test_a_copy_in_mid_game_goes_on_identically(build, duplicate):
    env, rng = build(opponent="random"), np.random.default_rng(0)
    env.reset(seed=0)
    for _ in range(40):
        env.step(any_legal(env.action_masks(), rng))
    twin = duplicate(env)
    for _ in range(250):
        action = any_legal(env.action_masks(), rng)
        step = env.step(action)
        assert_same(step, twin.step(action))
        if step[2] is True:
            assert_same(env.reset(), twin.reset())


def test_earlier_results_are_not_overwritten():
    for env in (make(observation="entities"), make_vec(observation="entities")):
        first = env.reset(seed=0)
        kept = copy.deepcopy(first)
        env.step(any_legal(env.action_masks(), np.random.default_rng(0)))
        assert_same(first, kept)


def test_standard_wrappers_work():
    env = gym.make("sbg/Skirmish-v0", observation="entities", levels=FEW)
    env = gym.wrappers.RecordEpisodeStatistics(gym.wrappers.FlattenObservation(env))
    env = gym.wrappers.FrameStackObservation(gym.wrappers.NormalizeObservation(env), 2)
    steps = play_out(gym.wrappers.TimeLimit(env, 1000), seed=0)
    assert steps[-1][4]["episode"]["l"] == len(steps)
    assert steps[-1][4]["episode"]["r"] == pytest.approx(sum(step[1] for step in steps))


@pytest.mark.parametrize("sizes", [(1, 10), (10, 1)])
@pytest.mark.parametrize("opponent", ["random", "greedy", "pathfinder", "tactician"])
def test_unequal_sides_play_to_the_end(sizes, opponent):
    areas = {"good": [0, 0, 24, 4], "evil": [0, 20, 24, 24]}
    sides = {
        side: {"deploy": {"rect": area}, "models": [{"profile": "orc", "count": count}]}
        for (side, area), count in zip(areas.items(), sizes, strict=True)
    }
    env = make({"board": [24, 24], "sides": sides}, opponent=opponent, observation="entities")
    for side in areas:
        assert play_out(env, 0, side=side)[-1][4]["side"] == side
        assert env.game.over


def test_a_game_that_ends_before_the_first_decision_still_has_one_step():
    table = scenario(
        good=[man("a", 5, 5, move_left=0)], evil=[man("e", 20, 20)], spares=False, turns=1
    )
    env = make(table | {"score": {"good": 1}}, side="good", reward="win")
    _, info = env.reset(seed=0)
    assert (np.flatnonzero(info["action_mask"]).tolist(), info["result"]) == ([END], 0)
    _, reward, terminated, _, info = env.step(END)
    assert (reward, terminated, info["result"]) == (1, True, 1)


def test_a_masked_action_ends_the_move_or_raises():
    table = scenario(good=[man("a", 5, 5)])
    lenient, strict = make(table, side="good"), make(table, side="good", illegal="raise")
    lenient.reset(seed=0)
    assert lenient.step(WAIT)[4]["illegal"]
    assert lenient.game.model("a").move_left == 0
    strict.reset(seed=0)
    with pytest.raises(IllegalOrder, match="masked for a"):
        strict.step(WAIT)
    assert not strict.step(END)[4]["illegal"]


@pytest.mark.parametrize(
    "action", [-1, ACTIONS, 2**70, 1.5, np.nan, None, "3", True, [1, 2], [[1]]]
)
def test_a_bad_discrete_action_is_refused_and_changes_nothing(action):
    env, batch = make(), make_vec(num_envs=3)
    for target, bad in ((env, action), (batch, [action] * 3)):
        target.reset(seed=0)
        before = target.action_masks()
        with pytest.raises(ValueError, match="action"):
            target.step(bad)
        assert_same(before, target.action_masks())


@pytest.mark.parametrize("value", [np.nan, np.inf, -1.5, "x"])
def test_a_bad_continuous_action_is_refused(value):
    env = make(actions="continuous")
    env.reset(seed=0)
    with pytest.raises(ValueError, match="continuous action"):
        env.step([value] * env.action_space.shape[0])
    with pytest.raises(ValueError, match="shape"):
        env.step(np.zeros(3))


def test_stepping_needs_a_game_in_progress():
    env = make("jump")
    with pytest.raises(ResetNeeded):
        env.step(END)
    play_out(env, seed=0)
    with pytest.raises(ResetNeeded):
        env.step(END)


@pytest.mark.parametrize(
    ("keywords", "complaint"),
    [
        ({"opponent": "pathfindr"}, "did you mean 'pathfinder'"),
        ({"observation": "image"}, "choose from flat, entities"),
        ({"reward": "wins"}, "did you mean 'win'"),
        ({"levels": []}, "empty"),
        ({"levels": [-1]}, "0 or more"),
        ({"levels": 7}, "sequence of level numbers"),
        ({"side": "evil"}, "evil has no models"),
    ],
)
def test_a_bad_keyword_names_its_cause(keywords, complaint):
    with pytest.raises(ValueError, match=complaint):
        make("jump", **keywords)


def test_the_custom_env_asks_for_a_scenario():
    with pytest.raises(ValueError, match="needs scenario="):
        gym.make("sbg/Custom-v0")
