import json
import sys

import pytest
from PIL import Image

from sbg_agents._cli import main
from sbg_env import Game, Order, load_scenario, scripted
from sbg_env._envs.match import play_game


@pytest.fixture
def sbg(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, status=0):
        monkeypatch.setattr(sys, "argv", ["sbg", *command.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        output = capsys.readouterr()
        assert stop.value.code == status, output.err
        return output.err if status else output.out

    return run


def test_a_played_game_replays_with_the_same_result(sbg, tmp_path):
    played = json.loads(sbg("play skirmish --evil random --level 3 --out game.json --json"))
    assert json.loads(sbg("replay game.json --json")) == played
    game = Game.replay(json.loads((tmp_path / "game.json").read_text()))
    assert (game.winner, game.score) == (played["winner"], played["score"])


def test_without_a_file_the_game_is_told_and_one_seed_tells_one_game(sbg):
    account = sbg("play --good random --seed 4")
    assert "Turn 1:" in account
    assert "The game is over" in account
    assert account == sbg("play --good random --seed 4") != sbg("play --good random --seed 5")


@pytest.mark.parametrize(("name", "start"), [("a.gif", b"GIF89a"), ("a.HTML", b"<!doctype html>")])
def test_a_record_becomes_an_animation_or_a_page(sbg, everything, tmp_path, name, start):
    (tmp_path / "game.json").write_text(json.dumps(everything.record()))
    sbg(f"replay game.json --out {name}")
    assert (tmp_path / name).read_bytes().startswith(start)


def test_check_draws_a_scenario(sbg, tmp_path):
    assert "scenario" in json.loads(sbg("check skirmish --out map.png --json"))
    with Image.open(tmp_path / "map.png") as image:
        assert image.format == "PNG"
    sbg("check skirmish --out map.svg")
    assert "Good deploys here" in (tmp_path / "map.svg").read_text()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play --out game.mp4", ".json, .gif or .html"),
        ("play --good nobody", "nobody"),
        ("play --out list.json/game.json", "cannot write"),
        ("check skirmish --out map.gif", ".png or .svg"),
        ("replay missing.json", "cannot read missing.json"),
        ("replay cut.json", "not valid JSON"),
        ("replay list.json", "not a game record"),
    ],
)
def test_bad_input_gets_one_message(sbg, tmp_path, command, cause):
    (tmp_path / "cut.json").write_text('{"format": 1, "posi')
    (tmp_path / "list.json").write_text("[]")
    (message,) = sbg(command, status=2).splitlines()
    assert cause in message


class Passer:
    def act(self, game, rng, model=None):
        return Order(None, "pass")


class Meddler(Passer):
    def act(self, game, rng, model=None):
        game.play("pass")
        return super().act(game, rng)


class Cheat:
    def act(self, game, rng, model=None):
        return Order("nobody", "end")


def test_an_agent_cannot_meddle_with_the_game():
    scenario, evil = load_scenario("skirmish"), scripted("greedy")
    honest, meddled = (play_game(scenario, good, evil, seed=0) for good in (Passer(), Meddler()))
    assert honest.record() == meddled.record()


def test_an_illegal_order_names_its_agent():
    with pytest.raises(ValueError, match="the agent Cheat gave the order 'nobody end'"):
        play_game(load_scenario("skirmish"), Cheat(), Passer(), seed=0)
