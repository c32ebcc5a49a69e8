"""Played out through `Game`, each plan for an unseen puzzle earns what its proof says."""

import math
from contextlib import suppress
from itertools import takewhile
from statistics import fmean, pvariance
from typing import NamedTuple

import pytest
from tactics.unseen import FOLDER, UNSEEN

from sbg_env import Game, IllegalOrder, Order

TESTS = {"jump", "leap", "climb", "swim", "terror", "courage"}
COMBAT = {"shot", "duel"}
RESULTS = {"good": 1, None: 0.5, "evil": 0}
FEW, MANY = 50, 2500

PLANS = [
    pytest.param(name, plan, id=f"{name}-{f'mistake{number}' if number else 'answer'}")
    for name, puzzle in UNSEEN.items()
    for number, plan in enumerate([puzzle, *puzzle.mistakes])
]


class Worth(NamedTuple):
    mean: float
    variance: float = 0  # Of the mean, where combat had to be sampled.


def ending(game, order, outcome):
    """The worth of an outcome that ended the game, over all the dice of its shots and fights."""
    before = list(takewhile(lambda event: event.kind not in COMBAT, outcome.events))
    if before == outcome.events:
        return Worth(RESULTS[outcome.game.winner])
    dice, results = [die for event in before for die in event.dice], []
    for seed in range(MANY):
        trial = game.copy(seed)
        trial.play(order, dice)
        results.append(RESULTS[trial.winner])
        if len(results) == FEW and len(set(results)) == 1:
            break
    return Worth(fmean(results), pvariance(results) / len(results))


def evil_replies(game, orders):
    """The worth to Good once Evil has given those of its orders that are legal."""
    for order in [*orders, "pass"]:
        with suppress(IllegalOrder):
            (outcome,) = game.odds(order)
            if outcome.game.over:
                return ending(game, order, outcome)
            game = outcome.game
    raise AssertionError("the game did not end")


def standing_still(game):
    """An `end` for one model, so that `odds` covers its Courage test."""
    for model in game.models:
        with suppress(IllegalOrder):
            game.copy().play(order := f"{model.name} end")
            return order
    return "pass"


def worth(game, orders, follow_ups, replies):
    if game.to_move == "evil":
        assert not orders
        return min(evil_replies(game, reply) for reply in [*replies, []])
    order, *rest = orders or [standing_still(game)]
    mean = variance = 0
    for outcome in game.odds(order):
        if outcome.game.over:
            then = ending(game, order, outcome)
        else:
            sequel = rest
            for event in outcome.events:
                if event.kind in TESTS:
                    default = [] if event.result == "failed" else rest
                    sequel = follow_ups.get((event.model, event.result), default)
            then = worth(outcome.game, sequel, follow_ups, replies)
        mean += outcome.probability * then.mean
        variance += outcome.probability**2 * then.variance
    return Worth(mean, variance)


def test_every_file_has_an_answer():
    assert UNSEEN.keys() == {path.stem for path in FOLDER.glob("*.yaml")}


@pytest.mark.parametrize(("name", "plan"), PLANS)
def test_the_plan_earns_its_exact_score(name, plan):
    game = Game(FOLDER / f"{name}.yaml", seed=0)
    assert (game.to_move, game.phase) == ("good", "move")
    mean, variance = worth(game, plan.orders, plan.follow_ups, UNSEEN[name].replies)
    assert mean == pytest.approx(float(plan.score), abs=3 * math.sqrt(variance) + 1e-9)


@pytest.mark.parametrize("name", UNSEEN)
def test_each_mistake_costs_enough_and_names_a_model_that_it_orders(name):
    puzzle = UNSEEN[name]
    assert puzzle.mistakes
    for mistake in puzzle.mistakes:
        assert mistake.score <= puzzle.score - 0.04
        assert mistake.culprit in {Order.parse(order).model for order in mistake.orders}
