"""`sbg dataset`, and what Minari makes of it."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from playing import assert_same
from tables import man, scenario

minari = pytest.importorskip("minari")

AGENTS = """
class Roamer:
    def act(self, game, rng, model=None):
        return f"{model} move 5.1 23"

class Headstrong:
    def act(self, game, rng, model=None):
        return f"spare_{game.to_move} end"

class Quitter:
    def act(self, game, rng, model=None):
        if game.turn > 1:
            raise KeyboardInterrupt
        return "pass"
"""


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "store"))
    monkeypatch.setitem(sys.modules, "jax", None)  # The extra does not bring it.
    (tmp_path / "recorded_agents.py").write_text(AGENTS)
    return tmp_path / "store"


def table(**keys):
    Path("my table.json").write_text(json.dumps(scenario(**keys)))
    return "my table.json"


def row(columns, step):
    if isinstance(columns, dict):
        return {name: row(column, step) for name, column in columns.items()}
    return columns[step].decode() if isinstance(columns[step], bytes) else columns[step]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("observation", ["flat", "entities"])
def test_the_recovered_env_replays_each_episode(sbg, observation):
    flags = "--opponent", "greedy", "--observation", observation, "--levels", "0-2", "--games", 4
    data = sbg("dataset", "tactician", *flags, "--json").data
    dataset = minari.load_dataset(data["id"])
    assert (len(dataset), dataset.total_steps) == (4, data["steps"])
    env, results = dataset.recover_environment(), []
    assert env.spec.id == "sbg/Skirmish-v0"
    for episode, about in zip(dataset, dataset.storage.get_episode_metadata(range(4)), strict=True):
        seen, info = env.reset(seed=about["seed"])
        for step, action in enumerate(episode.actions):
            assert_same((seen, info), (row(episode.observations, step), row(episode.infos, step)))
            assert episode.infos["action_mask"][step, action]
            seen, reward, terminated, _, info = env.step(action)
            assert (reward, terminated) == (episode.rewards[step], episode.terminations[step])
        assert_same(seen, row(episode.observations, -1))
        results.append(info["result"])
    assert data["score"] == dataset.storage.metadata["score"] == (np.mean(results) + 1) / 2


def test_it_stores_the_nearest_action_and_a_scenario_that_outlives_its_file(sbg):
    file = table(good=[man("a", 5, 5)], spares=False, turns=1)
    data = sbg("dataset", "recorded_agents:Roamer", file, "--games", 1, "--json").data
    Path(file).unlink()
    dataset = minari.load_dataset("sbg/my_table-recorded_agents_roamer-v0")
    env = dataset.recover_environment().unwrapped
    env.reset()
    env.step(dataset[0].actions[0])
    assert (env.game.model("a").x, env.game.model("a").y) == pytest.approx((5, 11))
    assert data["score"] == 0  # With one side, anything but success scores nothing.


def test_an_order_for_another_model_is_the_agents_fault(sbg):
    file = table(good=[man("a", 5, 5)], evil=[man("e", 15, 15)])
    ran = sbg("dataset", "recorded_agents:Headstrong", file)
    assert ran.status == 2
    assert "the agent Headstrong" in ran.err
    assert "asked for an order for" in ran.err


def test_a_dataset_is_never_overwritten(sbg):
    ids = [sbg("dataset", "greedy", "jump", "--games", n, "--json").data["id"] for n in (1, 2)]
    assert ids == list(minari.list_local_datasets()) == [f"sbg/jump-greedy-v{n}" for n in (0, 1)]
    ran = sbg("dataset", "greedy", "jump", "--id", ids[0])
    assert (ran.status, "already exists" in ran.err) == (2, True)
    assert len(minari.load_dataset(ids[0])) == 1


def test_a_recording_that_is_stopped_leaves_nothing(sbg, store):
    assert sbg("dataset", "recorded_agents:Quitter", "jump").status == 130
    assert list(store.iterdir()) == []


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--id", "mine", "like name-v0"),
        ("--id", "../mine-v0", "like name-v0"),
        ("--opponent", "gredy", "greedy"),
        ("--observation", "pixels", "entities"),
    ],
)
def test_bad_input_is_refused_with_its_cause(sbg, flag, value, cause):
    ran = sbg("dataset", "greedy", flag, value)
    assert (ran.status, cause in ran.err) == (2, True)


def test_a_recording_clears_away_the_draft_that_a_kill_left(sbg, store):
    (draft := store / ".sbg-killed").mkdir(parents=True)
    (draft / "lock").touch()
    assert sbg("dataset", "greedy", "jump", "--games", 1).status == 0
    assert not draft.exists()
