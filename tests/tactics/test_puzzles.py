"""Each puzzle is sound: played out through `Game`, its answer earns what the proof says."""

import math
from contextlib import suppress

import numpy as np
import pytest
from tactics.solutions import EDITION_SOLUTIONS, SOLUTIONS, Played

from sbg_env import Game, IllegalOrder, scripted
from sbg_env._scenario import library

TACTICIAN, RNG = scripted("tactician"), np.random.default_rng(0)
ALL = SOLUTIONS | EDITION_SOLUTIONS


def score(puzzle, orders, games):
    """Good's mean result with these orders, the tactician giving all that come after."""
    start, total = Game(puzzle, seed=0), 0
    for seed in range(games):
        game = start.copy(seed)
        for order in [*orders, "pass"] if orders else []:
            if (game.turn, game.to_move) == (1, "good"):
                with suppress(IllegalOrder):  # It needed a better roll.
                    game.play(order)
        while not game.over:
            game.play(TACTICIAN.act(game, RNG))
        total += {"good": 1, None: 0.5, "evil": 0}[game.winner]
    return total / games


def test_every_puzzle_has_a_solution():
    assert ALL.keys() == {name for name in library.scenarios() if name.startswith("puzzle")}


@pytest.mark.parametrize("puzzle", ALL)
def test_the_solution_earns_its_exact_score(puzzle):
    orders, exact, has_the_idea, _ = ALL[puzzle]
    games = 100 if exact == 1 else 1500
    error = math.sqrt(exact * (1 - exact) / games)
    assert has_the_idea(Played(puzzle, orders))
    assert score(puzzle, orders, games) == pytest.approx(float(exact), abs=3 * error)


@pytest.mark.parametrize("puzzle", ALL)
def test_the_tactician_punishes_the_obvious_mistakes(puzzle):
    _, exact, has_the_idea, mistakes = ALL[puzzle]
    for orders in [*mistakes, ["pass"]]:
        assert not has_the_idea(Played(puzzle, orders))
        assert score(puzzle, orders, 400) < exact - 0.1, orders


def test_the_tactician_gets_most_of_them_wrong():
    failed = [name for name, best in SOLUTIONS.items() if score(name, [], 60) < best.score - 0.1]
    assert len(failed) > len(SOLUTIONS) / 2


def test_no_discrete_action_plugs_the_gap():
    has_the_idea = SOLUTIONS["puzzle_gap"].has_the_idea
    offered = Game("puzzle_gap", seed=0).options("guard")
    assert offered
    assert not any(has_the_idea(Played("puzzle_gap", [order])) for order in offered)
