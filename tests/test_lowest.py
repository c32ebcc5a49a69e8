"""A short way through every dependency, for `.ci/lowest`."""

import json

import gymnasium as gym
import pytest
from tables import man, scenario

import sbg_env

DUEL = scenario(good=[man("a", 3, 3)], evil=[man("e", 6, 3)], spares=False, board=[9, 6], turns=2)


@pytest.fixture
def said(sbg, tmp_path, monkeypatch):
    """Runs the command beside a small table."""
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "datasets"))
    (tmp_path / "duel.json").write_text(json.dumps(DUEL))

    def run(*words):
        ran = sbg(*words)
        assert ran.status == 0, ran.err
        return ran.out

    return run


def test_the_command_trains_and_rates(said, tmp_path):
    (tmp_path / "quick.yaml").write_text("{num_envs: 4, n_steps: 8, batch_size: 16, steps: 64}")
    table = "duel.json", "--env-version", "1"
    assert "Score on" in said("train", *table, "--algo", "quick.yaml", "--out", "run")
    assert "Rating" in said("league", *table, "--agents", "run", "greedy", "--games", "2")


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("train --help", "--resume"),
        ("list", "sbg/Jump-v0"),
        ("dataset greedy duel.json --games 1", "sbg/duel-greedy-v0"),
        ("play duel.json --out game.gif", "Wrote game.gif"),
        ("play duel.json --out game.html", "Wrote game.html"),
    ],
)
def test_the_other_commands_run(said, words, wanted):
    assert wanted in said(*words.split())


def test_a_game_is_filmed(tmp_path):
    pytest.importorskip("moviepy")
    env = gym.make("sbg/Custom-v0", scenario=DUEL, render_mode="rgb_array")
    with gym.wrappers.RecordVideo(env, str(tmp_path / "videos")) as filmed:
        filmed.reset(seed=0)
        filmed.step(0)
    assert next(tmp_path.glob("videos/*.mp4")).stat().st_size > 1000


def test_two_players_play_in_a_window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    env = sbg_env.pettingzoo_env(DUEL, render_mode="human")
    env.reset(seed=0)
    env.step(102)
    env.close()
    assert env.agent_selection == "evil"
