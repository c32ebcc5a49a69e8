"""Lists of scenarios and opponents, positions to start from, and rewards."""

import gymnasium as gym
import numpy as np
import pytest
from playing import BATTLES_V1, FEW, make, play_out, started
from tables import man, scenario, wall

from sbg_env import Game, evaluate, load_scenario, policy_agent, scripted
from sbg_env._encoding.v1.actions import BOLD_MARKER, END, HALF

NAMES = ["Jump", "Skirmish", "Patrol"]


class Sitter:
    """It never moves."""

    def act(self, game, rng, model=None):
        return "pass"


def straight(observations, masks):
    return np.full(len(masks), BOLD_MARKER)


def test_each_game_draws_a_scenario_and_an_opponent_and_info_says_which():
    keywords = {"scenario": NAMES, "opponent": [Sitter(), "greedy"], "side": "good", "levels": FEW}
    envs = gym.make_vec("sbg/Custom-v1", 60, **keywords)
    infos, before = envs.reset(seed=0)[1], envs.games
    assert [game.scenario.name for game in before] == [NAMES[i] for i in infos["scenario"]]
    assert len(set(zip(infos["scenario"], infos["opponent"], strict=True))) == 6
    for _ in range(13):
        envs.step(np.full(60, END))
    games = envs.games
    for index in np.flatnonzero(infos["scenario"] == 1):
        moved = min(model.y for model in games[index].models if model.side == "evil") < 21
        assert moved == (infos["opponent"][index] == 1)


def test_set_task_changes_the_scenario_from_the_next_reset():
    env = make("jump-v1")
    env.reset(seed=0)
    env.set_task(scenario=["domination", "ruins"], opponent=["random"])
    env.step(END)
    assert env.game.scenario.name == "Jump"
    assert {env.reset()[1]["scenario"] for _ in range(12)} == {0, 1}
    assert len(env.game.models) >= 20


def test_a_refused_set_task_changes_nothing():
    env = make("skirmish-v1", side="evil")
    with pytest.raises(ValueError, match="evil has no models in 'Jump'"):
        env.set_task(scenario="jump", levels=[7])
    assert env.reset(seed=0)[1]["level"] in FEW


@pytest.mark.parametrize("form", [lambda game: game, Game.position])
def test_reset_starts_from_a_position_for_one_game(form):
    game, rng = Game(load_scenario("ruins", 3), seed=0), np.random.default_rng(0)
    while game.turn < 3:
        game.play(scripted("pathfinder").act(game, rng))
    env = make("skirmish-v1", observation="entities")
    info = env.reset(seed=0, options={"position": form(game)})[1]
    assert env.game.position() == game.position()
    assert (("good", "evil")[info["side"]], info["turn"], info["scenario"]) == (game.to_move, 3, -1)
    env.reset()
    assert env.game.scenario.name == "Skirmish"


def test_a_batch_rolls_other_dice_from_one_position():
    table = scenario(
        wall(7, 1), good=[man("a", 5, 10)], goal={"kind": "hold", "markers": [[15, 10]]}
    )
    envs = gym.make_vec("sbg/Skirmish-v1", 40, levels=FEW)
    envs.reset(seed=0, options={"position": Game(table, seed=0)})
    envs.step(np.full(40, BOLD_MARKER))
    assert {game.model("a").x > 7.5 for game in envs.games} == {True, False}


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"position": {"board": "big"}}, "board"), ({"position": "chasm", "level": 3}, "'level'")],
)
def test_a_bad_position_leaves_the_game_as_it_was(options, cause):
    env = make("skirmish-v1")
    env.reset(seed=0)
    before = env.game.position()
    with pytest.raises(ValueError, match=cause):
        env.reset(options=options)
    assert env.game.position() == before
    env.step(END)


def test_evaluate_takes_the_envs_keywords_and_a_plain_function():
    agent = policy_agent(straight, version=1)
    expected = evaluate(agent, "jump-v1", games=40, levels=FEW)
    assert evaluate(straight, "jump", games=40, levels=FEW, version=1) == expected
    as_evil = evaluate(agent, "skirmish-v1", games=6, levels=FEW, side="evil")
    assert {row.side for row in as_evil.games} == {"evil"}
    with pytest.raises(ValueError, match="needs observation='flat'"):
        evaluate(agent, "jump-v1", observation="planes")
    with pytest.raises(TypeError, match="did you mean 'side'"):
        evaluate(agent, "jump-v1", sides="good")


def test_evaluate_shares_the_games_among_lists():
    tasks, opponents = ["jump-v1", "skirmish-v1"], ["random", "tactician"]
    parts = [evaluate("greedy", t, o, 10, FEW) for t in tasks for o in opponents]
    whole = evaluate("greedy", tasks, opponents, 40, FEW)
    assert whole.games == sum((part.games for part in parts), ())
    assert whole.score == pytest.approx(np.mean([part.score for part in parts]))


@pytest.mark.parametrize(("task", "version"), [("skirmish", 1), ("skirmish-v1", 0)])
def test_a_policy_of_either_version_is_an_opponent_in_either_env(task, version):
    def advance(observations, masks):
        assert masks.shape[1] == (104, 88)[version]
        return masks.argmax(axis=1)

    env = make(task, side="good", opponent=policy_agent(advance, version=version))
    play_out(env, seed=0)
    assert min(model.y for model in env.game.models if model.side == "evil") < 18


@pytest.mark.parametrize("task", BATTLES_V1)
def test_a_battles_rewards_add_up_to_its_result_and_its_share_of_the_margin(task):
    steps = play_out(make(task), seed=0)
    total, result = sum(step[1] for step in steps), steps[-1][4]["result"]
    assert 0 <= (total - result) * result <= 1
    assert [step[1] for step in play_out(make(task, reward="win"), seed=0)][-2:] == [0, result]


def test_a_drill_pays_for_the_route_that_is_saved_and_nothing_for_going_to_and_fro():
    goal = {"kind": "hold", "markers": [[5, 22]], "radius": 1}
    table = scenario(good=[man("a", 5, 4)], goal=goal, spares=False, turns=2)

    def total(*actions, **keywords):
        env, _ = started(table, **keywords)
        steps = [env.step(action) for action in actions]
        assert steps[-1][2]
        return sum(step[1] for step in steps)

    north, south = HALF, HALF + 8
    assert total(north, south, north, south) == pytest.approx(total(END, END), abs=0.01)
    assert total(north, END, END) - total(END, END) == pytest.approx(2 * 3 / 48, abs=0.01)
    assert total(north, END, END, reward="win") == total(END, END, reward="win")
