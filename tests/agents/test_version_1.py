"""The commands and the learners, on `-v1`."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from playing import FEW, assert_same
from sb3_contrib import MaskablePPO
from stable_baselines3 import DQN, PPO, SAC
from tables import DATA, man, scenario, wall

import sbg_agents
from sbg_agents._learning import training
from sbg_agents._learning.learners import new_policy
from sbg_agents._learning.settings import Network, built_in
from sbg_agents._learning.tensors import read_tensors
from sbg_agents._players.loading import shipped
from sbg_env import evaluate

QUICK = "num_envs: 16\nn_steps: 8\nbatch_size: 64\n"
GOAL = {"kind": "hold", "markers": [[13, 10]], "radius": 0.5}
DRILL = scenario(wall(7.5, 1), good=[man("a", 4, 10)], spares=False, turns=3, goal=GOAL)
DUEL = scenario(good=[man("a", 8, 10)], evil=[man("e", 16, 10)], spares=False, turns=2, goal=GOAL)


@pytest.fixture
def train(sbg, monkeypatch):
    monkeypatch.setattr(training, "EVALUATION_GAMES", 100)
    Path("drill.json").write_text(json.dumps(DRILL))
    Path("duel.json").write_text(json.dumps(DUEL))

    def run(*arguments, learner="scoring"):
        Path("quick.yaml").write_text(QUICK + f"network: {{learner: {learner}}}\n")
        return sbg("train", *arguments, "--env-version", 1, "--algo", "quick.yaml", "--json")

    return run


def weights(run):
    return read_tensors(Path(run) / "agent.safetensors")[0]


@pytest.mark.parametrize("learner", ["scoring", "ppo"])
def test_a_learner_learns_a_users_table_and_its_agent_knows_its_version(train, sbg, learner):
    data = train("drill.json", "--steps", 6000, learner=learner).data
    assert data["score"] > 0.8
    assert (
        sbg("eval", data["run"], "drill.json", "--games", 100, "--json").data["score"]
        == data["score"]
    )


@pytest.mark.parametrize("learner", sorted(built_in(1).keys() - {"transfer"}))
def test_one_seed_gives_one_agent_and_a_run_can_be_made_longer(train, sbg, learner):
    first, again, other = (
        train("duel.json", "--steps", 256, "--seed", seed, learner=learner).data["run"]
        for seed in (0, 0, 1)
    )
    assert_same(weights(first), weights(again))
    assert sbg("train", "--resume", "--out", again, "--steps", 512).status == 0
    for changed in (other, again):
        assert any(not torch.equal(w, weights(changed)[name]) for name, w in weights(first).items())


def test_transfer_starts_from_the_shipped_agent(train, sbg):
    run = sbg(
        "train", "duel.json", "--env-version", 1, "--algo", "transfer", "--steps", 1, "--json"
    )
    for name, first in weights(shipped()["ppo-skirmish-v1"]).items():
        assert (weights(run.data["run"])[name] - first).abs().max() < 0.1


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ppo-skirmish-v2", "unknown shipped agent"), ("ppo-skirmish", "another network")],
)
def test_a_wrong_agent_to_start_from_is_refused_and_leaves_no_folder(sbg, name, cause):
    Path("mine.yaml").write_text(f"start_from: {name}")
    said = sbg("train", "jump-v1", "--algo", "mine.yaml")
    assert (said.status, cause in said.err, Path("runs").exists()) == (2, True, False)


def test_self_play_runs(train):
    assert train("duel.json", "--steps", 256, "--opponent", "self").status == 0


def test_a_run_of_version_1_still_opens(sbg, monkeypatch):
    monkeypatch.setattr(training, "EVALUATION_GAMES", 20)
    shutil.copytree(DATA / "formats" / "run-1-env-1", "run")
    assert evaluate(sbg_agents.load("run"), DRILL, games=200).score > 0.8
    steps = json.loads(Path("run/run.json").read_text())["settings"]["steps"]
    assert sbg("train", "--resume", "--out", "run", "--steps", steps + 128).status == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("train", "jump", "--algo", "dqn"), "dqn is for -v1 envs"),
        (("train", "jump-v1", "--algo", "blind-mask"), "blind-mask is for -v0 envs"),
        (("train", "jump-v1", "--env-version", 0), "a task of version 1"),
        (("eval", "greedy", "jump", "--levels", "hard"), "jump has no hard levels"),
    ],
)
def test_a_mismatch_of_versions_names_its_cause(sbg, arguments, cause):
    said = sbg(*arguments)
    assert (said.status, cause in said.err, Path("runs").exists()) == (2, True, False)


def test_the_blind_policy_sees_only_the_clock():
    actor = new_policy(
        Network(learner="blind", sizes=[16, 16], version=1)
    ).mlp_extractor.forward_actor
    seen = torch.as_tensor(sbg_agents.make_vec_env("skirmish-v1", 2, levels=FEW).reset())
    assert not torch.equal(seen[0], seen[1])
    assert torch.equal(actor(seen)[0], actor(seen)[1])
    assert not torch.equal(actor(seen), actor(seen + 1))


@pytest.mark.parametrize(
    ("algorithm", "policy", "keywords"),
    [
        (PPO, "CnnPolicy", {"observation": "planes"}),
        (PPO, "MultiInputPolicy", {"observation": "entities"}),
        (MaskablePPO, sbg_agents.ActionScoringPolicy, {"observation": "previews"}),
        (SAC, "MlpPolicy", {"actions": "continuous"}),
        (DQN, "MlpPolicy", {}),
    ],
)
def test_stock_learners_train_on_a_mixed_batch(algorithm, policy, keywords):
    env = sbg_agents.make_vec_env(["jump-v1", "patrol-v1"], 4, levels=FEW, **keywords)
    sizes = {"buffer_size": 500} if algorithm in (SAC, DQN) else {"n_steps": 32, "n_epochs": 1}
    model = algorithm(policy, env, seed=0, **sizes)
    before = torch.nn.utils.parameters_to_vector(model.policy.parameters()).clone()
    after = torch.nn.utils.parameters_to_vector(model.learn(128).policy.parameters())
    assert after.isfinite().all()
    assert not torch.equal(before, after)


def test_eval_league_play_and_speed_take_the_new_tasks(sbg):
    few = "--games", 4, "--json"
    assert sbg("eval", "tactician", "course", "--levels", "hard", *few).data["score"] > 0.5
    table = sbg("league", "patrol", "jump-v1", "--agents", "random", "tactician", *few).data[
        "table"
    ]
    assert {row["task"] for row in table} == {"patrol", "jump-v1"}
    assert sbg("play", "patrol", "--good", "ppo-patrol-v1", "--out", "game.html").status == 0
    assert "<svg" in Path("game.html").read_text()
    flags = "--observation", "planes", "--envs", 4, "--seconds", 0.1, "--env-version", 1
    assert sbg("speed", "chasm", *flags).status == 0


@pytest.mark.parametrize("observation", ["flat", "planes"])
def test_a_dataset_recovers_an_env_that_replays_it(sbg, monkeypatch, tmp_path, observation):
    minari = pytest.importorskip("minari")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "store"))
    flags = "--observation", observation, "--levels", "0-2", "--games", 1, "--json"
    dataset = minari.load_dataset(sbg("dataset", "tactician", "skirmish-v1", *flags).data["id"])
    env, episode = dataset.recover_environment(), dataset[0]
    assert env.spec.id == "sbg/Skirmish-v1"
    env.reset(seed=int(next(iter(dataset.storage.get_episode_metadata([0])))["seed"]))
    steps = [env.step(action) for action in episode.actions]
    np.testing.assert_array_equal([step[0] for step in steps], episode.observations[1:])
    assert [step[1] for step in steps] == pytest.approx(episode.rewards)
