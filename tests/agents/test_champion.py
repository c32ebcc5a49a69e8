"""The value network as a player: `champion`, and `champion-N`."""

import hashlib
import json
import math
import pickle
import shutil
import subprocess
import sys
from collections import defaultdict
from itertools import pairwise

import numpy as np
import pytest
from playing import TASKS_V1, any_legal, make_vec, orders_of_a_phase
from tables import man, position, wall

import sbg_agents
from sbg_agents._players.loading import shipped
from sbg_env import Game, States, evaluate, load_scenario, scripted
from sbg_env._common.tensors import read_arrays, write_arrays
from sbg_env._runtime.match import play_game

CHAMPION = sbg_agents.load("champion")
MARKER = {"kind": "hold", "markers": [[10, 10]], "radius": 1.5}


def test_it_beats_the_tactician():
    assert evaluate("champion", "skirmish-v1", "tactician", 300, range(75)).interval[0] > 0.55


@pytest.mark.parametrize("task", [*TASKS_V1, "river_crossing", "relief_column"])
def test_it_does_far_better_than_random_play_on_every_task(task):
    games = 2 if task == "domination-v1" else 16
    scores = [evaluate(a, task, "random", games, range(8)).score for a in (CHAMPION, "random")]
    assert scores[0] >= scores[1] + 0.25


def test_a_game_is_the_same_in_the_loop_or_order_by_order():
    for row in evaluate(CHAMPION, "patrol-v1", games=4, levels=range(2)).games:
        agents = [CHAMPION, scripted("pathfinder")][:: 1 if row.side == "good" else -1]
        score = play_game(load_scenario("patrol-v1", row.level), *agents, row.seed).score
        assert (score.pop(row.side), *score.values()) == (row.points, row.opponent_points)


@pytest.mark.parametrize("version", [0, 1])
def test_as_an_opponent_it_plays_alike_on_any_threads_and_after_pickling(version):
    def rewards(threads, pickled):
        env = make_vec("skirmish", 8, version=version, opponent="Champion", num_threads=threads)
        info, rng, paid = env.reset(seed=0)[1], np.random.default_rng(0), []
        env = pickle.loads(pickle.dumps(env)) if pickled else env
        for _ in range(120):
            _, reward, *_, info = env.step(any_legal(info["action_mask"], rng))
            paid.append(reward)
        return np.array(paid)

    paid = rewards(1, pickled=False)
    assert np.array_equal(paid, rewards(2, pickled=True))
    assert paid.sum() < 0


def test_it_plays_out_states():
    games = [Game(load_scenario("skirmish-v1", level), seed=0) for level in range(4)]
    assert States.of(games).play_out("champion", "random").result.tolist() == [1] * 4


def test_it_needs_no_torch():
    code = "import sys, sbg_agents; sbg_agents.load('champion-9'); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_its_files_are_small():
    assert sum(file.stat().st_size for file in shipped()["champion"].iterdir()) < 2_000_000


@pytest.mark.parametrize("name", ["champion", "champion-200"])
def test_it_never_sees_the_real_dice(name):
    game = Game("ruins-v1", seed=0)
    plans = [orders_of_a_phase(game.copy(dice), sbg_agents.load(name)) for dice in (1, 2)]
    assert plans[0] == plans[1]


@pytest.mark.parametrize("name", ["champion", "champion-100"])
def test_it_moves_the_model_that_it_is_asked_to(name):
    game, rng, agent = Game("skirmish", seed=0), np.random.default_rng(0), sbg_agents.load(name)
    for model in reversed([model for model in game.models if model.side == game.to_move]):
        order = agent.act(game, rng, model.name)
        assert order.model == model.name
        game.play(order)


@pytest.mark.parametrize("name", ["champion", "champion-100"])
def test_it_takes_a_test_that_is_its_only_chance(name):
    game = position(wall(7.5, 1), good=[man("a", 5, 10)], spares=False, turns=1, goal=MARKER)
    orders = orders_of_a_phase(game, sbg_agents.load(name))
    assert "jump" in [order.verb for order in orders]
    assert game.winner == "good"


def test_its_search_finds_better_lines_than_the_greedy_ones():
    searching = evaluate(sbg_agents.load("champion-300"), "skirmish-v1", CHAMPION, 80, range(40))
    assert searching.score > 0.5


@pytest.mark.parametrize("task", ["skirmish-v1", "ruins-v1", "climb-v1", "clash-v1"])
def test_within_a_move_a_model_never_comes_back_to_where_it_has_stood(task):
    game, rng, stops = Game(task, seed=0), np.random.default_rng(0), defaultdict(list)
    while not game.over:
        order = CHAMPION.act(game, rng)
        if order.verb in ("move", "climb"):
            model = game.model(order.model)
            stops[game.turn, model.name].append((model.x, model.y, model.z))
        game.play(order, dice=[6])
    assert stops
    for path in stops.values():
        assert all(math.dist(a, b) > 0.2 for i, a in enumerate(path) for b in path[i + 2 :])


@pytest.mark.parametrize(("level", "seed"), [(5039, 39), (5048, 48), (5156, 156), (5180, 180)])
def test_it_does_not_leave_a_marker_by_a_ladder_only_to_climb_back(level, seed):
    game, heights = Game(load_scenario("skirmish-v1", level), seed), defaultdict(list)
    rng = np.random.default_rng(0)
    while not game.over:
        order, turn = CHAMPION.act(game, rng), game.turn
        before = game.model(order.model).z
        game.play(order, dice=[6])
        if game.turn == turn and (after := game.model(order.model).z) != before:
            heights[turn, order.model].append((before, after))
    assert heights
    for steps in heights.values():
        assert not any(down[0] > down[1] and up == down[::-1] for down, up in pairwise(steps))


@pytest.fixture
def copied(tmp_path):
    return shutil.copytree(shipped()["champion"], tmp_path / "mine")


def test_a_folder_serves_as_an_opponent(copied):
    results = [
        evaluate("greedy", "skirmish-v1", o, 4, range(2)) for o in (copied, str(copied), CHAMPION)
    ]
    assert results[0] == results[1] == results[2]


def _flip_a_bit(folder):
    content = bytearray((folder / "agent.safetensors").read_bytes())
    content[-5] ^= 1
    (folder / "agent.safetensors").write_bytes(content)


def _change(**layers):
    def change(folder):
        file = folder / "agent.safetensors"
        write_arrays(file, read_arrays(file)[0] | layers)

    return change


def _describe(**keys):
    def describe(folder):
        file = folder / "agent.json"
        file.write_text(json.dumps(json.loads(file.read_text()) | keys))

    return describe


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (_flip_a_bit, "agent.safetensors is damaged: its contents do not match its checksum"),
        (lambda folder: (folder / "agent.safetensors").write_text("x"), "is damaged"),
        (lambda folder: (folder / "agent.safetensors").unlink(), "agent.safetensors is missing"),
        (_change(heads=np.zeros((2, 3), np.float32)), "does not match the network .* at heads"),
        (_change(heads=CHAMPION.layers["heads"] * np.nan), "not finite, at heads"),
        (_describe(features=2), "agent.json: this release has features of version 1, not 2"),
        (_describe(format=2), "agent.json: this release reads agents of format 1, not 2"),
    ],
)
def test_damaged_or_mismatched_weights_are_refused(copied, spoil, cause):
    spoil(copied)
    with pytest.raises(ValueError, match=cause):
        sbg_agents.load(copied)
    with pytest.raises(ValueError, match=cause):
        make_vec(opponent=str(copied))


def test_an_unknown_users_folder_is_an_unknown_opponent():
    with pytest.raises(ValueError, match="unknown compiled agent"):
        evaluate("~nobody-at-all/run")


def test_it_steps_aside_for_a_charge_that_no_straight_leg_makes():
    post = {"kind": "impassable", "circle": [7, 10, 0.7], "height": 0.3}
    goal = {"kind": "escape", "exits": {"evil": "east"}}
    good, evil = [man("a", 5, 10, "hero")], [man("e", 9.5, 10, "horseman")]
    game = position(post, good=good, evil=evil, spares=False, turns=1, goal=goal, board=[19, 24])
    assert [order.verb for order in orders_of_a_phase(game, CHAMPION)][-2:] == ["move", "charge"]


@pytest.mark.parametrize("name", ["champion-30", "planner-30"])
def test_a_search_plays_whole_games_under_both_editions(name):
    for task in ("clash-v1", "assault-v1"):
        assert evaluate(sbg_agents.load(name), task, "random", 4, range(2)).score >= 0.75


def test_the_champion_never_changes():
    """A stronger one gets a new name."""
    weights = (shipped()["champion"] / "agent.safetensors").read_bytes()
    assert hashlib.sha256(weights).hexdigest()[:16] == "71c7efbd4286cae5"
    game, rng = Game(load_scenario("skirmish-v1", 0), seed=0), np.random.default_rng(0)
    deeds = []
    while game.turn < 3:
        game.play(order := CHAMPION.act(game, rng))
        deeds.append((order.model, order.verb, [round(value, 2) for value in order.point or ()]))
    assert hashlib.sha256(json.dumps(deeds).encode()).hexdigest()[:16] == "1046260a6eeb9dbe"
