from functools import partial

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv
from playing import FEW, any_legal, assert_same, make, make_vec

from sbg_env._menu.actions import END

SIZE = 5


def run_beside(native, other, steps):
    rng, ended = np.random.default_rng(0), 0
    assert_same(native.reset(seed=7), other.reset(seed=7))
    native.action_space.seed(0)
    for _ in range(steps):
        discrete = isinstance(native.single_action_space, gym.spaces.Discrete)
        actions = (
            any_legal(native.action_masks(), rng) if discrete else native.action_space.sample()
        )
        if discrete:  # Ending moves early makes for more games.
            actions[rng.random(len(actions)) < 0.5] = END
        step = native.step(actions)
        assert_same(step, other.step(actions))
        ended += step[2].sum()
        if native.autoreset_mode == AutoresetMode.DISABLED and step[2].any():
            assert_same(
                *(env.reset(options={"reset_mask": step[2].copy()}) for env in (native, other))
            )
    assert ended >= native.num_envs


@pytest.mark.parametrize("threads", [1, 2, 8])
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "keywords",
    [{}, {"observation": "entities", "actions": "continuous", "opponent": "random"}],
    ids=["plain", "other"],
)
def test_it_equals_sync_vector_env_step_for_step(mode, threads, keywords):
    native = make_vec(num_envs=SIZE, autoreset_mode=mode, num_threads=threads, **keywords)
    assert native.metadata["autoreset_mode"] is mode
    sync = SyncVectorEnv([partial(make, **keywords)] * SIZE, autoreset_mode=mode)
    assert (native.observation_space, native.action_space) == (
        sync.observation_space,
        sync.action_space,
    )
    run_beside(native, sync, 130)


@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_it_equals_async_vector_env(context):
    native = make_vec(num_envs=2, num_threads=2)
    native.reset(seed=0)  # So that there are threads to lose in the fork.
    workers = AsyncVectorEnv(
        [partial(gym.make, "sbg_env:sbg/Skirmish-v0", levels=FEW)] * 2, context=context
    )
    try:
        run_beside(native, workers, 130)
    finally:
        workers.close()


def test_results_do_not_depend_on_which_levels_are_built():
    def first_observations():
        return make_vec(levels=range(7000, 7004)).reset(seed=1)

    assert_same(first_observations(), first_observations())


def test_vector_wrappers_work():
    env = gym.wrappers.vector.NormalizeObservation(make_vec("jump"))
    env = gym.wrappers.vector.RecordEpisodeStatistics(gym.wrappers.vector.NormalizeReward(env))
    env.reset(seed=0)
    for _ in range(4):
        observations, _, terminated, _, infos = env.step(np.full(4, END))
    assert observations in env.observation_space
    assert terminated.all()
    assert infos["episode"]["l"].tolist() == [4] * 4


def test_without_autoreset_a_finished_game_must_be_reset():
    env = make_vec("jump", autoreset_mode="Disabled")
    env.reset(seed=0)
    for _ in range(4):
        env.step(np.full(4, END))
    with pytest.raises(ResetNeeded, match="reset_mask"):
        env.step(np.full(4, END))


def test_set_task_holds_from_each_games_next_reset():
    env = make_vec("jump", levels=[1])
    env.reset(seed=0)
    env.set_task(levels=[2])
    levels = [env.step(np.full(4, END))[4]["level"].tolist() for _ in range(12)]
    assert levels == [[1] * 4] * 4 + [[2] * 4] * 8
