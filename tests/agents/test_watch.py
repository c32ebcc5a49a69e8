import json
from pathlib import Path

import pytest
from PIL import Image

from sbg_env import Game, Order, load_scenario, scripted
from sbg_env._runtime.match import play_game


def test_a_played_game_replays_with_the_same_result(sbg):
    played = sbg("play", "--evil", "random", "--level", 3, "--out", "game.json", "--json").data
    assert sbg("replay", "game.json", "--json").data == played
    game = Game.replay(json.loads(Path("game.json").read_text()))
    assert (game.winner, game.score) == (played["winner"], played["score"])


def test_without_a_file_the_game_is_told_and_one_seed_tells_one_game(sbg):
    first, again, other = (sbg("play", "--good", "random", "--seed", s).out for s in (4, 4, 5))
    assert "Turn 1:" in first
    assert "The game is over" in first
    assert first == again != other


@pytest.mark.parametrize(("name", "start"), [("a.gif", b"GIF89a"), ("a.HTML", b"<!doctype html>")])
def test_a_record_becomes_an_animation_or_a_page(sbg, name, start):
    sbg("play", "jump", "--out", "game.json")
    sbg("replay", "game.json", "--out", name)
    assert Path(name).read_bytes().startswith(start)


def test_check_draws_a_scenario(sbg):
    assert "scenario" in sbg("check", "skirmish", "--out", "map.png", "--json").data
    with Image.open("map.png") as image:
        assert image.format == "PNG"
    sbg("check", "skirmish", "--out", "map.svg")
    assert "Good deploys here" in Path("map.svg").read_text()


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
def test_bad_input_gets_one_message(sbg, command, cause):
    Path("cut.json").write_text('{"format": 1, "posi')
    Path("list.json").write_text("[]")
    result = sbg(*command.split())
    (message,) = result.err.splitlines()
    assert result.status == 2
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
