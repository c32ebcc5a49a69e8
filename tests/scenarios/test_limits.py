"""Tables at the limits play, and those past them are refused. benchmarks/loading.py times both."""

import math

import gymnasium as gym
import pytest
import shapely

from sbg_env import Game, ScenarioError, load_scenario


def table(terrain=(), models=1, board=144):
    sides = {
        side: {"deploy": {"rect": [0, y, 144, y + 10]}, "models": [{"profile": "orc", "count": n}]}
        for side, y, n in (("good", 0, models), ("evil", 134, models))
    }
    return {"board": [board, board], "priority": "good", "terrain": list(terrain), "sides": sides}


def star(x, y, radius, corners):
    dent = min(0.3, 10 / corners)
    polar = ((radius * (1 - dent * (i % 2)), math.tau * i / corners) for i in range(corners))
    points = [[x + r * math.cos(angle), y + r * math.sin(angle)] for r, angle in polar]
    return {"kind": "obstacle", "height": 1, "polygon": points}


def stars(count, corners):
    return [star(14 + 3.7 * (i % 32), 14 + 3.7 * (i // 32), 1.2, corners) for i in range(count)]


@pytest.mark.parametrize(
    "make",
    [
        lambda: table(models=256, board=240),
        lambda: table(stars(1_000, 25)),
        lambda: table([star(72, 72, 50, 25_000)]),
    ],
    ids=["models and board", "many polygons", "one polygon"],
)
def test_a_table_at_the_limits_plays(make):
    scenario = load_scenario(make())
    game = Game(scenario, seed=0)
    game.play(game.options("orc1")[0])
    env = gym.make("sbg/Custom-v0", scenario=scenario, illegal="raise")
    _, info = env.reset(seed=0)
    env.step(info["action_mask"].argmax())


def test_a_large_polygon_is_cut_into_triangles_with_nothing_lost():
    piece = star(72, 72, 50, 9_000)
    patches = load_scenario({"board": [144, 144], "terrain": [piece]})._layout.patches
    triangles = [shapely.Polygon(zip(p.xs[:3], p.ys[:3], strict=True)) for p in patches]
    assert shapely.area(triangles).sum() == pytest.approx(shapely.Polygon(piece["polygon"]).area)


def tangle():
    points = star(72, 72, 50, 1_600)["polygon"]
    return table({"kind": "pit", "depth": 1, "polygon": points[i::400]} for i in range(400))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: table(models=257), "at most 256, not 257"),
        (lambda: table(board=241), "at most 240, not 241"),
        (lambda: table(stars(1_001, 4)), "1,000 pieces at most, not 1,001"),
        (lambda: table([star(72, 72, 50, 25_001)]), "25,000 polygon vertices at most"),
        (lambda: table([star(9, 9, 1, 4) | {"ladders": [[9, 9]] * 1_001}]), "1,000 ladders"),
        (tangle, "too intricate"),
    ],
)
def test_a_table_past_the_limits_is_refused(make, words):
    with pytest.raises(ScenarioError, match=words):
        load_scenario(make())


def test_a_side_is_counted_over_all_its_entries():
    data = table(models=200)
    data["sides"]["good"]["models"] *= 2
    with pytest.raises(ScenarioError, match="256 models a side at most, not 400"):
        load_scenario(data)


def exploding(template):
    lines = [f"a{i + 1}: &a{i + 1} " + template.format(f"*a{i}, " * 10) for i in range(7)]
    return "\n".join(["a0: &a0 {k: 1}", *lines])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: "# padding\n" * 900_000, "larger than 8 MB"),
        (lambda: "terrain: [" + "1, " * 200_000 + "]", "too large"),
        (lambda: "terrain: " + "[" * 100 + "]" * 100, "nested more than 16 deep"),
        (lambda: "[" * 100_000, "nest"),
        (lambda: exploding("[{}]"), "counting aliases"),
        (lambda: exploding("{{<<: [{}]}}"), "counting aliases"),
        (lambda: "name: " + "x" * 3_000, "2,000 characters at most"),
        (lambda: "".join(f"k{i}: 1\n" for i in range(600)), "512 keys"),
    ],
)
def test_a_huge_file_is_refused(make, words, tmp_path):
    path = tmp_path / "huge.yaml"
    path.write_text(make())
    with pytest.raises(ScenarioError, match=words):
        load_scenario(path)


def test_a_mapping_that_holds_itself_is_refused():
    data = table()
    data["terrain"].append(data)
    with pytest.raises(ScenarioError, match="nested"):
        load_scenario(data)
