"""What Gymnasium, PettingZoo, Stable-Baselines3 and TorchRL expect of an environment."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from playing import FEW, any_legal, assert_same, make, make_vec

import sbg_agents
import sbg_env
from sbg_env._menu.actions import END, ROUTE


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_batch_with_a_step_limit_equals_single_envs_with_one(mode):
    keywords = {"levels": FEW, "max_episode_steps": 7}
    native = gym.make_vec("sbg/Jump-v0", 4, autoreset_mode=mode, **keywords)
    synced = gym.make_vec("sbg/Jump-v0", 4, "sync", {"autoreset_mode": mode}, **keywords)
    rng, endings = np.random.default_rng(0), np.zeros(2)
    _, infos = native.reset(seed=0)
    synced.reset(seed=0)
    for _ in range(60):
        actions = np.where(rng.random(4) < 0.5, END, any_legal(infos["action_mask"], rng))
        *step, infos = native.step(actions)
        assert_same(step, list(synced.step(actions)[:4]))
        endings += np.sum(step[2:], axis=1)
    assert endings.all()


def test_a_truncated_env_that_does_not_reset_itself_must_be_reset():
    envs = make_vec("skirmish", 2, max_episode_steps=1, autoreset_mode="Disabled")
    envs.reset(seed=0)
    assert envs.step([END, END])[3].all()
    with pytest.raises(gym.error.ResetNeeded):
        envs.step([END, END])


@pytest.mark.parametrize("by_wrapper", [False, True])
def test_the_two_player_env_ends_when_it_is_truncated(by_wrapper):
    pytest.importorskip("pettingzoo")
    env, steps = sbg_env.pettingzoo_env(levels=FEW, max_episode_steps=None if by_wrapper else 3), 0
    env.reset(seed=0)
    for _ in env.agent_iter():
        if by_wrapper and steps == 3:
            env.truncations = dict.fromkeys(env.agents, True)
        truncated = env.last()[3]
        env.step(None if truncated else END)
        steps += not truncated
    assert (steps, env.game.over) == (3, False)


@pytest.mark.parametrize("maker", [make, make_vec])
def test_a_misspelt_reset_option_gets_a_warning(maker):
    with pytest.warns(UserWarning, match="reset option 'levle'; did you mean 'level'"):
        maker("jump").reset(options={"levle": 3})


@pytest.mark.parametrize("maker", [make, make_vec])
def test_the_games_come_from_np_random(maker):
    def first_observation(seed):
        env = maker()
        env.reset(seed=0)
        env.np_random = np.random.default_rng(seed)
        return env.reset()[0].tolist()

    assert first_observation(1) == first_observation(1) != first_observation(2)


@pytest.mark.parametrize("maker", [make, make_vec])
def test_an_unseeded_game_can_be_had_again_from_np_random_seed(maker):
    env = maker()
    assert_same(env.reset()[0], maker().reset(seed=env.np_random_seed)[0])


@pytest.mark.parametrize("maker", [make, make_vec])
def test_an_unknown_keyword_is_refused_in_python_s_words(maker):
    """TorchRL tries this one, and looks for these words."""
    with pytest.raises(TypeError, match="unexpected keyword argument 'frameskip'"):
        maker(frameskip=1)


class TestStableBaselines:
    @pytest.fixture(autouse=True)
    def installed(self):
        pytest.importorskip("sb3_contrib")

    def test_the_batch_renders_at_our_frame_rate(self):
        text, frames = (
            sbg_agents.make_vec_env("jump", 2, render_mode=mode) for mode in ("ansi", "rgb_array")
        )
        text.reset()
        frames.reset()
        assert text.render().count("is to act") == len(frames.env_method("render")) == 2
        assert frames.render().size == 2 * frames.get_images()[0].size
        assert frames.metadata["render_fps"] == make().metadata["render_fps"]

    @pytest.mark.parametrize(
        ("action", "limit", "success", "cut"),
        [(ROUTE, None, True, False), (END, None, False, False), (END, 2, False, True)],
    )
    def test_a_last_step_says_how_the_game_ended(self, action, limit, success, cut):
        envs = sbg_agents.make_vec_env("thicket", 1, levels=[0], max_episode_steps=limit)
        envs.seed(0)
        envs.reset()
        done = False
        while not done:
            _, _, (done,), (info,) = envs.step(np.array([action]))
        assert (info["is_success"], info["TimeLimit.truncated"]) == (success, cut)

    @pytest.mark.parametrize("keywords", [{"net_arch": [512]}, {"ortho_init": False}])
    def test_the_scoring_policy_says_what_it_ignores(self, keywords):
        env = make(observation="entities")
        with pytest.warns(UserWarning, match=f"ignores {next(iter(keywords))}; .*context_size"):
            sbg_agents.ActionScoringPolicy(
                env.observation_space, env.action_space, lambda _: 0.0, **keywords
            )
