"""`advise` solves the puzzles, and whatever it prints can be played."""

import dataclasses
import json

import numpy as np
import pytest
from tables import man, position
from tactics.reading import explained, follow
from tactics.solutions import EDITION_SOLUTIONS, SOLUTIONS, Played
from tactics.unseen import FOLDER, UNSEEN

from sbg_agents import advise
from sbg_agents._advice.moves import moves_of, orders_of
from sbg_agents._advice.plans import KEY_MOVES
from sbg_agents._advice.tidying import tidied
from sbg_env import Game, Order, load_scenario, scripted
from sbg_env.toolkit.running import champion

BUDGET = 12_000


def plans_in(advice):
    return advice, *advice.alternatives, advice.standing_still


def check_ranking(advice):
    plans = plans_in(advice)
    assert [plan.score for plan in plans] == sorted((plan.score for plan in plans), reverse=True)
    assert all(plan.score > advice.standing_still.score for plan in advice.alternatives)
    assert len({plan.summary for plan in plans}) == len(plans)


def disguise(name):
    return name[::-1].upper()


def mirrored(puzzle):
    """East for west, with other names, and the models listed the other way round."""
    data = json.loads(json.dumps(load_scenario(puzzle).to_dict())) | {"name": "In the glass"}

    def flip(points):
        for point in points:
            point[::2] = [data["board"][0] - x for x in point[::2]]

    flip(data.get("goal", {}).get("markers", []))
    for piece in data.get("terrain", []):
        flip([piece["rect"], *piece.get("ladders", [])])
    for side in data["sides"].values():
        side["models"].reverse()
        for model in side["models"]:
            flip([model["at"]])
            model["name"] = disguise(model["name"])
            model["engaged"] = [disguise(name) for name in model.get("engaged", [])]
    return data


def unmirrored(order, width):
    point = order.point and (width - order.point[0], order.point[1])
    model, *targets = (name[::-1].lower() for name in (order.model, *order.targets))
    return Order(model, order.verb, point, tuple(targets))


@pytest.mark.parametrize("in_the_glass", [False, True], ids=["as shipped", "mirrored"])
@pytest.mark.parametrize("puzzle", SOLUTIONS)
def test_it_finds_the_best_idea_and_its_score(puzzle, in_the_glass):
    game = Game(mirrored(puzzle) if in_the_glass else puzzle, seed=0)
    advice = advise(game, BUDGET)
    orders = [step.order for step in advice.orders if step.order.verb != "end"]
    if in_the_glass:
        orders = [unmirrored(order, game.scenario.board[0]) for order in orders]
    assert SOLUTIONS[puzzle].has_the_idea(Played(puzzle, orders)), str(advice)
    assert advice.score == pytest.approx(float(SOLUTIONS[puzzle].score), abs=0.04)
    assert advice.interval[0] <= advice.score <= advice.interval[1]
    assert advice.standing_still.score < advice.score - 0.1
    check_ranking(advice)
    for plan in plans_in(advice):
        follow(game, plan.orders)


@pytest.mark.parametrize("puzzle", EDITION_SOLUTIONS)
def test_it_solves_the_editions_puzzles(puzzle):
    game, orders = Game(puzzle, seed=0), []
    first = advice = advise(game, BUDGET)
    if game.phase == "declare":
        orders += [advice.orders[0].order]
        game.play(orders[0])
        advice = advise(game, BUDGET)
    orders += [step.order for step in advice.orders]
    assert EDITION_SOLUTIONS[puzzle].has_the_idea(Played(puzzle, orders)), str(advice)
    assert first.score == pytest.approx(float(EDITION_SOLUTIONS[puzzle].score), abs=0.03)


@pytest.mark.parametrize("name", UNSEEN)
def test_it_solves_puzzles_that_it_was_not_tuned_on(name):
    advice = advise(Game(FOLDER / f"{name}.yaml", seed=0), BUDGET)
    assert advice.score == pytest.approx(float(UNSEEN[name].score), abs=0.02), str(advice)


def test_a_failed_test_hands_the_try_to_a_friend():
    game = Game(FOLDER / "second_try.yaml", seed=0)
    steps = explained(game, "guard jump 6.8 5.9")
    (failed,) = (fallback for fallback in steps[0].fallbacks if fallback.result == "failed")
    assert "jump" in [order.verb for order in failed.instead]
    assert "elf jump" in failed.changes
    follow(game, steps)


def test_it_says_when_a_plan_needs_a_weak_opponent():
    goal = {"kind": "hold", "markers": [[4, 4], [20, 4]], "radius": 1}
    sides = {"good": [man("a", 4, 8, "hobbit")], "evil": [man("e", 10, 6, "cave_troll")]}
    game = position(**sides, goal=goal, turns=1, spares=False)

    class Idle:
        name = "idler"

        def act(self, game, rng, model=None):
            return Order(None, "pass")

    trusting = advise(game, 2000, opponent=Idle())
    assert (trusting.score, trusting.opponent) == (1, "idler")
    assert "counts on a mistake that idler makes" in str(trusting)
    wary = advise(game, 2000)
    assert wary.score < 0.9
    assert not wary.caution


def test_a_large_plan_has_a_few_key_moves_and_groups_the_rest():
    game = after_phases("clash-v1", 0, phases=0)
    while game.phase != "move":
        game.play("pass")
    advice = advise(game, 200)
    grouped = [name for group in advice.groups for name in group.models]
    army = {model.name for model in game.models if model.side == game.to_move}
    assert len(grouped) == len(set(grouped)) == len(army) - KEY_MOVES
    worths = {step.order.model: step.worth for step in advice.orders if step.worth is not None}
    assert min(worths[name] for name in army - set(grouped)) >= max(
        worths.get(name, -1) for name in grouped
    )
    assert str(advice).index(advice.idea) < str(advice).index("The moves that matter most")
    follow(game, advice.orders)


def after_phases(task, level, phases):
    game, rng = Game(load_scenario(task, level), seed=0), np.random.default_rng(0)
    for _ in range(phases):
        phase = game.turn, game.to_move
        while (game.turn, game.to_move) == phase:
            game.play(scripted("tactician").act(game, rng))
    return game


def test_every_plan_and_fallback_in_a_skirmish_can_be_played():
    games = [after_phases("skirmish", level, phases=level) for level in range(6)]
    met = 0
    for game in games:
        check_ranking(advice := advise(game, 600))
        met += sum(follow(game, plan.orders) for plan in plans_in(advice))
    assert met >= 4


def test_reinforcements_come_on_after_those_on_the_table_have_moved():
    late = {"name": "late", "arrives": {"edge": "south"}}
    goal = {"kind": "hold", "markers": [[5, 2], [15, 12], [23, 23]], "radius": 1}
    game = position(
        good=[late, man("a", 15, 8)], evil=[man("e", 23, 23)], goal=goal, turns=1, spares=False
    )
    advice = advise(game, 2000)
    verbs = [(step.order.model, step.order.verb) for step in advice.orders]
    assert verbs.index(("a", "move")) < verbs.index(("late", "enter"))
    assert advice.standing_still.orders[-1].words == "late stays off the table"
    for plan in plans_in(advice):
        follow(game, plan.orders)


def test_in_a_drill_the_score_is_the_chance_of_success():
    advice = advise(Game("hobbit_at_the_ladder", seed=0), 500)
    assert advice.score == 1
    assert "Success is 1" in str(advice)
    assert "Evil" not in str(advice)


def test_one_seed_gives_one_advice_whatever_the_games_dice_and_changes_nothing():
    game = Game("puzzle_pincer", seed=0)
    before = game.record()
    advice = advise(game, 500, seed=3)
    assert advice == advise(game.copy(seed=1), 500, seed=3) != advise(game, 500, seed=4)
    assert game.record() == before
    with pytest.raises(dataclasses.FrozenInstanceError):
        advice.score = 1


def test_bad_input_is_refused():
    game = Game("puzzle_gang", seed=0)
    with pytest.raises(TypeError, match="advise takes a Game"):
        advise("puzzle_gang")
    with pytest.raises(ValueError, match="simulations is a whole number"):
        advise(game, simulations=0)
    with pytest.raises(ValueError, match="a seed is a whole number"):
        advise(game, seed=-1)
    game.play("pass")
    with pytest.raises(ValueError, match="the game is over"):
        advise(game)


@pytest.mark.parametrize(
    ("puzzle", "found", "plain"),
    [
        ("gap", ["guard move 3.01 4.123", "guard move 8.0123 5.4877"], "guard move 8 5.5"),
        ("gang", ["guard1 charge uruk 2.7123 4.1001"], "guard1 charge uruk"),
        ("pin", ["sam move 10.01234 10.5"], "sam move 10.01 10.5"),  # At 10, he misses the marker.
        ("trap", ["boromir charge captain 6.7512 6.5412"], "boromir charge captain 6.8 6.5"),
    ],
)
def test_orders_are_as_plain_as_keeps_their_outcome(puzzle, found, plain):
    game = Game(f"puzzle_{puzzle}", seed=0)
    moves = tidied(game, moves_of(game, [Order.parse(order) for order in found]), champion())
    assert [str(order) for order in orders_of(moves) if order.verb != "end"] == [plain]


@pytest.mark.parametrize("others", [0, 9])
def test_short_legs_before_a_charge_become_one_order_unless_they_go_round(others):
    idle = [man(f"idle{n}", 2 * n + 2, 1) for n in range(others)]
    found = [Order.parse(o) for o in ("a move 6 6", "a move 5 7", "a charge e")]
    for terrain, count in ([], 1), ([{"kind": "impassable", "circle": [5, 6, 0.1]}], 2):
        game = position(*terrain, good=[man("a", 5, 5), *idle], evil=[man("e", 5, 9)])
        moves = tidied(game, moves_of(game, found), champion())
        assert (len(moves[0].orders), moves[0].orders[-1].verb) == (count, "charge")


def test_might_is_not_spent_on_a_declaration_that_gains_nothing():
    sides = {"good": [man("hero", 5, 5, "captain")], "evil": [man("e", 20, 20)]}
    game = position(**sides, rules=2018, turns=1, spares=False)
    advice = advise(game, 200)
    assert (game.phase, str(advice.orders[0].order), advice.alternatives) == ("declare", "pass", ())
