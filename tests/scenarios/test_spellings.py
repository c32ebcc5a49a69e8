"""Files as people type them give the same game as the clean file."""

import codecs
import json
import re
import unicodedata
from decimal import Decimal

import numpy as np
import pytest
import yaml
from tables import man, position, scenario

from sbg_env import Game, Order, ScenarioError, load_scenario

CLEAN = """\
format: 1
name: Éowyn's ford
board: [24, 24]
priority: good
profiles:
  scout: {move: 6, height: 1.2, base: 1, fight: 3, strength: 3, defence: 4, attacks: 1, wounds: 1,
          special: [woodland_creature]}
terrain:
  - {kind: difficult, type: wood, circle: [5, 12, 3]}
  - {kind: obstacle, rect: [10, 6, 14, 14], height: 3, climbable: true, ladders: [[12, 6]]}
  - {kind: obstacle, polygon: [[16, 4], [21, 5], [21, 5.5], [16, 4.5]], height: 0.9}
  - {kind: impassable, rect: [1, 18, 3, 20]}
sides:
  good:
    deploy: {rect: [0, 0, 24, 3]}
    models:
      - {name: boromir, profile: boromir, at: [12, 2]}
      - {profile: scout, count: 4}
  evil:
    models:
      - {profile: cave_troll, arrives: {turn: 2, edge: north, roll: 4}}
goal: {kind: hold, markers: [[12, 12]], scored: at_end}
"""
WALL = "[[16, 4], [21, 5], [21, 5.5], [16, 4.5]]"
DATA = yaml.safe_load(CLEAN)

RESPELLINGS = {
    "defense": ("defence", "Defense"),
    "kind in capitals": ("kind: obstacle", "kind: OBSTACLE"),
    "words with spaces": ("cave_troll", "Cave Troll"),
    "words with hyphens": ("at_end", "At-End"),
    "edge in capitals": ("north", "North"),
    "plural type": ("type: wood", "type: Woods"),
    "yes": ("climbable: true", "climbable: Yes"),
    "roll with a plus": ("roll: 4", "roll: 4+"),
    "millimetres": ("[24, 24]", "[609.6mm, 609.6 MM]"),
    "centimetres": ("height: 0.9", "height: 2.286 cm"),
    "feet": ("[24, 24]", "[2', 2 ft]"),
    "inches": ("[12, 2]", '[12", 2in]'),
    "curly inch mark": ("move: 6", "move: 6\u201d"),
    "clockwise": (WALL, "[[16, 4.5], [21, 5.5], [21, 5], [16, 4]]"),
    "closed": (WALL, "[[21, 5], [21, 5.5], [16, 4.5], [16, 4], [21, 5]]"),
    "repeated points": (WALL, "[[16, 4], [16, 4], [21, 5], [21, 5.5], [21, 5.5], [16, 4.5]]"),
    "corners reversed": ("[10, 6, 14, 14]", "[14, 14, 10, 6]"),
    "other diagonal": ("[10, 6, 14, 14]", "[10, 14, 14, 6]"),
    "corners in pairs": ("[10, 6, 14, 14]", "[[10, 6], [14, 14]]"),
    "one ladder": ("[[12, 6]]", "[12, 6]"),
    "one special rule": ("[woodland_creature]", "Woodland Creature"),
    "blank value": ("priority: good", "priority: good\nto_move:"),
    "no-break space": ("board: ", "board:\u00a0"),
    "document marker": ("format: 1", "---\nformat: 1.0"),
    "merge key": ("{kind: impassable,", "{<<: {kind: impassable, rect: [0, 0, 1, 1]},"),
}
FILES = {name: CLEAN.replace(*change).encode() for name, change in RESPELLINGS.items()} | {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "separate accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "keys in capitals": re.sub(r"\w+:", lambda key: key[0].upper(), CLEAN).encode(),
    "numbers in quotes": re.sub(r"\d[\d.]*", r'"\g<0>"', CLEAN).encode(),
    "json": json.dumps(DATA | {"$schema": "scenario.schema.json"}).encode(),
    "json with tabs": json.dumps(DATA, indent="\t").encode(),
}


@pytest.mark.parametrize("form", FILES)
def test_the_same_game_as_the_clean_file(form, tmp_path):
    assert FILES[form] != CLEAN.encode()
    path = tmp_path / "typed.yaml"
    path.write_bytes(FILES[form])
    typed, clean = Game(path, seed=3), Game(DATA, seed=3)
    assert typed.scenario == clean.scenario
    assert typed.position() == clean.position()


def test_a_mapping_may_hold_tuples_arrays_and_decimals():
    data = DATA | {"board": np.array([24, 24]), "turns": Decimal(6)}
    assert load_scenario(data | {"terrain": tuple(DATA["terrain"])}) == load_scenario(DATA)


@pytest.mark.parametrize(
    "piece",
    [
        {"kind": "obstacle", "height": 1},
        {"kind": "obstacle", "height": 3, "climbable": True},
        {"kind": "pit", "depth": 2},
        {"kind": "difficult"},
        {"kind": "impassable"},
        {"kind": "water", "deep": True},
    ],
    ids=lambda piece: piece["kind"],
)
def test_terrain_may_hang_over_the_edge(piece):
    def outcomes(rect):
        game = position(piece | {"rect": rect}, good=[man("a", 0.5, 6)])
        return {
            (order.verb, round(end.x, 6), round(end.y, 6), end.z, round(end.move_left, 6))
            for order in game.options("a")
            for end in (outcome.game.model("a") for outcome in game.odds(order))
        }

    assert outcomes([-5, 8, 6, 10]) == outcomes([0, 8, 6, 10])


@pytest.mark.parametrize("name", ["Old Tom", "보로미르", "왕의 기사", "no", "007", "🐎"])
def test_any_name_can_be_given_orders(name, tmp_path):
    path = tmp_path / "names.json"
    path.write_text(json.dumps(scenario(good=[man(name, 5, 5)], evil=[man("흑 기사", 9, 5)])))
    game = Game(path)
    order = Order.parse(f'"{name}" charge "흑 기사"')
    game.play(str(order))
    assert game.model(name).engaged


def test_yaml_does_not_turn_names_into_numbers_or_flags(tmp_path):
    path = tmp_path / "names.yaml"
    path.write_text(
        CLEAN.replace("name: boromir", "name: no").replace("count: 4", "name: 007"), "utf-8"
    )
    assert [model.name for model in Game(path).models][:2] == ["no", "007"]


def typed(folder, text):
    (folder / "table.yaml").write_text(f"board: [24, 24]\n{text}", "utf-8")
    return load_scenario(folder / "table.yaml").to_dict()


@pytest.mark.parametrize(
    ("flag", "deep"),
    [("deep", True), ("deep , name: 흑", True), ("deep: ", False), ("deep:  ,", False)],
)
def test_a_flag_alone_is_true_and_a_blank_one_is_absent(tmp_path, flag, deep):
    text = f"name: 흑기사\nterrain: [{{kind: water, rect: [0, 0, 5, 5], {flag}}}]"
    assert typed(tmp_path, text)["terrain"][0].get("deep", False) is deep


@pytest.mark.parametrize("line", ["\t", " \t \r", "\t# A comment"])
def test_a_tab_on_a_line_with_nothing_else_is_passed_over(tmp_path, line):
    assert typed(tmp_path, f"{line}\nturns: 5\n{line}\npriority: good\n{line}")["turns"] == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "terrain: [{kind: obstacle, rect: [0, 0, 5, 5], height: 2,5}]",
            "decimal comma; write 2.5",
        ),
        ("terrain:\n- kind: pit\n  rect: [0, 0, 5, 5]\n  depth: 2,5", "decimal comma; write 2.5"),
        ("goal: {kind: hold, markers: [[2,5, 3]]}", "a decimal is written with a point"),
        ("sides: {good: {models: [{profile: orc, at: [3, 3], count:1}]}}", "colon: 'count: 1'"),
        (
            "sides:\n  good:\n    models:\n    - profile:orc",
            "space after the colon of 'profile:orc'",
        ),
        ("turns:4\npriority: good", "space after the colon of 'turns'"),
        ("terrain: [{kind: obstacle, rect: [0, 0, 5, 5], height}]", "needs a 'height'"),
    ],
)
def test_a_slip_of_the_keyboard_gets_one_message_that_names_it(tmp_path, text, cause):
    with pytest.raises(ScenarioError) as refusal:
        typed(tmp_path, text)
    assert [cause in problem for problem in refusal.value.problems] == [True]
