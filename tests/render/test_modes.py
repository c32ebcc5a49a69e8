import copy
import pickle
import re

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import RenderCollection

SKIRMISH = "sbg/Skirmish-v0"


@pytest.fixture(autouse=True)
def no_screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")


def first_action(env):
    return env.unwrapped.action_masks().argmax(axis=-1)


def test_gymnasiums_checker_passes_every_mode():
    check_env(gym.make(SKIRMISH, render_mode="rgb_array").unwrapped)


def test_frames_suit_a_video_on_every_level():
    env = RenderCollection(gym.make(SKIRMISH, render_mode="rgb_array"), reset_clean=False)
    for level in range(4):
        env.reset(seed=0, options={"level": level})
        env.step(first_action(env))
    frames = np.stack(env.render())
    assert frames.dtype == np.uint8
    assert frames.shape[1] % 16 == frames.shape[2] % 16 == 0
    assert len({frame.tobytes() for frame in frames}) == 8


def test_a_frame_is_the_callers_to_change():
    env = gym.make(SKIRMISH, render_mode="rgb_array")
    env.reset(seed=0)
    env.render().fill(0)
    assert env.render().any()


def test_rendering_changes_nothing_in_the_game():
    envs = [gym.make(SKIRMISH, render_mode=mode) for mode in (None, "rgb_array", "ansi")]
    for env in envs:
        env.reset(seed=3)
        while not env.step(first_action(env))[2]:
            if env.render_mode:
                env.render()
    assert all(env.unwrapped.game.models == envs[0].unwrapped.game.models for env in envs)


@pytest.mark.parametrize("mode", ["rgb_array", "ansi"])
def test_the_vector_env_renders_as_single_envs_do(mode):
    shown = []
    for kind in ("vector_entry_point", "sync"):
        envs = gym.make_vec(SKIRMISH, 2, kind, render_mode=mode)
        _, info = envs.reset(seed=5)
        envs.step(info["action_mask"].argmax(axis=1))
        shown.append(envs.render())
    assert isinstance(shown[0], tuple)
    assert np.array_equal(*shown)


def test_a_game_can_be_played_from_its_text_alone():
    env = gym.make(SKIRMISH, render_mode="ansi", order="free", illegal="raise")
    rng, over = np.random.default_rng(0), False
    env.reset(seed=0)
    while not over:
        account = env.render()
        actions = [int(number) for number in re.findall(r"^  (\d+): ", account, re.MULTILINE)]
        assert actions == np.flatnonzero(env.unwrapped.action_masks()).tolist()
        assert all(model.name in account for model in env.unwrapped.game.models)
        over = env.step(rng.choice(actions))[2]
    assert "The game is over" in env.render()


def test_the_text_tells_the_terrain_and_the_state_of_each_model(everything):
    env = gym.make("sbg/Custom-v0", scenario=everything.position(), side="good", render_mode="ansi")
    env.reset(seed=0)
    for phrase in (
        'tower: obstacle 3" high, climbable, ladder at (12, 14); a rectangle from (10, 10) to',
        'boromir [B], boromir: at (12, 9.51), on a face at 2.5", 3 of 3 Wounds left',
        'frodo [F], frodo: at (8, 9), 1 of 2 Wounds left, prone, 4" of Move left',
        "goblin [g], moria_goblin: at (18.5, 11), engaged with rider",
        "in reserve, due at the south edge from turn 2",
        "You are Good, and frodo is to act.",
    ):
        assert phrase in env.render()


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("mode", ["rgb_array", "ansi", "human"])
def test_an_env_that_has_rendered_can_be_copied(mode, clone, monkeypatch):
    env = gym.make(SKIRMISH, render_mode=mode)
    monkeypatch.setitem(env.metadata, "render_fps", 1000)
    env.reset(seed=0)
    env.render()
    twin = clone(env)
    for each in (env, twin):
        each.step(first_action(each))
    assert np.array_equal(env.render(), twin.render())
    env.close()
    twin.close()


def test_misuse_is_explained():
    with pytest.raises(ValueError, match=r"render mode.*rgb_array"):
        gym.make_vec(SKIRMISH, render_mode="rgb")
    with pytest.raises(ResetNeeded):
        gym.make(SKIRMISH, render_mode="ansi").render()
    with pytest.warns(UserWarning, match="render_mode"):
        assert gym.make(SKIRMISH).render() is None
