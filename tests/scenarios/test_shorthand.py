"""`like` and `rank`."""

import pytest

from sbg_env import Game, ScenarioError, load_scenario


def table(*models, **keys):
    return {"board": [24, 24], "sides": {"good": {"models": list(models)}}} | keys


def profile_of(data):
    return Game(data, seed=0).position()["profiles"]["x"]


def test_a_profile_has_what_it_does_not_change():
    model = {"profile": "x", "at": [5, 5]}
    profiles = {"x": {"like": "Big Orc", "move": 8}, "big_orc": {"like": "orc", "strength": 5}}
    plain = profile_of(table(model, profiles={"x": {"like": "orc"}}))
    assert profile_of(table(model, profiles=profiles)) == plain | {"move": 8, "strength": 5}


def test_a_profile_may_change_the_built_in_one_of_its_name():
    data = table({"profile": "warg_rider", "at": [5, 5]}, rules=2018)
    data["profiles"] = {"warg_rider": {"like": "warg_rider", "cavalry": False}}
    position = Game(data, seed=0).position()
    assert "cavalry" not in position["profiles"]["warg_rider"]
    assert Game(position, seed=0).position()["profiles"] == position["profiles"]


def test_a_rank_is_spaced_evenly():
    rank = {"profile": "orc", "count": 5, "at": [2, 4], "rank": {"to": [10, 8]}}
    game = Game(table(rank), seed=0)
    assert [(m.name, m.x, m.y) for m in game.models] == [
        (f"orc{n + 1}", 2 + 2 * n, 4 + n) for n in range(5)
    ]
    assert Game(game.scenario.to_dict(), seed=0).models == game.models


@pytest.mark.parametrize(
    ("model", "profiles", "problem"),
    [
        ({}, {"x": {"like": "ork"}}, "profiles.x.like: unknown profile 'ork'; did you mean 'orc'"),
        ({}, {"x": {"like": "y"}, "y": {"like": "x"}}, "profiles.x.like: following 'like'"),
        ({"rank": {"to": [9, 5]}}, {"x": {"like": "orc"}}, "a 'rank' needs a 'count'"),
        ({"count": 2, "rank": {"to": [5.5, 5]}}, {"x": {"like": "orc"}}, "x2 overlaps x1"),
        ({"count": 2, "rank": {"to": [30, 5]}}, {"x": {"like": "orc"}}, "x2 is not wholly on"),
    ],
)
def test_a_fault_is_told_once(model, profiles, problem):
    with pytest.raises(ScenarioError) as error:
        load_scenario(table({"profile": "x", "at": [5, 5]} | model, profiles=profiles))
    assert problem in error.value.problems[0]
    assert len(error.value.problems) == 1 + ("y" in profiles)
