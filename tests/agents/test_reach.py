"""Where a model can get to. The numbers are worked out on paper, for a base 1" across."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from tables import man, position, scenario, wall

from sbg_agents import reach
from sbg_env import Game, IllegalOrder

TOWER = {"kind": "obstacle", "rect": [10, 8, 16, 14], "height": 2, "climbable": True}
RIVER = {"kind": "water", "deep": True, "rect": [7, 0, 10, 24]}


def chance_of(game, model, route):
    """By the game's own odds: that the orders, played in turn, leave the model at the end."""

    def onward(game, orders):
        now = game.model(model)
        if not orders:
            there = math.dist((now.x, now.y, now.z), route.end) < 1e-5
            return float(there and now.status != "slain" and now.prone == prone)
        if now.move_left == 0 or game.turn > turn:
            return 0.0
        return sum(o.probability * onward(o.game, orders[1:]) for o in game.odds(orders[0]))

    turn, prone = game.turn, game.model(model).prone and "stand" not in map(verb, route.orders)
    return onward(game, route.orders)


def verb(order):
    return order.verb


def chance(game, x, y, model="a"):
    found = reach(game, model)
    route = found.route(x, y)
    if route is None:
        return 0.0
    assert math.dist(route.end[:2], (x, y)) <= 0.1 + 1e-6
    assert chance_of(found.game, model, route) == pytest.approx(route.chance)
    return pytest.approx(route.chance)


def test_on_open_ground_the_map_is_a_circle_of_one_move():
    places = reach(position(good=[man("a", 12, 12)]), "a").places
    inside = sum(i * i + j * j <= 48 * 48 for i in range(-48, 49) for j in range(-48, 49))
    assert len(np.unique(places, axis=0)) == inside
    assert np.hypot(places[:, 0] - 12, places[:, 1] - 12).max() == pytest.approx(6)
    assert set(places[:, 3]) == {1}


@pytest.mark.parametrize(
    ("profile", "landing", "beyond"),
    [("man", 5 / 6, 1 / 6), ("goblin", 1, 1 / 3), ("ranger", 35 / 36, 7 / 36)],
)
def test_a_jump_lands_on_a_pass_and_goes_on_after_a_six(profile, landing, beyond):
    game = position(wall(x=7.5, height=1), good=[man("a", 5, 10, profile)])
    assert [chance(game, x, 10) for x in (7, 8.5, 11, 11.2)] == [1, landing, beyond, 0]


def test_a_route_bends_round_a_corner():
    # 3.17" to the corner, 0.62" round it, and then a straight leg.
    block = {"kind": "impassable", "rect": [8, 2, 20, 11]}
    game = position(block, good=[man("a", 7.4, 7.85)])
    assert chance(game, 10, 11.5) == 1
    assert chance(game, 10.3, 11.5) == 0


def test_a_route_skirts_a_zone_and_never_ends_in_it():
    game = position(good=[man("a", 10, 10)], evil=[man("e", 12.5, 10)])
    assert chance(game, 13.5, 11.9) == 1
    assert chance(game, 15, 10) == 0
    places = reach(game, "a").places
    assert np.hypot(places[:, 0] - 12.5, places[:, 1] - 10).min() >= 2 - 1e-6


def test_a_route_threads_a_gap_between_two_zones():
    game = position(good=[man("a", 9, 11)], evil=[man("e", 12, 7.98), man("f", 12, 12.02)])
    assert chance(game, 14, 10.3) == 1


def test_a_thicket_halves_the_pace_but_not_an_elf_s():
    wood = {"kind": "difficult", "type": "wood", "rect": [7.5, 0, 24, 24]}
    game = position(wood, good=[man("a", 5, 10), man("elf", 5, 18, "elf")])
    assert [chance(game, 9, 10), chance(game, 9.2, 10), chance(game, 11, 18, "elf")] == [1, 0, 1]


def test_the_ladder_is_surer_than_the_face_and_both_are_told():
    game = position(TOWER | {"ladders": [[10, 12.5]]}, good=[man("a", 8.5, 11)])
    ladder, face = reach(game, "a").ways(10.5, 11)
    assert (ladder.crossings, ladder.chance, ladder.peril) == (("ladder",), 1, 0)
    assert (face.crossings, face.chance, face.rolls) == (("climb",), pytest.approx(5 / 6), (2,))
    assert chance_of(game, "a", face) == pytest.approx(5 / 6)


def test_a_climber_that_cannot_finish_is_told_how_far_it_gets():
    found = reach(position(TOWER, good=[man("a", 6.5, 11)]), "a")
    assert found.route(10.5, 11) is None
    nearest = found.ways(10.5, 11)[0]
    assert (nearest.on_face, nearest.end[2]) == (True, pytest.approx(1.5, abs=0.01))
    assert found.places[:, 2].max() == 0


def test_a_climber_on_a_face_goes_on_up():
    game = position(TOWER, good=[man("a", 9.5, 11, z=1.5)])
    assert [chance(game, 10.5, 11), chance(game, 15, 11)] == [5 / 6, 1 / 6]


def test_a_leap_s_peril_is_that_of_its_fall():
    # A 1 drops him 2": one hit, which wounds on a 5.
    pit = {"kind": "pit", "rect": [7, 0, 9.4, 24], "depth": 2}
    route = reach(position(pit, good=[man("a", 5, 10)]), "a").route(9.9, 10)
    assert (route.chance, route.peril) == pytest.approx((5 / 6, 1 / 18))


def test_a_swimmer_keeps_half_its_move_on_a_pass_and_all_on_a_six():
    game = position(RIVER, good=[man("a", 5.5, 10)])
    assert [chance(game, x, 10) for x in (6.5, 8.9, 11.4, 11.7)] == [1, 5 / 6, 1 / 6, 0]
    afloat = position(RIVER, good=[man("a", 8.5, 10)])
    assert [chance(afloat, x, 10) for x in (8.5, 11.4, 14.4)] == [1, 5 / 6, 1 / 6]


def test_a_prone_model_stands_for_half_its_move():
    game = position(good=[man("a", 5, 10, prone=True)])
    assert [chance(game, x, 10) for x in (6, 8, 8.2)] == [1, 1, 0]


def test_a_reinforcement_comes_on_anywhere_along_its_edge():
    game = position(good=[{"name": "a", "arrives": {"turn": 1, "edge": "south"}}])
    assert [chance(game, 20, 5.5), chance(game, 3, 5.5), chance(game, 20, 5.8)] == [1, 1, 0]


def test_an_exit_is_reached_by_leaving():
    goal = {"kind": "escape", "exits": {"good": "north"}}
    game = position(good=[man("a", 12, 19)], goal=goal)
    (order,) = reach(game, "a").route(12, 24).orders
    assert game.play(order)[-1].kind == "escape"


def test_a_charge_beyond_a_wall_needs_a_six():
    game = position(wall(x=7.5, height=1), good=[man("a", 5, 10)], evil=[man("e", 10.1, 10)])
    ((enemy, route),) = reach(game, "a").charges.items()
    assert (enemy, route.chance, route.rolls) == ("e", pytest.approx(1 / 6), (6, None))


@pytest.mark.parametrize("has_moved", [False, True])
def test_the_side_that_is_not_to_move_is_mapped_as_if_it_were(has_moved):
    game = position(good=[man("a", 5, 10)], evil=[man("e", 18, 10)])
    if has_moved:
        game.play("pass")
    before = game.position()
    model, x = ("a", 11) if has_moved else ("e", 12)
    assert chance(game, x, 10, model) == 1
    assert game.position() == before


def test_an_engaged_model_stays_and_a_slain_one_is_refused():
    game = position(good=[man("a", 5, 10), man("b", 2, 2, status="slain")], evil=[man("e", 8, 10)])
    game.play("a charge e")
    assert reach(game, "e").places.tolist() == [[8, 10, 0, 1]]
    with pytest.raises(IllegalOrder, match="no longer on the table"):
        reach(game, "b")


def test_places_on_a_crowded_table_replay_with_their_chances():
    wood = {"kind": "difficult", "circle": [8, 6.5, 1.2]}
    fence = {"kind": "obstacle", "polygon": [[3, 12], [8, 13], [8, 13.3], [3, 12.3]], "height": 1}
    pool = {"kind": "water", "deep": True, "circle": [3.5, 8, 1.5]}
    game = position(
        *(TOWER | {"ladders": [[10, 12]]}, wood, fence, pool),
        good=[man("a", 7.5, 10), man("b", 6, 10.8, prone=True)],
        evil=[man("e", 12.2, 9), man("f", 5, 15.5)],
    )
    found, rng = reach(game, "a"), np.random.default_rng(0)
    chances = np.unique(found.places[:, 3])
    assert len(chances) >= 3
    for claimed in chances:
        for x, y, z, _ in rng.choice(found.places[found.places[:, 3] == claimed], 4).tolist():
            route = found.route(x, y, within=0)
            assert route.end == pytest.approx((x, y, z), abs=1e-5)
            assert chance_of(game, "a", route) == pytest.approx(route.chance)
            assert route.chance >= claimed  # At a region's very edge, an exact aim may do better.


@pytest.fixture
def file(sbg):
    data = scenario(wall(x=7.5, height=1), good=[man("a", 5, 10)], evil=[man("e", 10.1, 13)])
    Path("wall.json").write_text(json.dumps(data))
    return "wall.json"


def test_the_command_gives_orders_that_replay(sbg, file):
    data = sbg("reach", file, "a", "--to", 10, 9, "--json").data
    assert data["chance"] == pytest.approx(1 / 6)
    game = Game(file)
    for order in data["orders"]:
        game.play(order, dice=[6])
    assert (game.model("a").x, game.model("a").y) == pytest.approx((10, 9))
    assert [round(6 * way["chance"]) for way in data["ways"]] == [1, 5, 6]
    far = sbg("reach", file, "a", "--to", 20, 9, "--json").data
    assert (far["chance"], far["orders"]) == (0, [])


def test_the_command_tells_the_ways_and_draws_them(sbg, file):
    out = sbg("reach", file, "a", "--to", 10, 9, "--out", "map.png").out
    assert "To (10, 9): 1 in 6 (17%)." in out
    assert "needs a 6, ends at (8.5, 9.3)" in out
    assert Image.open("map.png").width > 1000
    sbg("reach", file, "a", "--out", "map.svg")
    assert "5 in 6 (83%)" in Path("map.svg").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["b"], "unknown model 'b'"),
        (["a", "--to", 30, 2], "off the board"),
        (["a", "--to", "nan", 2], "off the board"),
        (["a", "--out", "map.pdf"], ".png or .svg"),
    ],
)
def test_bad_input_is_named(sbg, file, arguments, cause):
    result = sbg("reach", file, *arguments)
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


def test_a_flyer_reaches_over_a_wall_and_terror_lowers_the_chance_of_a_charge():
    crag = {"kind": "impassable", "rect": [7, 0, 8, 24], "height": 1}
    good, evil = [man("a", 4, 10, "bird")], [man("e", 12, 16, "wraith")]
    found = reach(position(crag, good=good, evil=evil, rules=2018), "a")
    assert found.route(15, 10).crossings == ("fly",)
    assert found.route(17, 10) is None
    assert found.places[:, 0].max() == 16
    assert found.charges["e"].chance == pytest.approx(21 / 36)


def test_a_broken_heros_reach_is_that_of_its_march():
    game = position(
        wall(7.5, 1), good=[man("a", 2, 10, "captain")], rules=2018, broken={"good": True}
    )
    game.play("a heroic_march")
    found = reach(game, "a")
    assert (found.route(8.5, 10).chance, found.route(11, 10).chance) == pytest.approx((1, 1 / 6))


def test_a_marker_counts_from_the_edge_of_the_base(sbg, tmp_path):
    goal = {"kind": "hold", "markers": [[13.4, 5]], "radius": 2}
    game = position(good=[man("a", 5, 5)], goal=goal)
    found = reach(game, "a")
    assert found.route(13.4, 5, within=2) is None
    best = found.ways_to_marker(0)[0]
    assert (best.short, best.chance) == (0, 1)
    (tmp_path / "table.json").write_text(json.dumps(game.position()))
    assert (
        "To the marker at (13.4, 5): certain" in sbg("reach", "table.json", "a", "--marker", 0).out
    )
    assert "there is no marker 1" in sbg("reach", "table.json", "a", "--marker", 1).err
