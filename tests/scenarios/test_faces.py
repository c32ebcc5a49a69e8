"""A2 and A3: where the level changes, however the pieces overlap or touch."""

import math
import random

import numpy as np
import pytest
import shapely
import shapely.affinity
from tables import man, position, scenario

from sbg_env import load_scenario

ANGLES = [0, 1, 30, 45, 77.7, 90]


def block(rect, height=2, angle=0, **keys):
    """A rectangle, turned about the middle of the board."""
    turned = shapely.affinity.rotate(shapely.box(*rect), angle, origin=(12, 12))
    size = (
        {"kind": "obstacle", "height": height} if height >= 0 else {"kind": "pit", "depth": -height}
    )
    return size | {"polygon": list(turned.exterior.coords)} | keys


def faces(*terrain):
    return load_scenario(scenario(*terrain, spares=False))._layout.faces


def lengths(*terrain):
    """How much face there is between each pair of levels."""
    found = {}
    for face in faces(*terrain):
        found[face.low, face.high] = found.get((face.low, face.high), 0) + face.length
    return pytest.approx(found, abs=1e-4)


@pytest.mark.parametrize("angle", ANGLES)
class TestAtAnyAngle:
    @pytest.mark.parametrize("gap", [-1, -1e-6, 0, 5e-7, 1e-6])
    def test_pieces_of_one_height_that_meet_have_no_face_between(self, angle, gap):
        pair = block([8, 8, 12, 12], 2, angle), block([12 + gap, 8, 16, 12], 2, angle)
        assert lengths(*pair) == {(0, 2): 24}

    def test_a_wider_crack_has_two(self, angle):
        pair = block([8, 8, 12, 12], 2, angle), block([12.00001, 8, 16, 12], 2, angle)
        assert lengths(*pair) == {(0, 2): 32}

    @pytest.mark.parametrize("gap", [-5e-7, 0, 5e-7])
    def test_a_t_junction(self, angle, gap):
        pair = block([8, 8, 16, 9], 2, angle), block([11, 9 + gap, 12, 14], 3, angle)
        assert lengths(*pair) == {(0, 2): 17, (0, 3): 11, (2, 3): 1}

    def test_the_taller_obstacle_and_the_deeper_pit_count(self, angle):
        for sign in (1, -1):
            pair = block([8, 8, 12, 12], sign, angle), block([10, 10, 14, 14], 3 * sign, angle)
            expected = {(0, sign): 12, (0, 3 * sign): 12, (sign, 3 * sign): 4}
            assert lengths(*pair) == {tuple(sorted(k)): v for k, v in expected.items()}

    def test_a_bridge(self, angle):
        pair = block([6, 10, 18, 12], -3, angle), block([11, 9, 13, 13], 0, angle)
        assert lengths(*pair) == {(-3, 0): 28}

    def test_a_piece_given_twice_or_buried_adds_nothing(self, angle):
        tower = block([8, 8, 12, 12], 2, angle)
        assert lengths(tower, tower, block([8, 9, 10, 11], 1, angle)) == {(0, 2): 16}


def test_a_wall_that_ends_slantwise_on_a_slanting_wall():
    wall = {"kind": "obstacle", "height": 1, "polygon": [[4, 4], [13, 7], [13, 6], [4, 3]]}
    spur = wall | {"polygon": [[8, 4 + 4 / 3], [9, 4 + 5 / 3], [11, 12], [10, 12]]}
    around = sum(shapely.Polygon(piece["polygon"]).length for piece in (wall, spur))
    assert lengths(wall, spur) == {(0, 1): around - 2 * math.hypot(1, 1 / 3)}


def test_a_hairline_wedge_leaves_no_hole_in_a_longer_side():
    wedge = {"kind": "obstacle", "height": 2, "polygon": [[4, 8], [14, 8.0000015], [14, 9], [4, 9]]}
    assert lengths(block([4, 6, 16, 8]), wedge) == {(0, 2): 30}


def test_there_is_no_face_on_or_beyond_the_edge():
    assert lengths(block([-3, 8, 4, 12])) == {(0, 2): 12}
    assert lengths(block([0, 8, 4, 12])) == {(0, 2): 12}
    assert lengths(block([-3, 8, 30, 12], -2)) == {(-2, 0): 48}
    assert len(faces(block([30, 30, 40, 40]), block([-1, -1, 25, 25]))) == 0


def test_a_face_is_climbable_if_the_piece_that_forms_it_is():
    found = faces(block([4, 4, 8, 8], 2), block([8, 4, 12, 8], -2, climbable=True))
    climbable = {(face.low, face.high, face.climbable) for face in found}
    assert climbable == {(0, 2, False), (-2, 2, False), (-2, 0, True)}


def test_a_model_walks_over_a_seam():
    game = position(block([4, 4, 8, 8]), block([8.0000005, 4, 12, 8]), good=[man("a", 6, 6)])
    game.play("a move 10 6")
    assert (game.model("a").x, game.model("a").z) == (10, 2)


@pytest.mark.parametrize("seed", range(20))
def test_the_faces_crossed_on_a_walk_add_up_to_the_change_of_level(seed):
    rng = random.Random(seed)
    terrain = []
    for _ in range(10):
        x, y = rng.randint(5, 14), rng.randint(5, 14)
        rect = [x, y, x + rng.randint(1, 5), y + rng.randint(1, 5)]
        terrain.append(block(rect, rng.choice([-2, -1, 0, 1, 2]), rng.choice([30, 30, 75])))
    for piece in terrain[: seed % 2 * 10]:  # As a program would write them, and so not quite flush.
        piece["polygon"] = np.round(piece["polygon"], 6).tolist()
    found = faces(*terrain)
    lines = shapely.linestrings(
        np.array(found[["ax", "ay", "bx", "by"]].tolist()).reshape(-1, 2, 2)
    )
    for _ in range(50):
        x, y = rng.uniform(4, 20), rng.uniform(4, 20)
        under = [p for p in terrain if shapely.contains_xy(shapely.Polygon(p["polygon"]), x, y)]
        tops = [p["height"] for p in under if "height" in p]
        level = max(tops) if tops else -max((p["depth"] for p in under), default=0)
        crossed = found[shapely.intersects(lines, shapely.LineString([(0, y), (x, y)]))]
        rises = (crossed["high"] - crossed["low"]) * np.sign(crossed["ay"] - crossed["by"])
        assert rises.sum() == level


def test_groups_of_outlines_that_cannot_meet_give_the_same_faces(monkeypatch):
    rings = [{"circle": [12, 12, 2 + n / 10], "height": 9 - n / 10} for n in range(60)]
    walls = [{"rect": [12, 11, 15.05, 12], "height": 12}, {"rect": [22, -1, 25, 3], "height": 1}]
    terrain = [{"kind": "obstacle"} | piece for piece in rings + walls]
    grouped = faces(*terrain).tolist()
    monkeypatch.setattr("sbg_env._scenario.faces._FEW_PIECES", 1000)
    assert faces(*terrain).tolist() == grouped
