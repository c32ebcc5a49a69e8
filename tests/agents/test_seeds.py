import json
from pathlib import Path

import pytest
from tables import DATA, man, scenario

from sbg_agents._common.statistics import over_seeds
from sbg_agents._learning import training

GOAL = {"kind": "hold", "markers": [[13, 10]], "radius": 2}
DUEL = scenario(good=[man("a", 8, 10)], evil=[man("e", 16, 10)], spares=False, turns=2, goal=GOAL)


@pytest.fixture
def train(sbg, monkeypatch):
    monkeypatch.setattr(training, "EVALUATION_GAMES", 40)
    monkeypatch.setattr(training, "draw_curve", lambda *_: None)
    Path("duel.json").write_text(json.dumps(DUEL))
    Path("quick.yaml").write_text("num_envs: 16\nn_steps: 8\nbatch_size: 64\n")
    options = "--algo", "quick.yaml", "--opponent", "random", "--steps", 128, "--json"
    return lambda *arguments: sbg("train", "duel.json", *options, *arguments)


def weights(folder):
    return Path(folder, "agent.safetensors").read_bytes()


def test_each_seed_is_the_run_that_it_would_be_alone(train, sbg):
    data = train("--seeds", 3, "--seed", 4, "--out", "three").data
    assert data["runs"] == ["three/seed-4", "three/seed-5", "three/seed-6"]
    alone = train("--seed", 5).data
    assert weights(alone["run"]) == weights("three/seed-5") != weights("three/seed-4")
    assert data["scores"][1] == alone["score"]
    assert (data["score"], tuple(data["interval"])) == over_seeds(data["scores"])[:2]

    sample = json.loads((DATA / "formats" / "seeds-1.json").read_text())
    written = json.loads(Path("three/seeds.json").read_text())
    assert written == {key: data.get(key) for key in sample} | {"format": 1}

    league = sbg("league", "duel.json", "--agents", "three", "random", "--games", 40, "--json")
    row = next(row for row in league.data["table"] if row["agent"] == "three")
    assert (row["scores"], row["seeds"]["iqm"]) == (data["scores"], data["iqm"])
    assert "such as three/seed-4" in sbg("eval", "three", "duel.json").err


def test_stopped_seeds_go_on_and_more_may_join_them(train, sbg, monkeypatch):
    train_one = training.train

    def stop_at_the_second(run, *rest):
        if run.seed == 1:
            monkeypatch.setattr(training, "train", train_one)
            raise KeyboardInterrupt
        return train_one(run, *rest)

    monkeypatch.setattr(training, "train", stop_at_the_second)
    ran = train("--seeds", 2)
    assert (ran.status, "--resume --out runs/duel-1\n" in ran.err) == (130, True)
    finished = weights("runs/duel-1/seed-0")
    assert sbg("train", "--resume", "--json").data["seeds"] == [0, 1]
    assert train("--resume", "--seeds", "0,10").data["seeds"] == [0, 1, 10]
    assert weights("runs/duel-1/seed-0") == finished != weights("runs/duel-1/seed-10")


def test_one_run_and_a_folder_of_seeds_are_not_mixed(train):
    train("--out", "one")
    assert "already in use" in train("--out", "one", "--seeds", 2).err
    assert "holds one run" in train("--out", "one", "--seeds", 2, "--resume").err
    assert not Path("one/seed-0").exists()


@pytest.mark.parametrize("options", ["0", "-1", "two", "1,", "1001", "1,2 --seed 1"])
def test_bad_seeds_leave_nothing_behind(train, options):
    ran = train("--seeds", *options.split())
    assert (ran.status, "--seeds" in ran.err, Path("runs").exists()) == (2, True, False)
