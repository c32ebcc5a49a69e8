import numpy as np
import pytest
from playing import BATTLES, FEW
from tables import man, position, scenario, wall

from sbg_env import Game, IllegalOrder, evaluate, load_scenario, policy_agent, scripted
from sbg_env._analysis.positions import asked_models
from sbg_env._menu.actions import END, ROUTE, WAIT
from sbg_env._scenario import library

SCRIPTS = ["random", "greedy", "pathfinder", "tactician"]


def follow_the_route(observations, masks):
    return np.where(masks[:, ROUTE], ROUTE, END)


def test_games_come_in_pairs_that_swap_seats():
    result = evaluate("greedy", games=11, levels=[4, 5])
    good, evil = result.games[::2], result.games[1::2]
    assert [(g.level, g.side) for g in good] == [(4, "good"), (5, "good")] * 3
    assert [(g.level, g.seed, "evil") for g in good] == [(g.level, g.seed, g.side) for g in evil]
    assert len({g.seed for g in good}) == 6
    assert result.score == np.mean([(g.result + 1) / 2 for g in result.games])
    assert (
        result
        == evaluate("greedy", games=11, levels=[4, 5])
        != evaluate("greedy", games=11, levels=[4, 5], seed=1)
    )


def test_the_default_levels_are_the_test_levels():
    assert [g.level for g in evaluate("greedy", "jump", games=2).games] == [10_000, 10_001]


def test_a_row_can_be_played_again_through_game():
    agents, rng = (
        {"good": scripted("tactician"), "evil": scripted("pathfinder")},
        np.random.default_rng(),
    )
    for row in evaluate("tactician", games=6, levels=FEW).games[::2]:
        game = Game(load_scenario("skirmish", row.level), row.seed)
        while not game.over:
            game.play(agents[game.to_move].act(game, rng))
        assert game.score == {"good": row.points, "evil": row.opponent_points}


def test_the_interval_covers_the_true_score_and_never_vanishes():
    # One jump in the only turn, which a 1 fails: five times in six.
    table = scenario(wall(7.5, 1), good=[man("a", 5, 10)], spares=False, turns=1)
    table["goal"] = {"kind": "hold", "markers": [[9, 10]], "radius": 0.5}
    intervals = [evaluate("greedy", table, games=100, seed=seed).interval for seed in range(200)]
    assert 0.9 <= np.mean([low <= 5 / 6 <= high for low, high in intervals]) <= 0.99
    certain = evaluate("greedy", table | {"terrain": []}, games=100)
    assert (certain.score, certain.interval) == (1, pytest.approx((0.963, 1), abs=1e-3))


def test_a_policy_plays_alike_in_a_batch_and_one_order_at_a_time():
    agent = policy_agent(follow_the_route)

    class OneAtATime:
        act = staticmethod(agent.act)

    batched = evaluate(agent, opponent="greedy", games=4, levels=FEW)
    assert batched == evaluate(OneAtATime(), opponent="greedy", games=4, levels=FEW)
    assert sum(game.points for game in batched.games) > 0


def test_a_continuous_policy_gives_orders():
    agent = policy_agent(
        lambda seen, masks: [[0.5, 0, 1] + [0] * 10] * len(masks), actions="continuous"
    )
    game = position(good=[man("a", 5, 10), man("b", 5, 14)])
    assert str(agent.act(game, np.random.default_rng(), "b")) == "b move 8 14"


def test_a_policy_that_ignores_the_mask_is_named():
    def heedless(observations, masks):
        return np.full(len(masks), WAIT)

    with pytest.raises(IllegalOrder, match=r"heedless chose action \d+, which is masked"):
        evaluate(policy_agent(heedless), games=2, levels=FEW)


@pytest.mark.parametrize("name", SCRIPTS)
def test_every_script_plays_every_scenario_legally_for_the_model_that_it_is_given(name):
    agent, rng = scripted(name), np.random.default_rng(0)
    for title in [*library.scenarios(), "escape", "reconnoitre", "climb"]:
        game = Game(title, seed=0)
        while not game.over:
            mover = asked_models(game)[-1]
            order = agent.act(game, rng, mover)
            assert order.model == mover or (game.phase != "move" and order.model is None)
            game.play(order)


@pytest.mark.parametrize("task", BATTLES)
def test_the_tactician_beats_greedy(task):
    assert evaluate("tactician", task, "greedy", games=60, levels=FEW).score > 0.55


@pytest.mark.parametrize("name", ["pathfinder", "tactician"])
def test_a_hunter_finds_the_way_round_a_wall(name):
    table = scenario(
        wall(12, 5), good=[man("a", 10, 10, "hero")], evil=[man("e", 14, 10)], spares=False, turns=8
    )
    game, agent = Game(table, seed=0), scripted(name)
    kinds = set()
    while not game.over:
        order = agent.act(game, np.random.default_rng()) if game.to_move == "good" else "pass"
        kinds |= {event.kind for event in game.play(order)}
    assert "charge" in kinds


@pytest.mark.parametrize(("gate", "verbs"), [(12, {"move"}), (22, {"move", "jump"})])
def test_the_pathfinder_jumps_only_when_the_way_round_is_long(gate, verbs):
    walls = [
        {"kind": "obstacle", "rect": [12, ends[0], 12.5, ends[1]], "height": 1}
        for ends in ((0, gate - 1), (gate + 1, 24))
    ]
    game = position(
        *walls, good=[man("a", 4, 10)], spares=False, goal={"kind": "hold", "markers": [[20, 10]]}
    )
    kinds = set()
    while not game.over:
        kinds |= {
            e.kind
            for e in game.play(scripted("pathfinder").act(game, np.random.default_rng()), [6, 1])
        }
    assert kinds & {"move", "jump"} == verbs
    assert game.winner == "good"


def test_the_pathfinder_spreads_over_the_markers():
    army = [man(f"a{i}", 10 + 1.5 * i, 2) for i in range(3)]
    goal = {
        "kind": "hold",
        "markers": [[4, 12], [12, 8], [20, 12]],
        "radius": 1,
        "scored": "at_end",
    }
    assert (
        evaluate("pathfinder", scenario(good=army, spares=False, goal=goal), games=1)
        .games[0]
        .points
        == 3
    )
