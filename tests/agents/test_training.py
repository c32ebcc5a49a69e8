import json
import shutil
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from playing import FEW, any_legal, assert_same
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO, SAC
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv
from tables import DATA, man, scenario, wall

import sbg_agents
from sbg_agents._learning import checkpoints, policy_training, training
from sbg_agents._learning.learners import new_policy
from sbg_agents._learning.settings import Network
from sbg_agents._learning.tensors import read_tensors
from sbg_env import evaluate

RUN_1 = DATA / "formats" / "run-1"
QUICK = "num_envs: 16\nn_steps: 8\nbatch_size: 64\n"
DRILL = scenario(wall(7.5, 1), good=[man("a", 4, 10)], spares=False, turns=3)
DRILL["goal"] = {"kind": "hold", "markers": [[13, 10]], "radius": 0.5}
DUEL = scenario(
    good=[man("a", 8, 10)], evil=[man("e", 16, 10)], spares=False, turns=2, goal=DRILL["goal"]
)


@pytest.fixture
def train(sbg, monkeypatch):
    monkeypatch.setattr(training, "EVALUATION_GAMES", 200)
    Path("drill.json").write_text(json.dumps(DRILL))
    Path("duel.json").write_text(json.dumps(DUEL))

    def run(*arguments, learner="scoring"):
        Path("quick.yaml").write_text(QUICK + f"network: {{learner: {learner}}}\n")
        return sbg("train", *arguments, "--algo", "quick.yaml", "--json")

    return run


def weights(folder):
    return read_tensors(Path(folder) / "agent.safetensors")[0]


def test_training_on_a_users_table_learns_and_leaves_a_whole_run(train, sbg):
    data = train("drill.json", "--steps", 6000).data
    assert evaluate("random", DRILL, games=200).score < 0.2
    assert data["score"] > 0.8
    run = Path(data["run"])
    assert {"run.json", "agent.json", "agent.safetensors", "learning-curve.png"} <= {
        p.name for p in run.iterdir()
    }
    assert any((run / "tensorboard").iterdir())
    assert json.loads((run / "run.json").read_text())["versions"]["torch"] == torch.__version__
    result, sample = (json.loads((p / "result.json").read_text()) for p in (run, RUN_1))
    assert {k: type(v) for k, v in result.items()} == {k: type(v) for k, v in sample.items()}
    assert sbg("eval", run, "drill.json", "--games", 200, "--json").data["score"] == data["score"]


@pytest.mark.parametrize("learner", ["scoring", "mlp", "continuous", "blind-steps", "blind-mask"])
def test_one_seed_gives_one_agent(train, learner):
    first, again, other = (
        weights(train("duel.json", "--steps", 256, "--seed", seed, learner=learner).data["run"])
        for seed in (0, 0, 1)
    )
    assert all(torch.equal(first[name], again[name]) for name in first)
    assert not all(torch.equal(first[name], other[name]) for name in first)


@pytest.mark.parametrize("learner", ["blind-steps", "blind-mask"])
def test_a_blind_policy_takes_no_notice_of_the_table(learner):
    policy = new_policy(Network(learner=learner, sizes=[16, 16]))
    env = sbg_agents.make_vec_env("skirmish", 2, observation="entities", levels=FEW)
    tables = policy.obs_to_tensor(env.reset())[0]
    swapped = {name: table if name == "mask" else table.flip(0) for name, table in tables.items()}
    scores = policy.mlp_extractor.forward_actor
    assert not torch.equal(tables["models"], swapped["models"])
    assert torch.equal(scores(tables), scores(swapped | {"game": tables["game"]}))
    later = tables | {"game": tables["game"] + 1}
    assert torch.equal(scores(tables), scores(later)) == (learner == "blind-mask")


def test_a_run_is_never_overwritten_unasked(train):
    train("drill.json", "--steps", 128, "--out", "run")
    before = Path("run/agent.safetensors").read_bytes()
    ran = train("drill.json", "--steps", 128, "--out", "run", "--seed", 1)
    assert (ran.status, "already in use" in ran.err) == (2, True)
    ran = train("drill.json", "--out", "run", "--seed", 1, "--resume")
    assert (ran.status, "another --seed" in ran.err) == (2, True)
    assert Path("run/agent.safetensors").read_bytes() == before


@pytest.mark.parametrize(
    ("cause", "damage"), [("missing", Path.unlink), ("damaged", lambda path: path.write_text("x"))]
)
def test_a_run_without_its_checkpoint_is_not_resumed_and_loses_nothing(train, cause, damage):
    train("drill.json", "--steps", 128, "--out", "run")
    damage(Path("run/checkpoint.safetensors"))
    before = {path: path.read_bytes() for path in Path("run").glob("*.*")}
    said = train("--resume", "--out", "run", "--steps", 256)
    assert said.status == 2
    assert f"checkpoint.safetensors is {cause}" in said.err
    assert "Put back a copy of it, or train a new run" in said.err
    assert {path: path.read_bytes() for path in Path("run").glob("*.*")} == before


def test_a_network_that_diverges_never_replaces_the_agent(train, monkeypatch):
    train("drill.json", "--steps", 128, "--out", "run")
    before = weights("run")
    monkeypatch.setattr(
        MaskablePPO, "train", lambda self: self.policy.value_net.bias.data.fill_(np.nan)
    )
    assert "diverged" in train("--resume", "--out", "run", "--steps", 512).err
    assert all(torch.equal(before[name], weight) for name, weight in weights("run").items())


def test_a_file_that_was_read_is_no_longer_mapped(tmp_path):
    """Windows would refuse to replace it."""
    file = Path(shutil.copy(RUN_1 / "checkpoint.safetensors", tmp_path))
    tensors, _ = read_tensors(file)
    assert tensors
    assert str(file) not in Path("/proc/self/maps").read_text()


def test_an_interrupted_run_goes_on_with_its_optimiser_steps_and_pool(train, monkeypatch):
    monkeypatch.setattr(checkpoints, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(policy_training, "ROLLOUTS_PER_MEMBER", 2)
    save = checkpoints.Checkpoint.save

    def save_and_stop(checkpoint, steps):
        save(checkpoint, steps)
        if steps == 512:
            monkeypatch.setattr(checkpoints.Checkpoint, "save", save)
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoints.Checkpoint, "save", save_and_stop)
    ran = train("duel.json", "--steps", 768, "--opponent", "self", "--out", "run")
    assert (ran.status, "--resume --out run" in ran.err) == (130, True)
    stopped = read_tensors(Path("run/checkpoint.safetensors"))[0]

    assert train("--resume", "--out", "run").status == 0
    finished, notes = read_tensors(Path("run/checkpoint.safetensors"))
    assert notes["steps"] == 768
    assert finished["optimiser0/step"] == stopped["optimiser0/step"] * 768 / 512
    assert torch.equal(finished["pool1/value_net.weight"], stopped["pool1/value_net.weight"])


def test_ctrl_c_saves_at_once_and_leaves_no_outdated_score(train, monkeypatch):
    train("drill.json", "--steps", 128, "--out", "run")

    def stop(callback):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(policy_training._TrainingCallback, "_on_rollout_end", stop)
        assert train("--resume", "--out", "run", "--steps", 512).status == 130
    assert not Path("run/result.json").exists()
    assert "from step 256" in train("--resume", "--out", "run").err


def test_resumed_seeds_are_brought_to_one_length(train):
    train("drill.json", "--steps", 128, "--seeds", 2, "--out", "two")
    train("--resume", "--out", "two/seed-1", "--steps", 256)
    train("--resume", "--out", "two")
    assert read_tensors(Path("two/seed-0/checkpoint.safetensors"))[1]["steps"] == 256


def test_a_run_and_an_agent_of_format_1_still_open(sbg, monkeypatch):
    monkeypatch.setattr(training, "EVALUATION_GAMES", 20)
    shutil.copytree(RUN_1, "run")
    assert evaluate(sbg_agents.load("run"), DRILL, games=200).score > 0.8
    steps = json.loads(Path("run/run.json").read_text())["settings"]["steps"]
    assert (
        sbg("train", "--resume", "--out", "run", "--steps", steps + 128, "--json").data["score"]
        > 0.7
    )


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[-5] ^= 1
    path.write_bytes(content)


def edit(**changes):
    return lambda path: path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize(
    ("file", "damage", "cause"),
    [
        ("agent.safetensors", flip_a_byte, "checksum"),
        ("agent.safetensors", lambda path: path.write_bytes(path.read_bytes()[:100]), "damaged"),
        ("agent.safetensors", Path.unlink, "missing"),
        ("agent.json", lambda path: path.write_text("{"), "not valid JSON"),
        ("agent.json", edit(format=2), "format 1, not 2"),
        ("agent.json", edit(spaces="other"), "other observations"),
        ("agent.json", edit(network={"learner": "scoring", "sizes": [5, 5]}), "does not match"),
        ("agent.json", edit(network={"learner": "os.system", "sizes": [5, 5]}), "network.learner"),
    ],
)
def test_a_damaged_agent_gets_a_clear_error(tmp_path, file, damage, cause):
    shutil.copytree(RUN_1, tmp_path / "run")
    damage(tmp_path / "run" / file)
    with pytest.raises(ValueError, match=rf"run.agent\..*{cause}"):
        sbg_agents.load(tmp_path / "run")


@pytest.mark.parametrize(
    ("algorithm", "actions", "keywords"),
    [
        (MaskablePPO, "discrete", {"n_steps": 128}),
        (PPO, "continuous", {"n_steps": 128}),
        (SAC, "continuous", {"buffer_size": 500, "batch_size": 16, "learning_starts": 110}),
    ],
)
def test_stock_learners_train_with_no_wrapper(algorithm, actions, keywords):
    env = gym.make("sbg/Skirmish-v0", actions=actions, illegal="raise", levels=FEW)
    model = algorithm("MlpPolicy", env, seed=0, **keywords)
    before = torch.nn.utils.parameters_to_vector(model.policy.parameters()).clone()
    model.learn(128)
    after = torch.nn.utils.parameters_to_vector(model.policy.parameters())
    assert after.isfinite().all()
    assert not torch.equal(before, after)


def test_the_policy_works_in_a_users_own_script(tmp_path):
    env = sbg_agents.make_vec_env("jump", 8, observation="entities", levels=FEW)
    model = MaskablePPO(sbg_agents.ActionScoringPolicy, env, n_steps=32, seed=0).learn(256)
    assert len(model.ep_info_buffer) > 0
    model.save(tmp_path / "model")
    seen = env.reset()
    chosen = [
        m.predict(seen, deterministic=True)[0]
        for m in (model, MaskablePPO.load(tmp_path / "model"))
    ]
    assert_same(*chosen)
    assert env.action_masks()[np.arange(8), chosen[0]].all()
    with pytest.raises(ValueError, match='observation="entities"'):
        MaskablePPO(sbg_agents.ActionScoringPolicy, sbg_agents.make_vec_env("jump", 1))


@pytest.mark.parametrize("start", [None, "fork", "spawn"])
def test_the_vec_env_equals_sb3s_own(start):
    def build():
        return gym.make("sbg_env:sbg/Jump-v0", observation="entities", levels=range(3))

    theirs = SubprocVecEnv([build] * 2, start) if start else DummyVecEnv([build] * 2)
    ours, rng, ended = (
        sbg_agents.make_vec_env("jump", 2, observation="entities", levels=FEW),
        np.random.default_rng(0),
        0,
    )
    try:
        assert ours.seed(5) == theirs.seed(5)
        assert_same(ours.reset(), dict(theirs.reset()))
        for _ in range(40):
            assert_same(ours.env_method("action_masks"), theirs.env_method("action_masks"))
            actions = any_legal(ours.action_masks(), rng)
            (seen, rewards, dones, infos), expected = ours.step(actions), theirs.step(actions)
            assert_same((seen, dones), (dict(expected[0]), expected[2]))
            np.testing.assert_allclose(rewards, expected[1], atol=1e-6)
            for index in np.flatnonzero(dones):
                ended += 1
                for key in ("terminal_observation", "result", "level"):
                    assert_same(infos[index][key], expected[3][index][key])
    finally:
        theirs.close()
    assert ended > 2
