"""`sbg advise`."""

import json
import subprocess
import sys

import pytest
from tables import man, scenario

from sbg_env import Game

QUICK = "--simulations", 2000


@pytest.fixture
def duel(tmp_path):
    def write(**keys):
        data = scenario(good=[man("[bold]a", 5, 5)], evil=[man("e", 9, 5)], spares=False, turns=1)
        (tmp_path / "duel.json").write_text(json.dumps(data | keys))
        return "duel.json"

    return write


def test_the_terminal_has_orders_reasons_fallbacks_and_scores(sbg):
    out = " ".join(sbg("advise", "puzzle_six", *QUICK).out.split())
    for part in ("boromir jumps over the wall", "needs a 6: 1 in 6", "rolls a 2 to 5 (2 in 3)"):
        assert part in out
    for part in ("Pins messenger", "against champion", "worth 0.17", "Standing still"):
        assert part in out


def test_the_json_can_be_replayed_from_its_own_position(sbg):
    data = sbg("advise", "puzzle_six", *QUICK, "--json").data
    game = Game(data["position"], seed=0)
    for step in data["orders"]:
        assert step["why"]
        game.play(step["order"], step["dice"])
    assert game.model("messenger").engaged
    assert data["orders"][-2]["chance"] == pytest.approx(1 / 6)
    assert data["interval"][0] < data["score"] < data["interval"][1]
    assert data["standing_still"]["score"] == 0


def test_a_name_is_not_markup(sbg, duel):
    assert "[bold]a " in sbg("advise", duel(), *QUICK).out


@pytest.mark.parametrize(("priority", "told"), [("good", "has moved"), (None, "moves afterwards")])
def test_advice_for_the_other_side(sbg, duel, priority, told):
    out = sbg("advise", duel(priority=priority), *QUICK, "--side", "Evil").out
    assert f"Evil to move; Good {told}." in out


@pytest.mark.parametrize(
    ("keys", "arguments", "cause"),
    [
        ({"to_move": "evil"}, ["--side", "good"], "duel.json: Good has no model left to move"),
        ({"over": True}, [], "duel.json: the game is over"),
        ({}, ["--out", "plan.png"], "--out is an .html file"),
        ({}, ["--side", "both"], "'both' is not one of"),
        ({}, ["--simulations", 0], "--simulations"),
    ],
)
def test_what_cannot_be_advised(sbg, duel, keys, arguments, cause):
    run = sbg("advise", duel(**keys), *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_it_writes_its_page_without_torch(tmp_path):
    code = "import sys; sys.modules['torch'] = None; from sbg_agents._cli import main; main()"
    arguments = "advise", "puzzle_pin", "--simulations", "500", "--out", tmp_path / "plan.html"
    subprocess.run([sys.executable, "-c", code, *arguments], check=True, capture_output=True)
    assert "sam charges troll" in (tmp_path / "plan.html").read_text("utf-8")


def test_the_opponent_may_be_any_agent(sbg):
    assert (
        sbg("advise", "puzzle_pin", *QUICK, "--opponent", "greedy", "--json").data["opponent"]
        == "greedy"
    )


def test_a_declaration_is_advised_before_the_moves(sbg):
    data = sbg("advise", "puzzle_heroic_move", "--side", "good", *QUICK, "--json").data
    assert data["answers"][0]["orders"][0]["order"] == "captain heroic_move"
    assert data["score"] == 1


def test_judge_reads_a_plan_as_windows_saves_it(sbg, tmp_path):
    (tmp_path / "plan.txt").write_text("sam move 11 10.5\r\n", "utf-16")
    data = sbg("judge", "puzzle_pin", "plan.txt", *QUICK, "--json").data
    assert data["interval"][0] <= data["score"] < data["best"]["score"] == 1
    assert (data["costliest"]["order"], data["costliest"]["line"]) == ("sam move 11 10.5", 1)
    assert "sam charge troll" in sbg("judge", "puzzle_pin", "plan.txt", *QUICK).out


def test_judge_names_the_file_the_line_and_the_rule(sbg, tmp_path):
    (tmp_path / "plan.txt").write_text("sam end\nsam charge troll\n")
    run = sbg("judge", "puzzle_pin", "plan.txt")
    assert run.status == 2
    assert "plan.txt, line 2: sam cannot charge troll: its move is over" in run.err


def test_judge_takes_a_declaration_from_the_side_without_priority(sbg, tmp_path):
    (tmp_path / "plan.txt").write_text("captain heroic_move\ncaptain move 6 6\nmessenger move 6 14")
    run = sbg("judge", "puzzle_heroic_move", "plan.txt", "--side", "good", *QUICK, "--json")
    assert run.data["score"] == 1
