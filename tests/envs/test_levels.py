"""What the generated tables promise."""

import json
import math

import numpy as np
import pytest
import shapely
from playing import DRILLS, DRILLS_V1, TASKS, TASKS_V1
from tables import man

from sbg_env import Game, ScenarioError, evaluate, load_scenario, scripted
from sbg_env._scenario import library

LEVELS = range(10_000, 10_200)
WALKER = "minas_tirith_warrior"


def shape_of(piece):
    return (
        shapely.Polygon(piece["polygon"])
        if "polygon" in piece
        else shapely.Point(piece["circle"][:2])
    )


def alone(table, x, y, profile=WALKER, **keys):
    """A level with one model on it."""
    return Game(table | {"sides": {"good": {"models": [man("a", x, y, profile)]}}} | keys, seed=0)


def test_the_tests_know_every_task():
    assert sorted(library.tasks()) == sorted(TASKS + TASKS_V1)


@pytest.mark.parametrize("task", [*TASKS, *DRILLS_V1, "patrol"])
def test_levels_differ_and_load_again_from_their_own_text(task):
    levels = [load_scenario(task, level) for level in range(12)]
    assert len({json.dumps(level.to_dict()["terrain"]) for level in levels}) == 12
    for level in levels:
        assert load_scenario(json.loads(json.dumps(level.to_dict()))) == level


@pytest.mark.parametrize("task", ["skirmish", "ruins", "reconnoitre", "domination"])
def test_a_mirrored_table_looks_the_same_from_both_sides(task):
    for level in range(25):
        table = load_scenario(task, level).to_dict()
        points = [
            (*point, piece.get("height", 0))
            for piece in table["terrain"]
            for point in [*shape_of(piece).centroid.coords, *piece.get("ladders", [])]
        ]
        points = np.array(points + [(*marker, -1) for marker in table["goal"].get("markers", [])])
        turned = points * (-1, -1, 1) + (*table["board"], 0)
        assert np.linalg.norm(points[:, None] - turned, axis=2).min(axis=1).max() < 0.02


@pytest.mark.parametrize("task", [*DRILLS, "skirmish", "ruins", "domination"])
def test_every_marker_can_be_reached(task):
    agent, rng = scripted("pathfinder"), np.random.default_rng(0)
    for level in LEVELS[: 8 if task in ("ruins", "domination") else 25]:
        scenario = load_scenario(task, level)
        start = Game(scenario, seed=0).models[0]
        for marker in scenario.markers:
            goal = scenario.to_dict()["goal"] | {"markers": [marker]}
            game = alone(scenario.to_dict(), start.x, start.y, goal=goal, turns=14)
            while not game.over and game.score["good"] == 0:
                game.play(agent.act(game, rng), dice=[5, 1])
            assert game.score["good"] > 0, (level, marker)


@pytest.mark.parametrize("task", ["climb", "skirmish", "ruins", "domination"])
def test_a_raised_marker_has_two_approaches_that_one_base_cannot_block(task):
    raised = 0
    for level in LEVELS[:50]:
        table = load_scenario(task, level).to_dict()
        for piece in table["terrain"]:
            under = shape_of(piece).intersects(shapely.MultiPoint(table["goal"]["markers"]))
            if under and piece.get("height"):
                raised += 1
                anywhere = piece.get("climbable") or piece["height"] <= 1.1
                ways = shapely.MultiPoint(piece["polygon"] if anywhere else piece["ladders"])
                # A base and its zone span 3", and the model that comes up is 1" across.
                assert 2 * shapely.minimum_bounding_radius(ways) > 4 - 0.01, (level, piece)
    assert raised > 15


def reachable(game, done, depth=3):
    """Whether a few of the offered orders, the nearest first, can bring the model to a state."""
    results = []
    for order in game.options("a"):
        after = game.copy()
        events = after.play(order, dice=[1])
        if done(after.model("a"), events):
            return True
        if order.verb == "move" or after.model("a").on_face:
            results.append(after)
    results.sort(key=lambda after: done.distance(after.model("a")))
    return depth > 1 and any(reachable(after, done, depth - 1) for after in results[:3])


class UpOrDown:
    def __init__(self, ladder, level):
        self.ladder, self.level = ladder, level

    def __call__(self, model, events):
        climbed = events[0].kind == "climb" and not events[0].dice
        return (
            climbed and not model.on_face and model.z == self.level and self.distance(model) < 1.5
        )

    def distance(self, model):
        return math.dist((model.x, model.y), self.ladder) - 10 * model.on_face


class Through:
    def __init__(self, gap, beyond):
        self.gap, self.beyond = gap, beyond

    def __call__(self, model, events):
        leg = events[0].kind == "move" and shapely.LineString(events[0].path)
        return bool(leg) and leg.crosses(self.gap)

    def distance(self, model):
        return math.dist((model.x, model.y), self.beyond)


def fitting(table, points):
    """A game with the model at the first of some points where its base fits."""
    for x, y in points:
        try:
            return alone(table, x, y, turns=9)
        except ScenarioError:
            continue
    return None


def beside(point, normal):
    """Places off to one side of the straight approach, so that the fan is not lined up with it."""
    (x, y), (nx, ny) = point, normal
    return [
        (x + out * nx - side * ny, y + out * ny + side * nx)
        for out, side in ((1.7, 0.9), (0.9, -0.4), (0.7, 0))
    ]


def test_every_ladder_can_be_used_through_the_discrete_actions():
    used = 0
    for task, levels in (
        ("skirmish", LEVELS[:140]),
        ("climb", LEVELS[140:180]),
        ("ruins", LEVELS[180:]),
    ):
        for level in levels:
            table = load_scenario(task, level).to_dict()
            for piece in table["terrain"]:
                for ladder in piece.get("ladders", []):
                    out = np.subtract(ladder, shape_of(piece).centroid.coords[0])
                    out /= np.linalg.norm(out)
                    for way, level_after in ((out, piece["height"]), (-out, 0)):
                        game = fitting(table, beside(ladder, way))
                        assert game, (task, level, ladder)
                        assert reachable(game, UpOrDown(ladder, level_after)), (task, level, ladder)
                        used += 1
    assert used > 800


def test_every_doorway_that_a_base_fits_can_be_used_through_the_discrete_actions():
    used = 0
    for task, levels in (
        ("domination", LEVELS[:20]),
        ("jump", LEVELS[20:140]),
        ("escape", LEVELS[140:175]),
        ("ruins", LEVELS[175:]),
    ):
        for level in levels:
            table = load_scenario(task, level).to_dict()
            walls = [shape_of(p) for p in table["terrain"] if p.get("name") in ("ruin", "wall")]
            for gap in doorways(walls):
                (ax, ay), (bx, by) = gap.coords
                middle = np.array(gap.centroid.coords[0])
                for way in np.array([(ay - by, bx - ax), (by - ay, ax - bx)]) / gap.length:
                    game = fitting(table, beside(middle, way))
                    if game and game.model("a").z == 0:
                        assert reachable(game, Through(gap, middle - way)), (task, level, middle)
                        used += 1
    assert used > 400


def doorways(walls):
    solid = shapely.get_parts(shapely.union_all(walls))
    for index, first in enumerate(walls):
        for second in walls[:index]:
            gap = shapely.shortest_line(first, second)
            if (
                25 / 25.4 <= gap.length <= 2.2
                and shapely.distance(gap.centroid, solid).min() >= 0.5
            ):
                yield gap


def test_a_doorway_exactly_as_wide_as_the_base_has_an_aimed_action():
    cos, sin = math.cos(0.3), math.sin(0.3)

    def turned(x, y):
        return 12 + x * cos - y * sin, 12 + x * sin + y * cos

    half = 25 / 25.4 / 2
    jambs = [[turned(x, s * y) for x, y in ((0, half), (1, half), (1, 9), (0, 9))] for s in (1, -1)]
    table = {
        "board": [24, 24],
        "terrain": [{"kind": "impassable", "polygon": jamb} for jamb in jambs],
    }
    gap = shapely.LineString([turned(0.5, -half), turned(0.5, half)])
    assert reachable(alone(table, *turned(-2, 1.3)), Through(gap, turned(-1, 0)))


@pytest.mark.parametrize(("task", "risk"), [("jump", "jump"), ("leap", "leap"), ("climb", "climb")])
def test_the_better_way_through_a_drill_changes_with_the_level(task, risk):
    risked = []
    for level in range(60):
        game, dice = Game(load_scenario(task, level), seed=level), 0
        while not game.over:
            order = scripted("pathfinder").act(game, np.random.default_rng())
            dice += sum(len(e.dice) for e in game.play(order) if e.kind == risk)
        risked.append(dice > 0)
    assert 0.2 < np.mean(risked) < 0.8


def test_going_straight_through_the_thicket_is_sometimes_right_and_sometimes_too_slow():
    straight, routed = (
        evaluate(name, "thicket", games=100).games for name in ("greedy", "pathfinder")
    )
    assert 0.1 < np.mean([a.points < b.points for a, b in zip(straight, routed, strict=True)]) < 0.9


def test_some_climb_levels_start_on_top():
    assert 10 < sum(Game(load_scenario("climb", level)).models[0].z > 0 for level in range(50)) < 40


def test_a_task_with_no_room_is_refused_with_its_line(tmp_path):
    file = tmp_path / "crowded.yaml"
    file.write_text(
        "board: [10, 10]\ngoal: {kind: hold}\ngenerate:\n  features:\n"
        "    - {kind: platform, marker: true, count: 9, length: 6}\n"
    )
    with pytest.raises(ScenarioError, match=r"crowded.yaml, line 5.*no room"):
        load_scenario(file)
