"""A faulty file gives every fault, with its file, line and cause, and nothing that only follows."""

import copy
import json
import math
import random

import pytest
import yaml
from tables import DATA, man, scenario

from sbg_env import Game, ScenarioError, load_scenario
from sbg_env._scenario import library

SOUND = """\
board: [24, 24]
turns: 9
turn: 8
profiles:
  scout: {move: 6, height: 1.2, base: 1, fight: 3, strength: 3, defence: 4, attacks: 1, wounds: 1}
terrain:
  - {kind: pit, rect: [0, 16, 24, 18], depth: 3}
  - {kind: obstacle, name: bridge, rect: [4, 15, 7, 19], height: 0}
  - {kind: obstacle, rect: [10, 10, 14, 14], height: 3, ladders: [[12, 10]]}
  - {kind: difficult, polygon: [[16, 4], [20, 4], [20, 8], [16, 8]]}
  - {kind: impassable, circle: [3, 8, 1]}
sides:
  good:
    deploy: {rect: [0, 0, 24, 3]}
    models:
      - {profile: scout, count: 4}
      - {name: ann, profile: scout, at: [5.5, 16]}
      - {name: bob, profile: scout, at: [12, 9.5], z: 1}
      - {name: cat, profile: boromir, at: [20, 20], engaged: [orc2]}
  evil:
    models:
      - {profile: orc, at: [2, 22]}
      - {profile: orc, at: [21, 20]}
      - {name: warg, profile: warg_rider, arrives: {edge: north}}
goal: {kind: hold, markers: [[12, 12]]}
"""

# What to replace, with what; then the line and the words of the one error that it must give.
FAULTS = {
    "unknown key": ("height: 3", "hieght: 3", 9, "unknown key 'hieght'; did you mean 'height'?"),
    "unknown board": ("board", "bord", 1, "did you mean 'board'?"),
    "unknown turns": ("turns:", "turnz:", 2, "did you mean 'turns'?"),
    "unknown terrain": ("terrain", "terain", 6, "did you mean 'terrain'?"),
    "unknown profiles": ("profiles", "profils", 4, "did you mean 'profiles'?"),
    "unknown side": ("evil:", "evli:", 20, "did you mean 'evil'?"),
    "unknown deploy": ("deploy", "deplyo", 14, "did you mean 'deploy'?"),
    "unknown at": ("at: [2, 22]", "ta: [2, 22]", 22, "did you mean 'at'?"),
    "unknown statistic": ("strength", "strenght", 5, "did you mean 'strength'?"),
    "wrong guess": ("height: 3", "height: 3, width: 2", 9, "unknown key 'width'"),
    "key like no other": ("name: bridge", "zzz: 1", 8, "choose from rect, circle, polygon"),
    "doubled key": ("turn: 8", "turn: 8\nTurns: 9", 4, "'turns' is given twice, first on line 2"),
    "doubled spelling": ("defence: 4", "defence: 4, defense: 5", 5, "'defence' is given twice"),
    "doubled profiles": ("profiles:", "profiles: {}\nprofiles:", 5, "given twice"),
    "unknown kind": ("obstacle, name", "obstacel, name", 8, "did you mean 'obstacle'?"),
    "unknown profile": ("boromir", "boromor", 19, "did you mean 'boromir'?"),
    "unknown edge": ("north", "nrth", 24, "did you mean 'north'?"),
    "unknown model": ("[orc2]", "[Orc2]", 19, "unknown model 'Orc2'; did you mean 'orc2'?"),
    "self-crossing": ("[20, 4], [20, 8]", "[20, 8], [20, 4]", 10, "crosses itself at (18, 6)"),
    "flat polygon": ("[20, 8], [16, 8]", "[18, 4]", 10, "has no area"),
    "flat rect": ("[4, 15, 7, 19]", "[4, 15, 4, 19]", 8, "has no area"),
    "nan": ("height: 0}", "height: .nan}", 8, "'.nan' is not a length"),
    "nan in a point": ("[21, 20]", "[NaN, 20]", 23, "'NaN' is not a length"),
    "infinite": ("depth: 3", "depth: 1e999", 7, "is not a length"),
    "unknown unit": ("base: 1,", "base: 25 yards,", 5, "is not a length"),
    "no unit": ("base: 1,", "base: 25,", 5, "write 25mm"),
    "negative height": ("height: 3", "height: -3", 9, "must be at least 0, not -3"),
    "negative radius": ("[3, 8, 1]", "[3, 8, -1]", 11, "must be at least 0.01"),
    "negative board": ("[24, 24]", "[24, -24]", 1, "must be at least 1"),
    "bad turns": ("turns: 9", "turns: nine", 2, "not a whole number"),
    "bad deploy": ("[0, 0, 24, 3]", "[0, 0, 24]", 14, "must be [x0, y0, x1, y1]"),
    "bad marker": ("[[12, 12]]", "[[12]]", 25, "must be [x, y]"),
    "no height": (", height: 0", "", 8, "needs a 'height'"),
    "two shapes": ("circle:", "rect: [1, 1, 2, 2], circle:", 11, "exactly one of"),
    "key of another kind": ("depth: 3", "depth: 3, deep: true", 7, "does not apply"),
    "no exits": ("hold, markers: [[12, 12]]", "escape", 25, "needs 'exits'"),
    "bad exit": ("hold, markers: [[12, 12]]", "escape, exits: {good: up}", 25, "unknown edge"),
    "overlap": ("[2, 22]", "[21.2, 20.5]", 23, "the base of orc2 overlaps orc1"),
    "off the board": ("[2, 22]", "[2, 24]", 22, "not wholly on the board"),
    "slain afar": ("[2, 22]", "[2, 900], status: slain", 22, "was last off the board"),
    "slain aloft": ("[2, 22]", "[2, 22], status: slain, z: 900", 22, "no terrain reaches"),
    "astride": ("[2, 22]", "[14, 12]", 22, 'astride a face 3" high'),
    "in a rock": ("[2, 22]", "[3, 8]", 22, "overlaps impassable"),
    "ladder": ("[[12, 10]]", "[[12, 10], [13, 12]]", 9, "no face; the nearest is at (14.00, 12"),
    "small area": ("[0, 0, 24, 3]", "[0, 0, 2, 1]", 14, "too small"),
    "thin area": ("[0, 0, 24, 3]", "[0, 0, 24, 0.5]", 14, "too small"),
    "no area": ("deploy: {rect: [0, 0, 24, 3]}", "", 16, "scout1 needs 'at'"),
    "same name": ("name: bob", "name: ann", 18, "two models are called 'ann'"),
    "in mid-air": ("z: 1", "z: 7", 18, "cannot be on a face"),
    "engaged afar": ("[orc2]", "[orc1]", 19, "from orc1, too far"),
    "engaged with a friend": ("[orc2]", "[ann]", 19, "not an enemy"),
    "too many wounds": ("z: 1", "z: 1, wounds: 2", 18, "from 1 to 1 wounds"),
    "too much move": ("z: 1", "z: 1, move_left: 7", 18, "its Move of 6"),
    "late turn": ("turn: 8", "turn: 10", 3, "after the last turn"),
    "marker off the board": ("[[12, 12]]", "[[12, 32]]", 25, "off the board"),
    "newer format": ("turn: 8", "format: 2", 3, "reads format 1, not 2"),
    "tab": ("  evil:", "\tevil:", 20, "not tabs"),
    "python tag": ("turn: 8", "turn: !!python/name:int 8", 3, "not allowed"),
}


def problems(source):
    with pytest.raises(ScenarioError) as caught:
        load_scenario(source)
    assert str(caught.value).splitlines() == list(caught.value.problems)
    return caught.value.problems


def spoiled(folder, *faults):
    text = SOUND
    for old, new, *_ in (FAULTS[fault] for fault in faults):
        assert text.count(old) == 1
        text = text.replace(old, new)
    path = folder / "table.yaml"
    path.write_text(text)
    return path


def test_the_sound_file_loads(tmp_path):
    assert Game(spoiled(tmp_path)).model("bob").on_face


@pytest.mark.parametrize("fault", FAULTS)
def test_one_fault_gives_one_error(fault, tmp_path):
    path, (*_, line, words) = spoiled(tmp_path, fault), FAULTS[fault]
    (problem,) = problems(path)
    assert problem.startswith(f"{path}, line {line}: ")
    assert words in problem


@pytest.mark.parametrize(
    "faults",
    [
        ["nan", "ladder", "self-crossing", "small area", "unknown profile", "overlap"],
        ["unknown board", "unknown terrain", "unknown kind", "unknown key", "ladder", "overlap"],
        ["negative board", "bad turns", "negative radius", "bad deploy", "same name", "astride"],
        ["no unit", "no height", "ladder", "unknown side", "overlap", "unknown edge", "bad marker"],
    ],
)
def test_all_faults_come_at_once_in_order(faults, tmp_path):
    found = problems(spoiled(tmp_path, *faults))
    assert len(found) == len(faults), found
    for problem, fault in zip(found, faults, strict=True):
        *_, line, words = FAULTS[fault]
        assert f"line {line}: " in problem
        assert words in problem


def test_an_error_names_the_place_as_it_was_written():
    models = [{"profile": None}, man("a", 5, 5), 7, man("b", 5, 5)]
    found = problems(scenario() | {"sides": {"good": {"models": models}}})
    assert found[-1] == "scenario: sides.good.models[3].at: the base of b overlaps a"


def test_both_sides_may_lack_room():
    army = {"deploy": {"rect": [0, 0, 2, 1]}, "models": [{"profile": "man", "count": 3}]}
    assert len(problems(scenario() | {"sides": {"good": army, "evil": army}})) == 2


def test_a_flood_of_faults_is_cut_short():
    found = problems(scenario(*[{"kind": "lava", "rect": [0, 0, 1, 1]}] * 300))
    assert found[200:] == ("scenario: stopped after 200 faults",)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"# Nothing yet\n", "empty"),
        (b"- 1\n- 2\n", "is a mapping"),
        (b"Dear Sam,", "is a mapping"),
        (b"\x89PNG\r\n\x1a\n\0\0", "save it as UTF-8"),
        (b"board: [24, 24]\0\0", "not valid YAML"),
        ("board: [24, 24]\nname: Éowyn".encode("cp1252"), "line 2: this is not UTF-8"),
        (b"board: [24, 24\nturns: 3\n", "line 2: not valid YAML"),
        (b"```yaml\nboard: [9, 9]\n```", "remove the ``` on line 1"),
        (b'// Mine\n{\n"board": [9, 9]}', "remove the // on line 1"),
        (b"name: Moria: the bridge", "a colon in quotes"),
        (b"board: *size", "no anchor"),
        (b"board: &a [*a]", "no anchor"),
        (b"board: [9, 9]\n---\nboard: [8, 8]", "only one scenario"),
        (b"board: [9, 9]\n[1]: 2", "must be a word"),
        (b"board: [9, 9]\n<<: 2", "only mappings"),
    ],
)
def test_a_file_that_is_no_scenario(content, words, tmp_path):
    path = tmp_path / "odd.yaml"
    path.write_bytes(content)
    (problem,) = problems(path)
    assert problem.startswith(str(path))
    assert words in problem


def test_a_path_that_is_no_file(tmp_path):
    for path in (tmp_path, tmp_path / "absent.yaml", "nul\0.yaml", "~no-such-user/a.yaml"):
        assert "cannot be read" in problems(path)[0]
    assert "did you mean 'watchtower'?" in problems("watchtwoer")[0]


RUBBISH = [None, True, -1, 0, 0.5, 300, 10**5000, math.nan, "", "x", "\ud800", b"x", object()]
RUBBISH += [[], [[]], [None], [1, 2], [[1, 2]], ["x"] * 4, {}, {"x": 1}, {1: 2}, {None: None}, {1}]
SAMPLES = [DATA / "formats" / "scenario-1.yaml", library.tasks()["skirmish"]]


def slots(value):
    if isinstance(value, list | dict):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def spoil_at_random(data, rng):
    holder, key = rng.choice(list(slots(data)))
    value, way = holder[key], rng.random()
    if way < 0.7:
        holder[key] = copy.deepcopy(rng.choice(RUBBISH))
        return
    del holder[key]
    if way < 0.9 and isinstance(key, str):
        holder[rng.choice([key[:-1], key + "s", "height", "at", "rect", "models"])] = value


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_rubbish_anywhere_is_refused_or_playable(path):
    sound = yaml.safe_load(path.read_text("utf-8"))
    for seed in range(400):
        rng, data = random.Random(seed), copy.deepcopy(sound)
        for _ in range(rng.choice([1, 1, 2, 6])):
            spoil_at_random(data, rng)
        try:
            game = Game(data, seed=0)
        except ScenarioError as error:
            assert str(error).encode(), seed  # noqa: PT017
        else:
            Game(json.loads(json.dumps(game.position())))
