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
    for part in ("boromir jumps over the wall", "needs a 6: 1 in 6", "On a 2 to 5 (2 in 3)"):
        assert part in out
    for part in ("Pins messenger", "against tactician", "Plan B", "Standing still"):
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
