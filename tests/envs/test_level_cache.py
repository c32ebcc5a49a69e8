"""Built levels keep to their limit, go when they are done with, and change no result."""

from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest
from playing import any_legal, assert_same, make, make_vec

from sbg_env import evaluate
from sbg_env._runtime import level_cache
from sbg_env._runtime.level_cache import LIMIT_VARIABLE


@pytest.fixture
def cache(monkeypatch):
    monkeypatch.setattr(level_cache, "_cache", level_cache._LevelCache())
    return level_cache._cache


def trace(task, steps=150):
    envs, rng = make_vec(task, 4, levels=range(60), max_episode_steps=5), np.random.default_rng(0)
    shown = [envs.reset(seed=0)]
    for _ in range(steps):
        shown.append(envs.step(any_legal(shown[-1][-1]["action_mask"], rng)))
    return shown


@pytest.mark.parametrize("megabytes", ["0", "1"])
def test_no_result_depends_on_the_limit_or_on_other_threads(cache, monkeypatch, megabytes):
    tasks = ["skirmish", "skirmish", "jump"]
    with monkeypatch.context() as patch, ThreadPoolExecutor(3) as pool:
        patch.setenv(LIMIT_VARIABLE, megabytes)
        squeezed = [*pool.map(trace, tasks), evaluate("greedy", games=40, levels=range(20)).games]
    assert len(cache.all_rows()) < 60
    roomy = [*map(trace, tasks), evaluate("greedy", games=40, levels=range(20)).games]
    assert_same(squeezed, roomy)


def test_ever_new_levels_keep_to_the_limit(cache, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "1")
    env, sizes = make(), []
    for level in range(80):
        env.reset(options={"level": level})
        sizes.append(cache.store.used)
    assert 0.9e6 < max(sizes) <= 1e6


@pytest.mark.parametrize(("beside", "least", "most"), [(False, 0, 0.25e6), (True, 1e6, 4e6)])
def test_levels_that_will_hardly_come_again_are_not_hoarded(
    cache, monkeypatch, beside, least, most
):
    monkeypatch.setenv(LIMIT_VARIABLE, "4")
    endless, few = make(levels=range(10**5)), make()
    if beside:
        few.reset(seed=0)
    for level in range(60):
        endless.reset(options={"level": level})
    assert least < cache.store.used <= most


def test_the_last_env_of_a_task_to_close_frees_its_levels(cache):
    envs = make_vec(), make(), make("jump", levels=[0])
    envs[2].reset()
    of_jump = cache.store.used
    envs[0].reset(seed=0)
    envs[1].reset(seed=0)
    envs[0].close()
    assert cache.store.used > 2 * of_jump
    envs[1].close()
    assert cache.store.used == of_jump


def test_a_closed_env_plays_on_as_it_would_have(cache):
    def after(closing):
        env = make()
        env.reset(seed=0)
        if closing:
            env.close()
        return env.step(0)

    assert_same(after(closing=True), after(closing=False))


def test_a_limit_that_is_no_number_is_refused(cache, monkeypatch):
    monkeypatch.setenv(LIMIT_VARIABLE, "2GB")
    with pytest.raises(ValueError, match=f"{LIMIT_VARIABLE} is a whole number of megabytes"):
        make().reset()


def test_an_interruption_while_levels_are_moved_spoils_no_game(cache, monkeypatch):
    envs = [make_vec(levels=range(9)) for _ in range(2)]
    other = make("jump")
    for env in (other, *envs):
        env.reset(seed=0)
    expected = envs[0].step([0] * 4)
    with monkeypatch.context() as patch:
        patch.setattr(level_cache._Store, "add", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            other.close()
    assert_same(envs[1].step([0] * 4), expected)


def test_an_env_that_is_closed_in_the_middle_of_another_s_step_does_not_wait_for_it(cache):
    stepping, closing = make(), make("jump")
    stepping.reset(seed=0)
    closing.reset(seed=0)
    used = cache.store.used
    with stepping._core.batch._pool.reading:
        closing.close()
    assert cache.store.used == used
