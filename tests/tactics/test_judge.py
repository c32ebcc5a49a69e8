"""`judge`, on plans whose exact worth is known."""

import pytest
from tables import man, position
from tactics.unseen import FOLDER, UNSEEN

from sbg_agents import judge
from sbg_agents._advice.reading import read_plan
from sbg_env import Game, IllegalOrder, Order

BUDGET = 6000


@pytest.mark.parametrize("name", UNSEEN)
def test_a_mistake_gets_its_exact_worth(name):
    orders, exact, culprit, *_ = UNSEEN[name].mistakes[0]
    verdict = judge(Game(FOLDER / f"{name}.yaml", seed=0), orders, BUDGET)
    assert verdict.score == pytest.approx(float(exact), abs=0.03)
    assert verdict.best.score > verdict.score
    assert Order.parse(verdict.costliest.order).model == culprit
    assert verdict.costliest.why in str(verdict)


def test_the_best_plan_has_no_mistake():
    verdict = judge(Game("puzzle_pin", seed=0), "sam charge troll", BUDGET)
    assert (verdict.score, verdict.best.score, verdict.costliest) == (1, 1, None)
    assert "found nothing better" in str(verdict)


def test_a_model_that_is_left_out_may_be_the_mistake():
    verdict = judge(Game("puzzle_gang", seed=0), ["guard1 charge uruk"], BUDGET)
    assert verdict.score == pytest.approx(161 / 216 * 5 / 9, abs=0.03)
    assert (verdict.costliest.order, verdict.costliest.line) == ("guard2 end", None)
    assert verdict.costliest.instead[-1].startswith("guard2 charge uruk")


def test_an_order_may_count_on_a_six():
    orders = "boromir jump 7 9.8", Order("boromir", "charge", targets=("messenger",))
    assert judge(Game("puzzle_six", seed=0), orders, 500).score == pytest.approx(1 / 6, abs=0.01)


def test_a_declaration_is_taken_as_given():
    plan = "captain heroic move\ncaptain move 6 6\nmessenger move 6 14"
    assert judge(Game("puzzle_heroic_move", seed=0), plan, 500).score == 1


def test_a_large_plan_has_its_costliest_order_too():
    good = [man(f"a{n}", 2 + 1.5 * n, 2) for n in range(9)] + [man("runner", 20, 15)]
    evil = [man(f"e{n}", 2 + 1.5 * n, 22) for n in range(9)]
    goal = {"kind": "hold", "markers": [[20, 19]], "radius": 1}
    turn = {"priority": "evil", "to_move": "good", "turns": 1, "spares": False}
    verdict = judge(
        position(good=good, evil=evil, goal=goal, **turn), "a0 move 2 3\nrunner move 20 12", 200
    )
    assert (verdict.score, verdict.best.score) == (0.5, 1)
    assert (verdict.costliest.order, verdict.costliest.line) == ("runner move 20 12", 2)


def test_numbers_remarks_and_blank_lines_are_passed_over():
    game = Game("puzzle_pin", seed=0)
    typed = "# My plan\r\n\r\n 1. sam CHARGE troll  # to pin it\r\n2) pass\r\n"
    assert judge(game, typed, 100) == judge(game, ["sam charge troll"], 100)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("- Sam charges TROLL", "sam charge troll"),
        ("* sam moves to (10, 10.5)", "sam move 10 10.5"),
        ("sam move 10,10.5", "sam move 10 10.5"),
        ('sam\tmove\t10" 10.5"', "sam move 10 10.5"),
    ],
)
def test_an_order_may_be_typed_as_a_player_would(typed, meant):
    assert read_plan(Game("puzzle_pin", seed=0), typed)[1] == [(1, Order.parse(meant))]


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("\nsam move 10 10\nsam charge troll", "line 3: sam cannot charge troll: it needs"),
        ("sam charge trol", "line 1: unknown model 'trol'; did you mean 'troll'"),
        ("sam move 10,5 10", "line 1: a point is two finite numbers of inches"),
        ("sam move 10,5 10,5", "line 1: the form of this order is: MODEL move X Y"),
        ("frodo end\nsam dance", "line 2: unknown verb 'dance'"),
        ("troll move 1 1", "line 1: troll cannot move there: it is the other side's move"),
        ("sam end\n" * 1000, "line 30: a plan here has 29 orders at most"),
    ],
)
def test_an_illegal_line_gets_its_number_and_the_rule(plan, message):
    with pytest.raises(IllegalOrder, match=message):
        judge(Game("puzzle_pin", seed=0), plan)


def test_the_orders_after_a_marching_heros_are_the_users_own():
    goal = {"kind": "hold", "markers": [[7, 12]], "radius": 1}
    good = [man("hero", 5, 5, "minas_tirith_captain"), man("a", 7, 5)]
    game = position(
        good=good, evil=[man("e", 22, 22)], goal=goal, rules="2018", turns=1, spares=False
    )
    while game.to_move != "good":
        game.play("pass")
    verdict = judge(game, "hero heroic_march\nhero move 5 6\na move 7 2", 500)
    assert (verdict.score, verdict.best.score, verdict.best.standing_still.score) == (0.5, 1, 0.5)
