import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image
from tables import DATA

from sbg_agents._common.statistics import over_seeds
from sbg_agents._league import schedule
from sbg_env import evaluate, scripted

SMALL = "--levels", "0-2", "--json"
FICKLE = """
from sbg_env import scripted
tired = []
class Fickle:
    def __init__(self):
        self.orders = 0
    def act(self, game, rng, model=None):
        print("hm")
        self.orders += 1
        tired.append(True)
        return scripted("greedy").act(game, rng) if self.orders + len(tired) < 99 else "pass"
agent = Fickle()
"""


def games_in(folder):
    with (Path(folder) / "games.csv").open() as file:
        return list(csv.DictReader(file))


def test_each_pairing_scores_what_evaluate_gives_however_it_is_cut(sbg, monkeypatch):
    monkeypatch.setattr(schedule, "BATCHED_CHUNK", 8)
    data = sbg("league", "--games", 20, "--seed", 3, *SMALL).data
    assert list(data["ratings"])[2:] == ["greedy", "random"]
    assert len(data["table"]) == 12
    for row in data["table"]:
        result = evaluate(row["agent"], "skirmish", row["opponent"], 20, range(3), seed=3)
        assert (row["score"], *row["interval"]) == pytest.approx((result.score, *result.interval))
        assert (row["wins"] + row["draws"] / 2) / 20 == pytest.approx(row["score"])
    games = games_in(data["folder"])
    expected = evaluate("pathfinder", "skirmish", "tactician", 20, range(3), seed=3).games
    assert len(games) == 6 * 20
    assert [list(g.values())[5:] for g in games[-20:]] == [list(map(str, g)) for g in expected]


def test_in_drills_each_plays_alone_and_is_still_rated(sbg):
    data = sbg("league", "jump", "leap", "--agents", "random,greedy", "--games", 30, *SMALL).data
    assert [(row["task"], row["agent"], row["opponent"]) for row in data["table"]] == [
        (task, agent, None) for task in ("jump", "leap") for agent in ("greedy", "random")
    ]
    assert data["table"][0]["score"] == evaluate("greedy", "jump", games=30, levels=range(3)).score
    assert data["ratings"]["greedy"] > data["ratings"]["random"] + 200


@pytest.mark.parametrize(
    "words",
    [
        "jump --agents random greedy tactician",
        "jump --agents=random greedy, tactician",
        "--agents random,greedy,tactician jump",
        "--agents random greedy --agents tactician JUMP",
    ],
)
def test_agents_may_be_listed_with_spaces_or_commas(sbg, words):
    table = sbg("league", *words.split(), "--games", 1, *SMALL).data["table"]
    played = {(row["task"].lower(), row["agent"]) for row in table}
    assert played == {("jump", "random"), ("jump", "greedy"), ("jump", "tactician")}


def test_a_folder_of_seeds_is_one_entrant(sbg):
    for folder in ("a/seed-2", "a/seed-10", "a/seed-11", "b/seed-0", "b/seed-1"):
        shutil.copytree(DATA / "formats" / "run-1", folder)
    arguments = "league", "defended_wall", "--agents", "a", "b", "greedy", "--games", 2
    data = sbg(*arguments, "--json").data
    row = next(row for row in data["table"] if (row["agent"], row["opponent"]) == ("a", "b"))
    assert (row["games"], len(row["scores"])) == (6, 3)
    assert row["seeds"] == json.loads(json.dumps(over_seeds(row["scores"])._asdict()))
    met = [(game["agent_seed"], game["opponent_seed"]) for game in games_in(data["folder"])]
    assert met[:6:2] == [("2", "0"), ("10", "1"), ("11", "0")]
    assert "IQM" in sbg(*arguments).out


@pytest.mark.parametrize("name", ["my_class:Fickle", "my_object:agent"])
def test_an_agent_that_remembers_starts_each_chunk_afresh(sbg, name):
    Path(name.split(":")[0] + ".py").write_text(FICKLE)
    chunks = schedule.schedule(["jump"], [name], 30, [0], seed=0)
    forwards = [schedule.play(chunk) for chunk in chunks]
    assert forwards == [schedule.play(chunk) for chunk in reversed(chunks)][::-1]
    assert all(any(game.result == 1 for game in games) for games in forwards)


def test_an_agent_that_cannot_be_pickled_plays_too_and_its_prints_stay_out_of_the_json(sbg):
    Path("my_locked.py").write_text(FICKLE + "import threading\nagent.lock = threading.Lock()")
    ran = sbg("league", "jump", "--agents", "my_locked:agent", "--games", 2, *SMALL)
    assert ran.data["table"][0]["score"] > 0
    assert "hm" in ran.err


def test_results_of_format_1_are_still_written_alike(sbg):
    sample = DATA / "formats" / "league-1"
    stored = json.loads((sample / "league.json").read_text())
    sbg("league", *stored["tasks"], "--agents", *stored["agents"], "--games", 2, "--out", "new")
    written = json.loads(Path("new/league.json").read_text())
    assert written["format"] == 1
    assert written.keys() >= stored.keys()
    assert written["table"][0].keys() >= stored["table"][0].keys()
    assert games_in("new")[0].keys() >= games_in(sample)[0].keys()


def test_results_are_never_overwritten(sbg):
    arguments = "league", "jump", "--games", 1, "--json"
    assert [sbg(*arguments).data["folder"] for _ in "12"] == ["runs/league-1", "runs/league-2"]
    ran = sbg(*arguments, "--out", "runs/league-1")
    assert (ran.status, "already in use" in ran.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--agents greedy", "needs more --agents"),
        ("jump --agents ,", "needs more --agents"),
        ("--agents greedy greedy", "greedy is named twice"),
        ("--agents greedy tactican", "did you mean 'tactician'"),
        ("skirmsh", "did you mean 'skirmish'"),
        ("--levels all", "--levels"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing_behind(sbg, arguments, cause):
    ran = sbg("league", *arguments.split())
    assert (ran.status, ran.out, list(Path().iterdir())) == (2, "", [])
    assert cause in ran.err


def test_scripted_agents_and_the_picture_need_no_extra(tmp_path):
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['torch', 'matplotlib', 'scipy', 'ray']))\n"
        "from sbg_agents._cli import main; main()"
    )
    command = [sys.executable, "-c", script, "league", "--games", "2", "--out", "out"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert len(Image.open(tmp_path / "out" / "league.png").getcolors(10**6)) > 100


def test_without_ray_the_option_names_the_extra(sbg, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    ran = sbg("league", "--ray", "auto")
    assert (ran.status, list(Path().iterdir())) == (2, [])
    assert "needs the 'ray' extra" in ran.err


def test_an_agent_may_be_named_after_a_task(sbg, monkeypatch):
    monkeypatch.setattr(
        "sbg_agents._players.sealing.load_or_import", lambda name: scripted("greedy")
    )
    data = sbg("league", "jump", "--agents", "greedy", "jump", "--games", 2, *SMALL).data
    assert set(data["ratings"]) == {"greedy", "jump"}
