"""What Gymnasium, Stable-Baselines3 and PettingZoo expect, in `-v1`."""

import copy
import pickle
from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from playing import FEW, TASKS_V1, any_legal, assert_same, make, make_vec, play_out

import sbg_env
from sbg_env._encoding.v1.actions import ACTIONS, END

KINDS = [
    {"observation": "flat", "actions": "discrete"},
    {"observation": "entities", "actions": "continuous"},
    {"observation": "previews", "actions": "discrete"},
    {"observation": "planes", "actions": "discrete"},
]
MIXED = {"scenario": ["jump-v1", "patrol-v1"], "opponent": ["random", "greedy"], "levels": FEW}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("keywords", KINDS, ids=str)
@pytest.mark.parametrize("task", ["course-v1", "patrol-v1", "reconnoitre-v1"])
def test_gymnasium_checker_passes(task, keywords):
    check_env(make(task, **keywords), skip_render_check=True)


@pytest.mark.filterwarnings("error", "ignore:.*unconventional shape")
@pytest.mark.parametrize("keywords", KINDS, ids=str)
def test_sb3_checker_passes(keywords):
    pytest.importorskip("stable_baselines3.common.env_checker").check_env(
        make("skirmish-v1", **keywords)
    )


@pytest.mark.filterwarnings("error", "ignore:We recommend agents to be named")
@pytest.mark.parametrize("keywords", KINDS, ids=str)
def test_pettingzoos_checks_pass(keywords):
    checks = pytest.importorskip("pettingzoo.test")
    build = partial(sbg_env.pettingzoo_env, "patrol-v1", levels=FEW, **keywords)
    checks.api_test(build())
    checks.seed_test(build)


@pytest.mark.parametrize("kind", ["flat", "previews"])
@pytest.mark.parametrize("task", TASKS_V1)
def test_a_whole_game_stays_inside_the_spaces_and_its_info_is_numbers(task, kind):
    space = make("skirmish-v1", observation=kind).observation_space
    for seen, reward, ended, cut, info in play_out(make(task, observation=kind), seed=1):
        assert seen in space
        assert np.isfinite(reward)
        assert (cut, info["illegal"]) == (False, False)
        assert info["action_mask"][END]
        assert info["is_success"] == (ended and info["result"] == 1)
    assert all(np.asarray(value).dtype.kind in "bi" for value in info.values())


def test_sb3_can_stack_frames_of_entities():
    vec_env = pytest.importorskip("stable_baselines3.common.vec_env")
    envs = vec_env.DummyVecEnv([partial(make, "jump-v1", observation="entities")])
    assert vec_env.VecFrameStack(envs, 2).reset()["models"].shape == (1, 64, 60)


@pytest.mark.parametrize("keywords", KINDS, ids=str)
@pytest.mark.parametrize(("mode", "threads"), list(zip(AutoresetMode, [1, 2, 3], strict=True)))
def test_a_mixed_batch_equals_sync_vector_env_step_for_step(mode, threads, keywords):
    keywords = keywords | MIXED
    native = gym.make_vec("sbg/Custom-v1", 4, autoreset_mode=mode, num_threads=threads, **keywords)
    sync = SyncVectorEnv([partial(gym.make, "sbg/Custom-v1", **keywords)] * 4, autoreset_mode=mode)
    assert_same(native.reset(seed=7), sync.reset(seed=7))
    native.action_space.seed(0)
    ended = 0
    for _ in range(100):
        actions = native.action_space.sample()
        step = native.step(actions)
        assert_same(step, sync.step(actions))
        ended += step[2].sum()
        if mode == AutoresetMode.DISABLED and step[2].any():
            assert_same(*(e.reset(options={"reset_mask": step[2].copy()}) for e in (native, sync)))
    assert ended >= 4


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_a_mixed_batch_goes_on_identically(duplicate):
    envs = gym.make_vec("sbg/Custom-v1", 4, observation="entities", **MIXED)
    rng = np.random.default_rng(0)
    envs.reset(seed=0)
    for _ in range(20):
        envs.step(any_legal(envs.action_masks(), rng))
    twin = duplicate(envs)
    for _ in range(80):
        actions = any_legal(envs.action_masks(), rng)
        assert_same(envs.step(actions), twin.step(actions))


@pytest.mark.parametrize("keywords", KINDS, ids=str)
def test_earlier_results_are_not_overwritten(keywords):
    for env in (make("skirmish-v1", **keywords), make_vec("skirmish-v1", **keywords)):
        first = env.reset(seed=0)
        kept = copy.deepcopy(first)
        for _ in range(4):
            env.step(env.action_space.sample())
        assert_same(first, kept)


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        *(("discrete", bad) for bad in (-1, ACTIONS, 1.5, np.nan, None, "3", [1, 2])),
        *(("continuous", bad) for bad in (3, [0] * 5, [0] * 13, [np.nan] * 6, [2] * 6, ["x"] * 6)),
    ],
)
def test_a_bad_action_is_refused_and_leaves_the_game_as_it_was(kind, action):
    env, batch = make("skirmish-v1", actions=kind), make_vec("skirmish-v1", 3, actions=kind)
    env.reset(seed=0)
    batch.reset(seed=0)
    before = env.game.position(), batch.games[0].position()
    for target, bad in ((env, action), (batch, [action] * 3)):
        with pytest.raises(ValueError, match="action"):
            target.step(bad)
    assert (env.game.position(), batch.games[0].position()) == before
    assert np.isfinite(env.step(env.action_space.sample())[1])


@pytest.mark.parametrize(
    ("task", "keywords", "complaint"),
    [
        ("jump-v1", {"observation": "plane"}, "did you mean 'planes'"),
        ("jump-v1", {"observations": "flat"}, "did you mean 'observation'"),
        ("jump-v1", {"opponent": []}, "list of opponents is empty"),
        ("jump-v1", {"scenario": []}, "list of scenarios is empty"),
        ("jump-v1", {"scenario": ["jump-v1", "leap-v0"]}, "leap is a task of version 0"),
        ("jump-v1", {"scenario": "chasm", "levels": "hard"}, "has no hard levels"),
        ("jump", {"observation": "planes"}, "choose from flat, entities"),
        ("jump", {"levels": "hard"}, "the -v1 tasks have them"),
        ("jump", {"opponent": ["random"]}, "only a -v1 env takes a list"),
        ("jump", {"scenario": "course"}, "course-v1 is a task of version 1"),
    ],
)
def test_a_bad_keyword_names_its_cause(task, keywords, complaint):
    with pytest.raises((ValueError, TypeError), match=complaint):
        make(task, **keywords)
