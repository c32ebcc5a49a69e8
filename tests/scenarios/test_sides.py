"""Names, deployment and positions in mid-game."""

import itertools
import json
import math

import pytest
import shapely
from tables import DATA, man, position, scenario, wall

from sbg_env import Game, IllegalOrder

SOUTH = {"rect": [0, 0, 24, 4]}


def deployed(models, area=SOUTH, *terrain, seed=0):
    return Game(scenario(*terrain) | {"sides": {"good": {"deploy": area, "models": models}}}, seed)


@pytest.mark.parametrize(
    ("models", "names"),
    [
        ([{}], ["orc"]),
        ([{}, {}], ["orc1", "orc2"]),
        ([{"count": 2}, {"count": 1}], ["orc1", "orc2", "orc3"]),
        ([{"name": "Guard", "count": 2}], ["Guard1", "Guard2"]),
        ([{"count": 2}, {"name": "orc1"}], ["orc2", "orc3", "orc1"]),
        ([{}, {"name": "orc"}], ["orc1", "orc"]),
        ([{"count": 0}], []),
    ],
)
def test_default_names(models, names):
    game = deployed([{"profile": "orc"} | model for model in models])
    assert [model.name for model in game.models] == names


def test_numbering_runs_on_from_good_to_evil():
    game = position(good=[{"at": [5, 5]}], evil=[{"at": [9, 9]}], spares=False)
    assert [(m.name, m.side) for m in game.models] == [("man1", "good"), ("man2", "evil")]


ELL = [[2, 2], [12, 2], [12, 5], [5, 5], [5, 12], [2, 12]]


@pytest.mark.parametrize(
    ("area", "shape"),
    [
        ({"rect": [-5, -5, 9, 6]}, shapely.box(0, 0, 9, 6)),
        ({"circle": [6, 6, 4]}, shapely.Point(6, 6).buffer(4, 512)),
        ({"polygon": ELL}, shapely.Polygon(ELL)),
    ],
    ids=["rect", "circle", "polygon"],
)
def test_deployed_bases_fit_wholly_within_their_area(area, shape):
    pond = {"kind": "water", "deep": True, "circle": [4, 4, 1]}
    troops = [{"profile": "man", "count": 8}, {"profile": "giant"}]
    for seed in range(20):
        models = deployed(troops, area, pond, wall(7, 2), seed=seed).models
        bases = [((m.x, m.y), 1 if m.profile == "giant" else 0.5) for m in models]
        for centre, radius in bases:
            point = shapely.Point(centre)
            assert shape.contains(point)
            assert shape.exterior.distance(point) >= radius - 1e-4
            assert shapely.box(7, 2, 7.5, 20).distance(point) >= radius - 1e-6
            assert math.dist(centre, (4, 4)) >= 1 + radius - 1e-6
        for (a, r), (b, s) in itertools.combinations(bases, 2):
            assert math.dist(a, b) >= r + s - 1e-6


def test_deployment_follows_the_seed():
    games = [deployed([{"profile": "man", "count": 4}], seed=seed) for seed in (1, 1, 2)]
    assert games[0].models == games[1].models != games[2].models


def test_an_area_may_be_exactly_full():
    game = deployed([{"profile": "man", "count": 8}], {"rect": [0, 0, 4, 2]})
    assert {model.status for model in game.models} == {"table"}


def test_the_side_with_priority_has_moved_if_the_other_is_to_move():
    game = position(good=[man("a", 5, 5)], to_move="evil", turn=3, score={"evil": 2})
    assert (game.turn, game.to_move, game.score) == (3, "evil", {"good": 0, "evil": 2})
    assert game.model("a").move_left == 0


def test_either_model_may_name_an_engagement():
    for good, evil in ((["e"], []), ([], ["a"]), (["e"], ["a"])):
        game = position(good=[man("a", 5, 5, engaged=good)], evil=[man("e", 6, 5, engaged=evil)])
        assert all(game.model(name).engaged for name in "ae")
        with pytest.raises(IllegalOrder):
            game.play("a move 1 5")


def test_z_may_repeat_the_level_of_the_ground():
    model = position(wall(4, 2, thickness=4), good=[man("a", 6, 6, z=2)]).model("a")
    assert (model.z, model.on_face) == (2, False)


def test_the_stored_format_1_file_still_means_the_same():
    game = Game(DATA / "formats" / "scenario-1.yaml", seed=0)
    assert (game.scenario.board, game.turn, game.to_move) == ((24, 24), 2, "good")
    assert game.score == {"good": 1, "evil": 2}
    assert {m.name: (m.status, m.move_left, m.wounds) for m in game.models} == {
        "climber": ("table", 6, 1),
        "crawler": ("table", 3, 2),
        "guard": ("table", 0, 2),
        "scout1": ("table", 6, 2),
        "scout2": ("table", 6, 2),
        "rider": ("reserve", 0, 1),
        "fallen": ("slain", 0, 0),
        "raider": ("table", 0, 2),
    }
    assert Game(json.loads(json.dumps(game.position()))).position() == game.position()
    game.play("crawler move 5 20")
    assert game.model("crawler").y == pytest.approx(12.5)  # The rest of its inch.
    game.play("climber climb 12 12")
    assert (game.model("climber").z, game.model("climber").move_left) == (3, 4.5)
