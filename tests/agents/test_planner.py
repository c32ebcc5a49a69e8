import numpy as np
import pytest
from playing import TASKS, orders_of_a_phase

import sbg_agents
from sbg_env import Game, evaluate, load_scenario, scripted
from sbg_env._runtime.match import play_game

MARKER = {"kind": "hold", "markers": [[9, 10]], "radius": 0.5}


def test_it_beats_the_tactician_that_it_starts_from():
    result = evaluate(sbg_agents.load("planner-400"), "skirmish", "tactician", 80, range(20))
    assert result.interval[0] > 0.5


def test_it_never_sees_the_real_dice():
    game = Game("skirmish", seed=0)
    plans = [orders_of_a_phase(game.copy(dice), sbg_agents.load("planner-200")) for dice in (1, 2)]
    assert plans[0] == plans[1]
    assert plans[0] != orders_of_a_phase(game, sbg_agents.load("planner-200"), seed=1)


def test_a_game_is_the_same_alone_or_among_others():
    planner = sbg_agents.load("planner-40")
    among_others = evaluate(planner, "skirmish", games=4, levels=[0]).games[0]
    level = load_scenario("skirmish", 0)
    alone = play_game(level, planner, scripted("pathfinder"), among_others.seed)
    assert tuple(alone.score.values()) == (among_others.points, among_others.opponent_points)


@pytest.mark.parametrize("task", [*TASKS, "river_crossing", "relief_column"])
def test_it_does_far_better_than_random_play_on_every_task(task):
    games, planner = 2 if task == "domination" else 8, sbg_agents.load("planner-5")
    scores = [evaluate(a, task, "random", games, range(4)).score for a in (planner, "random")]
    assert scores[0] >= scores[1] + 0.25


def test_it_moves_the_model_that_it_is_asked_to():
    game, rng = Game("skirmish", seed=0), np.random.default_rng(0)
    planner = sbg_agents.load("planner-50")
    for model in reversed([model for model in game.models if model.side == game.to_move]):
        order = planner.act(game, rng, model.name)
        assert order.model == model.name
        game.play(order)


def test_a_budget_of_nothing_is_refused():
    with pytest.raises(ValueError, match="simulations is a whole number, 1 or more, not 0"):
        sbg_agents.load("planner-0")
