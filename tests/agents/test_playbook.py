"""A tactic's worth, on tables where it can be worked out on paper."""

import json
from pathlib import Path

import numpy as np
import pytest
from tables import man, scenario, wall
from tactics.solutions import EDITION_SOLUTIONS

from sbg_agents._playbook.alternatives import alternatives
from sbg_agents._playbook.book import write_book
from sbg_agents._playbook.choices import choices_in
from sbg_agents._playbook.heroics import EDITION_TACTICS
from sbg_agents._playbook.tactics import TACTICS, detections
from sbg_agents._playbook.worth import interval_of, replay
from sbg_env import Game, Order, load_scenario, policy_agent, scripted
from sbg_env._runtime.match import play_game

PATHFINDER, TACTICIAN = scripted("pathfinder"), scripted("tactician")


def dash(wall_ends):
    """One turn to reach a marker just behind a wall, which runs north to `wall_ends`."""
    fence = wall(x=7.5, height=1) | {"rect": [7.5, 0, 8, wall_ends]}
    goal = {"kind": "hold", "markers": [[8.6, 10]], "radius": 0.5}
    return scenario(fence, good=[man("a", 5, 10)], spares=False, turns=1, goal=goal)


def worth(table, agent, name="risky crossing"):
    book = write_book(agent, table, PATHFINDER, games=40, levels="test", positions=40, seed=0)
    return next(chapter for tactic, chapter in book.chapters.items() if tactic.name == name).worth


def test_a_jump_that_is_the_only_way_in_time_is_worth_its_chance():
    found = worth(dash(wall_ends=20), PATHFINDER)
    assert (found.verdict, found.without_it) == ("helps", 0)
    assert found.interval == pytest.approx((5 / 6, 5 / 6), abs=0.05)


def test_a_jump_where_there_was_time_to_walk_round_costs_its_risk():
    found = worth(dash(wall_ends=10.6), scripted("greedy"))
    assert (found.verdict, found.without_it) == ("hurts", 1)
    assert found.mean == pytest.approx(-1 / 6, abs=0.03)


def test_a_tactic_that_only_goes_with_winning_shows_nothing():
    # Whoever starts near the steps takes them, and holds the marker with or without them.
    steps = {"kind": "obstacle", "rect": [2, 12, 10, 16], "height": 1, "ladders": [[6, 12]]}
    goal = {"kind": "hold", "markers": [[6, 12]], "radius": 4}
    table = scenario(steps, good=[man("a", 6, 10)], spares=False, turns=1, goal=goal)

    class Climber:
        def act(self, game, rng, model=None):
            return Order.parse("a climb 6 14" if game.model("a").z == 0 else "a end")

    found = worth(table, Climber(), "taking high ground")
    assert (found.with_it, found.mean, found.verdict) == (1, 0, "nothing shown")


def test_positions_from_one_game_count_as_one():
    gains = np.array([0.1, 0.3, -0.1, 0.2, 0.0])
    low, high = interval_of(gains, range(5))
    assert (low, high) == pytest.approx((0.1 - 2.776 * 0.0707, 0.1 + 2.776 * 0.0707), abs=1e-3)
    assert interval_of(gains.repeat(20), np.arange(5).repeat(20)) == pytest.approx((low, high))


@pytest.fixture(scope="module")
def choices():
    game = play_game(load_scenario("skirmish", 3), scripted("tactician"), PATHFINDER, seed=0)
    return list(choices_in(game, "good"))


def test_alternatives_are_legal_and_avoid_the_tactic(choices):
    uses = {tactic: choice for choice in choices for tactic in TACTICS if tactic.detect(choice)}
    assert len(uses) >= 3
    for tactic, choice in uses.items():
        others = alternatives(choice, tactic)
        assert others
        for other in others:
            game = choice.before.copy()
            for played in other.plays:
                game.play(played.order)
            assert other.made
            assert not tactic.detect(other)


def test_the_same_dice_give_the_same_games_and_other_dice_others(choices):
    seeds = np.tile(np.arange(20, dtype=np.uint64) * 7919, (2, 1))
    first_legal = policy_agent(lambda _, masks: masks.argmax(axis=1))
    margins = replay([choices[0]] * 2, seeds, first_legal, PATHFINDER)[1]
    assert margins[0].tolist() == margins[1].tolist()
    assert len(set(margins[0])) > 1


def test_a_test_s_die_does_not_shift_the_dice_after_it():
    # Whether b jumps or stays, the game hangs on one fight, with the same dice.
    sides = {"good": [man("a", 15, 10), man("b", 5, 10)], "evil": [man("e", 18, 10)]}
    game = Game(scenario(wall(x=7.5, height=1), **sides, spares=False, turns=1), seed=0)
    game.play("a charge e")
    games = game.copy(), game.copy()
    games[0].play("b jump 20 10")
    games[1].play("b end")
    both = [list(choices_in(played, "good"))[-1] for played in games]
    seeds = np.tile(np.random.default_rng(0).integers(2**63, size=60, dtype=np.uint64), (2, 1))
    jumped, stayed = replay(both, seeds, PATHFINDER, PATHFINDER)[0].tolist()
    assert jumped == stayed
    assert set(stayed) == {0.5, 1}


def test_the_command_counts_tactics_and_verbs(sbg):
    Path("dash.json").write_text(json.dumps(dash(wall_ends=20)))
    arguments = "playbook", "pathfinder", "dash.json", "--games", 12, "--json"
    data = sbg(*arguments, "--out", "book.html").data
    assert data == sbg(*arguments).data
    assert data["verbs"]["jump"] == data["tests"]["jump"] == data["games"] == 12
    verdicts = {tactic["name"]: tactic["verdict"] for tactic in data["tactics"]}
    assert verdicts == {t.name: "not seen" for t in TACTICS} | {"risky crossing": "helps"}
    assert "Where its moves end" in Path("book.html").read_text()


def test_with_too_few_games_no_worth_is_claimed(sbg):
    out = sbg("playbook", "tactician", "--games", 2).out
    assert "not measured" in out
    assert "helps" not in out


def test_a_page_must_be_html(sbg):
    result = sbg("playbook", "tactician", "--out", "book.pdf")
    assert (result.status, result.err) == (2, "sbg: --out is an .html file, not 'book.pdf'\n")


@pytest.mark.parametrize(
    ("puzzle", "tactic"),
    [
        ("spear", "supporting"),
        ("banner", "bringing the banner"),
        ("archer", "keeping a shot"),
        ("stand_fast", "standing fast"),
        ("eagle", "swooping"),
        ("heroic_move", "heroic move"),
    ],
)
def test_each_of_the_editions_tactics_is_seen_in_its_puzzle(puzzle, tactic):
    def seen(orders):
        game = Game(f"puzzle_{puzzle}", seed=0)
        while game.to_move != "good" or (game.phase != "move" and "heroic" not in orders[0]):
            game.play("pass")
        for order in [*orders, "pass"]:
            if (game.turn, game.to_move) == (1, "good"):
                game.play(order, [6] * 6)
        choices = choices_in(game, "good")
        return {found.name for c in choices for found, _ in detections(c, EDITION_TACTICS)}

    solution = EDITION_SOLUTIONS[f"puzzle_{puzzle}"]
    assert tactic in seen(solution.orders)
    otherwise = {"eagle": ["eagle end"], "stand_fast": ["west end", "east end", "captain end"]}
    assert tactic not in seen(otherwise.get(puzzle, solution.mistakes[0]))


def test_a_heroic_move_is_weighed_against_passing():
    class Solver:
        def act(self, game, rng, model=None):
            orders = map(Order.parse, [*EDITION_SOLUTIONS["puzzle_heroic_move"].orders, "pass"])
            return next(order for order in orders if game._is_legal(order))

    book = write_book(Solver(), "puzzle_heroic_move", TACTICIAN, 24, "test", positions=12, seed=0)
    (found,) = (c.worth for tactic, c in book.chapters.items() if tactic.name == "heroic move")
    assert (found.verdict, found.with_it) == ("helps", 1)
