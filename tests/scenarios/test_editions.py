"""The editions' keys in a scenario file."""

import pytest
import yaml
from tables import MAN, man, scenario

from sbg_env import Game, ScenarioError, load_scenario
from sbg_env.toolkit.running import idle_keys

DOOR = {"kind": "doorway", "line": [[8, 9], [8, 11]]}


def warnings(tmp_path, *terrain, **keys):
    data = scenario(*terrain, spares=False, **keys) | {
        "profiles": keys.get("profiles", {"man": MAN})
    }
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(data))
    return idle_keys(load_scenario(tmp_path / "mine.yaml"))


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        (
            {"good": [man("a", 5, 5, worth=2)]},
            "models[0].worth: does nothing unless the goal 'escape'",
        ),
        (
            {"good": [man("a", 5, 5, wargear="spear")]},
            "wargear: does nothing under the classic rules",
        ),
        ({"good": [man("a", 5, 5, "orc_spearman")]}, "profile: all but its characteristics does"),
        ({"victory": {"quarter": True}}, "victory: does nothing under the classic"),
        ({"profiles": {"man": MAN | {"special": "fly"}}}, "profiles.man.special: does nothing"),
        ({"rules": 2018, "phase": "priority"}, "phase: nobody chooses priority"),
        ({"rules": 2018, "good": [man("a", 5, 5, keep_might=1)]}, "this profile has no Might"),
    ],
)
def test_a_key_that_does_nothing_is_named_with_its_line(tmp_path, keys, warning):
    (found,) = warnings(tmp_path, **keys)
    assert "mine.yaml, line " in found
    assert warning in found


def test_a_doorway_needs_an_edition(tmp_path):
    assert len(warnings(tmp_path, DOOR)) == 1
    assert warnings(tmp_path, DOOR, rules=2024, good=[man("a", 5, 5, wargear="spear")]) == []


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"rules": 2020}, "unknown set of rules"),
        ({"good": [man("a", 5, 5, wargear=["speer"])]}, "did you mean 'spear'"),
        ({"good": [man("a", 5, 5, wargear=["bow", "elf_bow"])]}, "one bow at most"),
        ({"good": [man("a", 5, 5, "captain", might=3)]}, "more Might left than its profile's 2"),
        ({"good": [man("a", 5, 5, bounty=2)]}, r"must be \[lesser, greater\]"),
        ({"profiles": {"man": MAN | {"fate": 1}}}, "only a hero has Will or Fate"),
        ({"good": [man("a", 5, 5, this_turn={"declared": "heroic_move"})]}, "only a hero declares"),
        ({"priority": None, "phase": "declare"}, "'phase' needs 'priority' or 'to_move'"),
        (
            {"this_turn": {"calling": "spare_good"}},
            "to call, spare_good must be on the table, have",
        ),
        ({"terrain": [DOOR | {"rect": [1, 1, 2, 2]}]}, "a doorway has a 'line'"),
        ({"terrain": [DOOR | {"line": [[1, 1], [1, 1]]}]}, "the line has no length"),
        (
            {"terrain": [{"kind": "pit", "depth": 1, "rect": [1, 1, 2, 2], "line": DOOR["line"]}]},
            "'line' does not apply",
        ),
    ],
)
def test_a_fault_is_named(keys, cause):
    keys = {"rules": 2018} | keys
    with pytest.raises(ScenarioError, match=cause):
        load_scenario(scenario(*keys.pop("terrain", []), **keys))


def test_the_keys_are_read_as_they_are_typed():
    plain = scenario(DOOR, good=[man("a", 5, 5, wargear=["elf_bow"])], rules=2018)
    door = DOOR | {"line": [8, 9, "8in", 11]}
    typed = scenario(door, good=[man("a", 5, 5, wargear="Elf Bow")], rules=" 2018")
    assert load_scenario(typed) == load_scenario(plain)


@pytest.mark.parametrize(("typed", "courage"), [("6+", 4), (" 8 + ", 2), ("6", 6)])
def test_courage_may_be_the_roll_that_2024_prints(typed, courage):
    def loaded(value):
        return load_scenario(scenario(profiles={"man": MAN | {"courage": value}}, rules=2024))

    assert loaded(typed) == loaded(courage)


def test_a_built_in_profile_follows_the_edition():
    def rider(rules):
        game = Game(scenario(good=[man("a", 5, 5, "rohan_rider")], rules=rules), seed=0)
        profile = game.position()["profiles"]["rohan_rider"]
        return profile.get("wargear"), profile["height"]

    assert list(map(rider, ("classic", 2018, 2024))) == [
        (None, 1.1),
        (["bow"], 1.1),
        (["bow"], 1.8),
    ]
