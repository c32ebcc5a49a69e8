"""The shipped scenarios, and the JSON Schema for editors."""

import json

import jsonschema
import pytest
import yaml
from tables import DATA, scenario

from sbg_env import Game, load_scenario
from sbg_env._scenario import editor_schema, library

FILES = library.scenarios() | library.tasks() | {"stored": DATA / "formats" / "scenario-1.yaml"}


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(editor_schema.PATH.read_text("utf-8"))
    jsonschema.Draft202012Validator.check_schema(schema)
    return jsonschema.Draft202012Validator(schema)


def test_the_schema_is_current():
    stored = editor_schema.PATH.read_text("utf-8")
    assert stored == editor_schema.schema_text(), f"run python -m {editor_schema.__name__}"


@pytest.mark.parametrize("name", FILES)
def test_a_file_and_its_position_match_the_schema(name, validator):
    validator.validate(yaml.safe_load(FILES[name].read_text("utf-8")))
    validator.validate(Game(FILES[name], seed=0).position())


@pytest.mark.parametrize(
    "fault",
    [
        {"trun": 1},
        {"turns": 0},
        {"board": [24]},
        {"terrain": [{"kind": "lava", "rect": [0, 0, 1, 1]}]},
        {"terrain": [{"kind": "difficult"}]},
    ],
)
def test_the_schema_catches_mistakes(fault, validator):
    assert validator.is_valid(scenario())
    assert not validator.is_valid(scenario() | fault)


@pytest.mark.parametrize("name", library.scenarios())
def test_a_scenario_loads_by_name_and_again_as_understood(name):
    loaded = load_scenario(name)
    assert load_scenario(loaded.to_dict()) == loaded
    assert not Game(loaded, seed=0).over


@pytest.mark.parametrize(
    ("name", "order", "end"),
    [
        ("boromir_in_the_thicket", "boromir move 9 18", (9, 6, 0)),
        ("hobbit_at_the_ladder", "frodo climb 6 7", (6, 5.49, 2.5)),
        ("chasm", "boromir leap 6 12", (6, 10.49, 0)),
        ("defended_wall", "uruk1 charge guard1", (7, 8.89, 0)),
        ("river_crossing", "rider1 swim 5 18", (5, 12.53, 0)),
    ],
)
def test_the_order_that_a_comment_suggests(name, order, end):
    assert f"`{order}`" in FILES[name].read_text("utf-8")
    game = Game(name, seed=0)
    game.play(order, dice=[4])
    model = game.model(order.split()[0])
    assert (model.x, model.y, model.z) == pytest.approx(end, abs=0.01)
