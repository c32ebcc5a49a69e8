"""What `Game` makes of the editions: odds, events, refusals, positions and records."""

import json
import math
from fractions import Fraction

import pytest
from tables import DATA, man, position, wall

from sbg_env import Game, IllegalOrder, Order
from sbg_env.toolkit.analysis import fights, preview

MOVING = {"rules": 2018, "to_move": "good"}


def chances(game, order, told):
    found = {}
    for outcome in game.odds(order):
        key = told(outcome.game)
        found[key] = found.get(key, 0) + outcome.probability
    return found


def test_the_odds_of_a_broken_heros_charge_on_a_terror():
    good, evil = [man("a", 5, 10, "captain", might=0)], [man("e", 9, 10, "wraith")]
    game = position(good=good, evil=evil, broken={"good": True}, **MOVING)
    found = chances(game, "a charge e", lambda g: (g.model("a").status, g.model("a").engaged))
    plain, with_will = Fraction(26, 36), Fraction(4, 36)  # Of a 6 or more, and of just a 5.
    charges = plain * (plain + with_will) + with_will * plain
    flees = 1 - plain - with_will
    wanted = {
        ("table", True): charges,
        ("slain", False): flees,
        ("table", False): 1 - charges - flees,
    }
    assert found == pytest.approx(wanted)


def test_the_odds_of_a_fall_that_fate_may_soften():
    pit = {"kind": "pit", "rect": [7, 2, 9, 20], "depth": 2.5}
    game = position(pit, good=[man("a", 5, 10, "captain", might=0)], **MOVING)
    found = chances(game, "a leap 20 10", lambda g: (g.model("a").wounds, g.model("a").fate))
    none, one, two = (Fraction(ways, 9) / 6 for ways in (4, 4, 1))  # Of two hits that wound.
    wanted = {
        (2, 1): Fraction(5, 6) + none,
        (2, 0): one / 2,
        (1, 0): (one + two) / 2,
        (0, 0): two / 2,
    }
    assert found == pytest.approx(wanted)


def test_a_striving_hero_has_better_odds_and_a_preview_says_so():
    game = position(wall(7.5, 1), good=[man("a", 5, 10, "captain")], **MOVING)
    assert preview(game, Order.parse("a jump 20 10")).fails == 0
    game.play("a strive")
    found = chances(
        game, "a jump 20 10", lambda g: (g.model("a").move_left > 0, g.model("a").might)
    )
    sixth = 1 / 6
    wanted = {(False, 1): sixth, (False, 2): 2 * sixth} | {(True, n): sixth for n in range(3)}
    assert found == pytest.approx(wanted)


def test_a_duel_counts_its_spears_and_banners():
    good = [
        man("a", 8, 10),
        man("s", 7, 10, wargear=["spear"]),
        man("b", 4, 16, wargear=["banner"]),
    ]
    game = position(good=good, evil=[man("e", 9, 10, "hero")], **MOVING)
    game.play("a charge e")
    assert [(fight.chance, fight.exact) for fight in fights(game)] == [
        (pytest.approx(125 / 216), True)
    ]
    game.play("b move 7 13")
    (fight,) = fights(game)
    assert (fight.chance, fight.exact) == (pytest.approx(855 / 1296, abs=0.01), False)


def test_a_fight_is_told_with_what_changed_its_dice():
    good = [man("a", 8, 10, "captain"), man("s", 7, 10, wargear=["spear"])]
    evil = [man("e", 9, 10, "captain", might=0), man("b", 12, 10, wargear=["banner"])]
    game = position(good=good, evil=evil, **MOVING)
    for order in ("a charge e", "pass"):
        game.play(order)
    assert list(map(str, game.play("pass", dice=[3, 1, 2, 4, 5, 4, 1, 6, 1])))[1:-1] == [
        "s supports a.",
        "Good wins the fight of a and e (rolled 3, 1, 2, 4).",
        "The banner of b gave Evil a re-roll.",
        "a spent 2 Might on that.",
        "e backs away to (10.00, 10.00).",
        "a wounds e (rolled 5).",
        "Fate saves e from the wound (rolled 4).",
        "s fails to wound e (rolled 1).",
    ]


@pytest.mark.parametrize(
    ("orders", "reason"),
    [
        (["h move 6 10"], "heroes are still declaring; pass to declare nothing"),
        (["f heroic_move"], "f cannot declare a Heroic Move: it has no Might"),
        (["yield"], "cannot yield: there is no priority to give away now"),
        (["h heroic_move", "h heroic_march"], "heroic actions are declared before anyone moves"),
        (["h heroic_move", "g end"], "only h and its followers may move now"),
        (["h heroic_move", "f move 5 19"], 'it follows h, and must end within 6" of that hero'),
        (["h heroic_move", "h strive", "h alone"], "only for the first order of a hero"),
        (["h heroic_march", "h charge e"], "it is on a Heroic March, and may not charge"),
        (["pass", "f fly 9 13"], "f cannot fly there: it cannot fly"),
        (["pass", "g fly 18 19"], 'that is a flight of 13.00", and it has 12.00"'),
    ],
)
def test_a_refusal_gives_the_rule(orders, reason):
    good = [man("h", 5, 10, "captain"), man("f", 5, 13), man("g", 5, 19, "bird")]
    game = position(good=good, evil=[man("e", 10, 10)], rules=2018)
    for order in orders[:-1]:
        game.play(order)
    with pytest.raises(IllegalOrder, match=reason):
        game.play(orders[-1])


@pytest.mark.parametrize("order", ["a fly 9 9", "a strive", "a alone", "a heroic_march", "yield"])
def test_the_classic_rules_have_none_of_the_new_orders(order):
    game = position(good=[man("a", 5, 10, "captain")], rules="classic")
    with pytest.raises(IllegalOrder, match="the classic rules have no such order"):
        game.play(order)
    assert (game.phase, game.model("a").might) == ("move", 0)


@pytest.mark.parametrize("text", ["h heroic_move", "h Heroic Move", "h heroic-move"])
def test_a_declaration_is_read_as_it_is_typed(text):
    assert Order.parse(text) == Order("h", "heroic_move")


def test_options_has_a_heros_words_and_a_flyers_flights():
    game = position(good=[man("h", 5, 10, "captain"), man("g", 12, 12, "bird")], rules=2018)
    assert list(map(str, game.options("h"))) == ["h heroic_move", "h heroic_march"]
    game.play("h heroic_march")
    assert {"strive", "alone"} < {order.verb for order in game.options("h")}
    flights = [order.point for order in game.options("g") if order.verb == "fly"]
    assert max(math.dist(point, (12, 12)) for point in flights) == pytest.approx(12)


def test_a_position_keeps_each_step_of_a_turn():
    good = [man("h", 5, 10, "captain"), man("f", 5, 13, wargear=["bow"])]
    game = position(good=good, evil=[man("e", 15, 10, "captain")], rules=2024, phase="priority")
    orders = [
        "yield",
        "h heroic_march",
        "e heroic_move",
        "e move 14 10",
        "pass",
        "pass",
        "h strive",
    ]
    for order in [*orders, "h move 8 10", "f move 7 13", "pass"]:
        loaded = Game(json.loads(json.dumps(game.position())), seed=0)
        assert (loaded.phase, loaded.to_move, loaded.models) == (
            game.phase,
            game.to_move,
            game.models,
        )
        assert loaded.play(order, [3] * 9) == game.play(order, [3] * 9)
        assert loaded.position() == game.position()


def test_a_reserve_that_has_yet_to_roll_has_spent_nothing():
    eagle = {"name": "a", "profile": "great_eagle"}
    eagle["arrives"] = {"turn": 1, "edge": "south", "roll": 2}
    game = Game(position(good=[eagle], rules=2024, phase="priority").position(), seed=0)
    game.play("pass", [6])
    game.play("a enter 10 0")
    game.play("a fly 10 8")
    assert game.model("a").y == 8


@pytest.mark.parametrize("rules", [2018, 2024])
def test_a_stored_record_replays(rules):
    record = json.loads((DATA / "formats" / f"record-1-rules-{rules}.json").read_text("utf-8"))
    assert Game.replay(record).over
