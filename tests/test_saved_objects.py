"""Files that the first release saved through other libraries. They hold our modules' paths."""

import gzip
import json
import pickle

import numpy as np
import pytest
from tables import DATA

import sbg_agents
from sbg_env import Game, evaluate, scripted

SAVED = DATA / "formats" / "saved-0.1"
EXPECTED = json.loads((SAVED / "expected.json").read_text())


def unpickled(name):
    return pickle.loads(gzip.decompress((SAVED / f"{name}.pickle.gz").read_bytes()))


def some_action(mask, step):
    legal = np.flatnonzero(mask)
    return int(legal[(step * 37 + 11) % len(legal)])


def test_a_pickled_env_plays_on_as_it_would_have():
    env = unpickled("env")
    assert "is to act" in env.render()
    rewards = [env.step(some_action(env.unwrapped.action_masks(), n))[1] for n in range(30)]
    assert rewards == pytest.approx(EXPECTED["env"])
    assert env.reset()[1]["level"] == 3


def test_a_pickled_vector_env_plays_on_as_it_would_have():
    envs = unpickled("vector-env")
    steps = (envs.step([some_action(m, n) for m in envs.action_masks()]) for n in range(30))
    np.testing.assert_allclose([step[1] for step in steps], EXPECTED["vector-env"], atol=1e-9)


def test_a_pickled_two_player_env_plays_on_as_it_would_have():
    pytest.importorskip("pettingzoo")
    env = unpickled("two-player-env")
    for step, reward in enumerate(EXPECTED["two-player-env"]):
        env.step(some_action(env.last()[0]["action_mask"], step))
        assert env.rewards["good"] == pytest.approx(reward)


def test_a_pickled_game_plays_on_and_keeps_its_record():
    game, events = unpickled("game"), []
    while not game.over:
        events += game.play(scripted("pathfinder").act(game, np.random.default_rng(0)))
    assert list(map(str, events[-12:])) == EXPECTED["game"]
    assert Game.replay(game.record()).position() == game.position()


def test_pickled_agents_and_evaluations_open():
    greedy, planner = unpickled("agents")
    assert unpickled("evaluation") == evaluate(greedy, "jump", games=4)
    assert planner.simulations == 5


def test_a_model_that_sb3_saved_acts_as_it_did():
    model = pytest.importorskip("sb3_contrib").MaskablePPO.load(SAVED / "model.zip")
    envs = sbg_agents.make_vec_env("jump", 2, observation="entities", levels=[0])
    envs.seed(0)
    assert model.predict(envs.reset(), deterministic=True)[0].tolist() == EXPECTED["model"]


def test_a_minari_dataset_recovers_an_env_that_replays_it(monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(SAVED / "minari"))
    dataset = pytest.importorskip("minari").load_dataset("sbg/jump-greedy-v0")
    env, episode = dataset.recover_environment(), dataset[0]
    env.reset(seed=int(next(iter(dataset.storage.get_episode_metadata([0])))["seed"]))
    assert [env.step(action)[1] for action in episode.actions] == pytest.approx(episode.rewards)
