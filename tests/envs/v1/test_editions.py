"""The editions' decisions in the `-v1` spaces, and in the scripts' hands."""

from itertools import pairwise

import gymnasium as gym
import numpy as np
import pytest
from playing import any_legal, make, started
from tables import man, scenario, wall

from sbg_env import Game, States, evaluate, load_scenario, policy_agent, rules_summary, scripted
from sbg_env._encoding.v1 import actions
from sbg_env._runtime.match import play_game

HEROES = [man("h", 5, 10, "captain"), man("i", 5, 18, "captain"), man("f", 5, 12)]
DECLARING = scenario(good=HEROES, evil=[man("e", 20, 10)], rules=2018)
RNG = np.random.default_rng(0)


def offered(env):
    return np.flatnonzero(env.action_masks()).tolist()


def seen(env, observation, field):
    return observation[env.fields.index(field)]


def test_each_hero_is_asked_in_turn_whether_to_declare():
    env, observation = started(DECLARING)
    assert offered(env) == [actions.END, actions.HEROIC_MOVE, actions.HEROIC_MARCH]
    assert (seen(env, observation, "game.declaring"), seen(env, observation, "model.might")) == (
        1,
        0.5,
    )
    env.step(actions.END)
    env.step(actions.HEROIC_MOVE)
    observation, *_ = env.step(actions.END)
    assert [model.might for model in env.game.models[:2]] == [2, 1]
    assert (env.game.phase, seen(env, observation, "game.called")) == ("move", 1)
    assert {actions.STRIVE, actions.ALONE} < set(offered(env))


def test_a_policy_is_asked_about_each_hero_outside_an_env_too():
    def northerner_declares(observations, masks):
        north = observations[:, make("jump-v1").fields.index("game.y")] > 0
        return np.where(north, actions.HEROIC_MARCH, actions.END)

    agent = policy_agent(northerner_declares, version=1)
    assert str(agent.act(Game(DECLARING, seed=0), RNG)) == "i heroic_march"


def test_a_team_declares_at_once():
    env, _ = started(DECLARING, control="all")
    info = env.step([actions.END, actions.HEROIC_MARCH, actions.WALK, actions.WALK])[4]
    assert [model.might for model in env.game.models[:2]] == [2, 1]
    assert info["to_move"].tolist() == [True, False, False, False]


@pytest.mark.parametrize(
    ("kind", "action"),
    [
        ("discrete", actions.YIELD),
        ("continuous", [0, 0, 0, 0, 0, 1]),
        ("text", "I choose to:\nyield"),
    ],
)
def test_priority_can_be_given_away(kind, action):
    env, _ = started(scenario(good=[man("a", 5, 10)], rules=2024, phase="priority"), actions=kind)
    assert offered(env) == [actions.END, actions.YIELD]
    assert not env.step(action)[4]["illegal"]
    assert env.game.position()["priority"] == "evil"


@pytest.mark.parametrize(
    ("kind", "action", "y"),
    [
        ("discrete", actions.WALK, 5),
        ("discrete", actions.BOLD, 14),
        ("discrete", actions.HALF, 8),
        ("continuous", [0, 0.75, 1, 0, 0, 0], 11),
        ("text", "The bird flies to (5, 13).", 13),
    ],
)
def test_a_flyer_walks_or_flies(kind, action, y):
    env, _ = started(scenario(good=[man("bird", 5, 2, "bird")], rules=2018), actions=kind)
    env.step(action)
    assert env.game.model("bird").y == pytest.approx(y)


def test_a_followers_step_stops_where_it_would_stray():
    env, _ = started(scenario(good=HEROES[::2], rules=2018, priority="evil"))
    for action in (actions.HEROIC_MOVE, actions.END, actions.WALK):
        env.step(action)
    assert env.game.model("f").y == pytest.approx(17)


def test_a_hero_strives_by_a_continuous_action():
    table = scenario(wall(7.5, 1), good=HEROES[:1], rules=2018, to_move="good")
    env, _ = started(table, actions="continuous")
    env.step([1, 0, 1, 0, 0, 1])
    assert env.game.position()["sides"]["good"]["models"][0]["this_turn"]["strives"]


def test_the_text_says_what_is_asked():
    text = Game(DECLARING, seed=0).describe()
    assert "Good to declare" in text
    assert f"{actions.HEROIC_MOVE}: h heroic_move (" in text
    assert "2 Might, 1 Will and 1 Fate left" in text
    assert "heroic_move" in rules_summary("2018")
    assert "heroic_move" not in rules_summary()


def test_version_0_refuses_an_edition_and_says_what_to_use():
    advice = "the 2018 rules, which -v0 cannot show; use sbg/Custom-v1"
    with pytest.raises(ValueError, match=advice):
        gym.make("sbg/Custom-v0", scenario=DECLARING)
    with pytest.raises(ValueError, match=advice):
        policy_agent(lambda _, masks: masks.argmax(1)).act(Game(DECLARING, seed=0), RNG)
    assert len(evaluate("greedy", DECLARING, games=2).games) == 2


@pytest.mark.parametrize("task", ["clash-v1", "assault-v1"])
def test_states_go_through_every_phase_as_games_do(task):
    states, rng, phases = States.start(task, 4, levels=[0]), np.random.default_rng(0), set()
    while not states.over.all():
        phases |= {game.phase for game in states.games()}
        states = states.step(any_legal(states.mask(), rng))
    assert phases >= {"declare", "move", *["priority"] * (task == "assault-v1")}


@pytest.mark.parametrize("task", ["clash-v1", "assault-v1"])
def test_each_script_beats_the_one_before(task):
    ladder = ["random", "greedy", "pathfinder", "tactician"]
    for weaker, stronger in pairwise(ladder):
        assert evaluate(stronger, task, weaker, 1200, range(60)).interval[0] > 0.5


@pytest.mark.parametrize("script", ["pathfinder", "tactician"])
def test_a_script_uses_the_new_rules(script):
    agent, kinds = scripted(script), set()
    for task in ("clash-v1", "assault-v1"):
        for level in range(3):
            record = play_game(load_scenario(task, level), agent, agent, seed=0).record()
            kinds |= {event["kind"] for step in record["orders"] for event in step["events"]}
    assert kinds >= {"support", "banner", "shot", "heroic_move", "fly", "terror"}


@pytest.mark.parametrize("script", ["pathfinder", "tactician"])
def test_a_scripts_spear_goes_behind_and_its_archer_holds_back(script):
    good = [man("s", 4, 9, wargear=["spear"]), man("a", 5, 10), man("b", 2, 3, wargear=["bow"])]
    goal = {"kind": "hold", "markers": [[10, 10]], "radius": 1}
    table = scenario(good=good, evil=[man("e", 10, 10), man("f", 20, 3)], goal=goal, rules=2018)
    game = Game(table, seed=0)
    while game.to_move == "good":
        game.play(scripted(script).act(game, RNG))
    spear, fighter, archer, *_ = game.models
    assert (fighter.engaged, spear.engaged) == (True, False)
    assert np.hypot(spear.x - fighter.x, spear.y - fighter.y) <= 1.1
    assert 0 < np.hypot(archer.x - 2, archer.y - 3) <= 3 + 1e-6
