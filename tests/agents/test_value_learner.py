"""`sbg train --algo value`, and the network that it trains."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import torch
from tables import DATA, man, scenario, wall

from sbg_agents._learning import checkpoints, training
from sbg_agents._learning.tensors import as_tensors, read_tensors
from sbg_agents._learning.value import training as value_training
from sbg_agents._learning.value.network import ValueModule
from sbg_agents._players.loading import shipped
from sbg_env import Game, evaluate, load_scenario
from sbg_env._opponents.value.appraisal import Appraisal, appraise, reappraise
from sbg_env._opponents.value.samples import sample_shapes, write_sample
from sbg_env._runtime.agents import champion, scripted
from sbg_env._scenario.scenario import open_task
from sbg_env.toolkit.kernels import arrays_of, entry, navigator_of, table_of

GOAL = {"kind": "hold", "markers": [[13, 10]], "radius": 1}
DRILL = scenario(wall(7.5, 1), good=[man("a", 4, 10)], spares=False, turns=3, goal=GOAL)
DUEL = scenario(good=[man("a", 5, 10)], evil=[man("e", 21, 10)], spares=False, turns=2, goal=GOAL)
QUICK = "network: {learner: value}\nwatching: 300\nround_steps: 100\nmemory: 4000\nbatch_size: 32\n"


@entry
def valued(arrays, weights, views, side, afresh, sample):
    table, nav = table_of(arrays[0]), navigator_of(arrays[1])
    if afresh:
        value = appraise(table, nav, weights[0], views[0], side)
    else:
        value = reappraise(table, nav, weights[0], views[0])
    write_sample(views[0], 30, 6, sample)
    return value


@pytest.mark.parametrize(
    "task", ["ruins-v1", "escape-v1", "reconnoitre-v1", "climb-v1", "clash-v1", "assault-v1"]
)
def test_the_compiled_network_agrees_with_torchs_and_with_itself_afresh(task):
    module, weights = ValueModule(torch.Generator()), champion().weights
    module.load_state_dict(as_tensors(champion().layers))
    game, rng, kept, phase = (
        Game(task, seed=0),
        np.random.default_rng(0),
        Appraisal.aligned(1),
        None,
    )
    sample = np.zeros(sum(np.prod(shape) for shape in sample_shapes(30, 6)), np.float32)
    while not game.over:
        arrays, side = arrays_of(game, 1), int(game.to_move == "evil")
        is_new, phase = phase != (now := (game.turn, side, game._state["phase"][0])), now
        by_changes = valued(arrays, weights, kept, side, is_new, sample)
        afresh = valued(arrays, weights, Appraisal.aligned(1), side, True, sample)
        logit, lead = module(torch.from_numpy(sample)[None], 30, 6)
        assert by_changes == pytest.approx(afresh, abs=1e-3)
        assert (logit.sigmoid().item(), lead.item()) == pytest.approx(afresh, abs=1e-3)
        game.play(scripted("tactician").act(game, rng))


@pytest.mark.parametrize("task", ["skirmish-v1", "patrol-v1", "course-v1", "domination-v1"])
def test_a_sample_has_room_for_every_levels_markers(task):
    counts = [len(load_scenario(task, level).markers) for level in range(12)]
    assert max(counts) == open_task(task).most_markers


@pytest.fixture
def train(sbg, monkeypatch):
    monkeypatch.setattr(training, "EVALUATION_GAMES", 100)
    Path("drill.json").write_text(json.dumps(DRILL))
    Path("duel.json").write_text(json.dumps(DUEL))
    Path("quick.yaml").write_text(QUICK)

    def run(*arguments):
        algo = [] if "--resume" in arguments else ["--algo", "quick.yaml", "--env-version", 1]
        return sbg("train", *arguments, *algo)

    return run


def weights(folder):
    return Path(folder, "agent.safetensors").read_bytes()


def test_it_learns_a_mix_and_leaves_all_that_a_run_has(train):
    ran = train("drill.json", "duel.json", "--steps", 12_000, "--out", "run", "--json")
    assert "Training on drill.json, duel.json" in ran.err
    assert evaluate("run", DRILL, games=100, version=1).score > 0.7
    assert evaluate("run", DUEL, "random", games=100, version=1).score > 0.8
    assert json.loads(Path("run/result.json").read_text())["curve"]
    assert Path("run/learning-curve.png").exists()
    assert list(Path("run/tensorboard").iterdir())
    assert "pool0/heads" in read_tensors(Path("run/checkpoint.safetensors"))[0]


def test_one_seed_gives_one_result_on_any_number_of_threads(train, monkeypatch):
    train("duel.json", "--steps", 1000, "--seeds", 2, "--out", "two")
    monkeypatch.setattr(value_training, "MOST_THREADS", 1)
    train("duel.json", "--steps", 1000, "--out", "one")
    assert weights("one") == weights("two/seed-0") != weights("two/seed-1")


def test_ctrl_c_saves_and_the_run_goes_on_from_there(train, monkeypatch):
    play_round = value_training._Learner.play_round

    def stop_halfway(learner, threads):
        if learner.steps > 500:
            raise KeyboardInterrupt
        return play_round(learner, threads)

    with monkeypatch.context() as patch:
        patch.setattr(value_training._Learner, "play_round", stop_halfway)
        assert train("duel.json", "drill.json", "--steps", 1500, "--out", "run").status == 130
    stopped, done = weights("run"), checkpoints.steps_done(Path("run"))
    assert "with another task" in train("duel.json", "--resume", "--out", "run").err
    assert f"from step {done}" in train("--resume", "--out", "run").err
    assert checkpoints.steps_done(Path("run")) >= 1500
    assert weights("run") != stopped


def test_a_game_with_no_order_to_give_still_ends_the_run(train):
    late = {"name": "a", "arrives": {"turn": 2, "edge": "south", "roll": 6}}
    Path("late.json").write_text(json.dumps(scenario(good=[late], spares=False, turns=2)))
    assert train("late.json", "--steps", 50, "--out", "run").status == 0


def test_it_can_start_from_the_champion_and_play_against_it(train):
    Path("quick.yaml").write_text(QUICK + "start_from: champion\nlearning_rate: 0\n")
    assert train("duel.json", "--steps", 600, "--opponent", "champion", "--out", "run").status == 0
    assert weights("run") == weights(shipped()["champion"])


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        (QUICK, ["--opponent", "planner"], "plays against a script, champion, another of its runs"),
        (QUICK + "start_from: ppo-jump-v1", [], "neither champion nor a run of the value learner"),
        (QUICK + "n_epochs: 2", [], "quick.yaml, line 6"),
        ("n_epochs: 2", ["drill.json"], "trains on one task; --algo value takes a mix"),
    ],
)
def test_what_it_cannot_do_is_refused_before_there_is_a_folder(train, settings, arguments, cause):
    Path("quick.yaml").write_text(settings)
    assert cause in " ".join(train("duel.json", *arguments, "--out", "run").err.split())
    assert not Path("run").exists()


def test_a_saved_run_opens_plays_and_resumes(train):
    shutil.copytree(DATA / "formats" / "run-1-value", "run")
    assert evaluate("run", DRILL, games=100, version=1).score > 0.7
    assert train("--resume", "--out", "run", "--steps", 13_000).status == 0
    assert checkpoints.steps_done(Path("run")) >= 13_000
