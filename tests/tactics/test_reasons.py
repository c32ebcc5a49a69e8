"""A reason is given where it holds, and withheld where it only looks so."""

import math
import random

import pytest
from random_play.sources import nasty_scenario
from tables import man, position, wall
from tactics.reading import explained, follow
from tactics.solutions import EDITION_SOLUTIONS, SOLUTIONS

from sbg_agents._advice.bounds import Bounds
from sbg_agents._advice.moves import attempt
from sbg_agents._advice.threats import foes_in
from sbg_env import Game, Order
from sbg_env._analysis.positions import markers_of


def reasons(puzzle, *orders):
    game = Game(f"puzzle_{puzzle}", seed=0) if isinstance(puzzle, str) else puzzle
    return " | ".join(step.why for step in explained(game, *orders))


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        ("gap", "the ruin and the old wall, so neither orc1 nor orc2 can reach the marker"),
        ("pin", "pins troll, which could otherwise charge frodo"),
        ("gang", "83% to win the duel, up from 75%"),
        ("trap", "leaves captain no way to back off"),
        ("pincer", "leaves orc no way to back off"),
        ("rescue", "draws troll off frodo, whose chance in the duel goes from 13% to 50%"),
        ("wall", "defends the wall against captain"),
        ("high_ground", 'gains 2" of high ground'),
        ("leap", "takes the north-east marker"),
        ("bridge", "is within one move of the marker"),
        ("hide", "is out of sight, so warg cannot charge it"),
        ("sentry", "takes away uruk's control zone, and clears the way for frodo"),
        ("doorway", "clears the way for elf"),
        ("six", "pins messenger, which could otherwise escape"),
    ],
)
def test_a_solution_has_its_reason_and_a_mistake_does_not(puzzle, reason):
    solution = SOLUTIONS[f"puzzle_{puzzle}"]
    assert reason in reasons(puzzle, *solution.orders)
    assert reason not in reasons(puzzle, *solution.mistakes[-1])


def test_a_screen_in_the_open_holds_only_while_its_zone_does():
    game = position(
        good=[man("a", 12, 13), man("b", 10, 7.5, move_left=0)], evil=[man("e", 10, 14)]
    )
    assert "e cannot reach b without charging the screen" in reasons(game, "a move 10 11")


def test_an_enemy_that_has_moved_is_not_pinned():
    pair = {"good": [man("a", 5, 5)], "evil": [man("e", 9, 5)]}
    assert "pins e" in reasons(position(**pair), "a charge e")
    assert "pins" not in reasons(position(**pair, priority="evil", to_move="good"), "a charge e")


def test_a_riders_duel_counts_his_extra_attack():
    game = position(good=[man("a", 5, 5, "horseman")], evil=[man("e", 9, 5)])
    assert "wins the duel 66% of the time" in reasons(game, "a charge e")  # 143 in 216.


def test_a_leg_says_what_it_goes_round():
    game = position(good=[man("a", 5, 5), man("b", 7, 5)])
    assert reasons(game, "a move 7 6.5", "a move 9 5").startswith("goes round b |")
    assert "goes round" not in reasons(game, "a move 5 7", "a move 4 8")


def test_a_charge_after_a_jump_needs_a_six():
    jump, charge, *_ = explained(Game("puzzle_six", seed=0), *SOLUTIONS["puzzle_six"].orders)
    assert (jump.needs, jump.chance, charge.chance) == (6, pytest.approx(1 / 6), 1)
    assert [fallback.rolls for fallback in jump.fallbacks] == [(1,), (2, 3, 4, 5)]


def test_a_mere_walk_after_a_six_is_a_fallback():
    game = position(wall(7.5, 1), good=[man("a", 5, 10)])
    steps = explained(game, "a jump 20 10", "a move 10 10")
    failed, flawless = steps[0].fallbacks
    assert (steps[0].needs, failed.words) == (2, "a stops short at (7, 10)")
    assert [str(step.order) for step in flawless.orders] == ["a move 10 10"]
    assert follow(game, steps) == 2


def test_a_failed_jump_that_blocks_a_friend_gives_it_other_orders():
    game = position(wall(7.5, 1), good=[man("a", 6, 10), man("b", 4.5, 9.5)])
    steps = explained(game, "a jump 20 10", "b jump 7 10.5")
    assert [fallback.resumes for fallback in steps[0].fallbacks] == [False, True]
    follow(game, steps)


@pytest.mark.parametrize(
    ("profile", "needs", "chance"), [("man", 2, 5 / 6), ("goblin", 1, 1), ("ranger", 2, 35 / 36)]
)
def test_a_tests_chance_follows_the_special_rules(profile, needs, chance):
    game = position(wall(7.5, 1), good=[man("a", 5, 10, profile)])
    steps = explained(game, "a jump 20 10")
    assert (steps[0].needs, steps[0].chance) == (needs, pytest.approx(chance))
    follow(game, steps)


def rambles(foe, rng, verbs):
    """Places that the enemy gets to by random orders, with a 6 for every test."""
    for _ in range(30):
        game = foe.game
        for _ in range(4):
            at, angle, far = game.model(foe.name), rng.uniform(0, 7), rng.uniform(0.5, 6)
            aim = at.x + far * math.cos(angle), at.y + far * math.sin(angle)
            if deed := attempt(game, Order(foe.name, rng.choice(verbs), aim), (6,)):
                game = deed.after
                yield game


@pytest.mark.parametrize("seed", range(6))
def test_no_enemy_gets_where_it_is_said_not_to(seed):
    start, rng, claims = Game(nasty_scenario(seed), seed=0), random.Random(seed), 0
    friends = [m.name for m in start.models if (m.side, m.status) == (start.to_move, "table")]
    for foe in foes_in(start):
        bounds, markers = Bounds(foe), range(len(start.scenario.markers))
        kept = {name: bounds.kept_from_model(name) for name in friends}
        kept |= {marker: bounds.kept_from_marker(marker) for marker in markers}
        for verbs in (["move"], ["move", "jump", "leap", "climb", "swim"]):
            barred = [w for w, p in kept.items() if p is not None and not (p.faces and verbs[1:])]
            claims += len(barred)
            for game in rambles(foe, rng, verbs):
                assert not set(barred) & set(markers_of(game, foe.name))
                for name in set(barred) & set(friends):
                    assert not attempt(game, Order(foe.name, "charge", targets=(name,)))
    assert claims


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        ("spear", "supports guard against uruk: 58% to win the duel, up from 42%"),
        ("banner", "brings the banner to guard: 58% to win the duel, up from 42%"),
        ("stand_fast", "spares west and east a Courage test"),
        ("archer", "keeps to half a Move, and has a shot at orc"),
    ],
)
def test_the_editions_have_reasons_of_their_own(puzzle, reason):
    game, solution = Game(f"puzzle_{puzzle}", seed=0), EDITION_SOLUTIONS[f"puzzle_{puzzle}"]
    while game.phase != "move":
        game.play("pass")
    assert reason in reasons(game, *solution.orders)
    assert reason not in reasons(game, *solution.mistakes[0])


def test_a_place_is_given_from_the_edge_of_the_base():
    game = position(wall(7.5, 1), good=[man("a", 5, 5)], spares=False)
    (step, _) = explained(game, "a move 5 3")
    assert step.measured == '2" west of the obstacle, and 2.5" from the south edge'


def test_a_model_that_has_not_charged_is_never_said_to_touch_an_enemy():
    game = position(good=[man("a", 5, 5)], evil=[man("e", 8, 5, prone=True)])
    assert explained(game, "a move 6.98 5")[0].measured.startswith("just clear of e, and")


def test_a_model_may_leave_a_marker_only_if_others_hold_it():
    goal, leaver = {"kind": "hold", "markers": [[5, 5]], "radius": 2}, man("a", 5, 6)
    told = "is not needed at the marker, which is held 1 to 0"
    assert told in reasons(position(good=[leaver, man("b", 5, 4)], goal=goal), "a move 5 11")
    assert "not needed" not in reasons(position(good=[leaver], goal=goal), "a move 5 11")
