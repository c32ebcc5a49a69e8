"""`States` agrees with `Game` and the envs, and is a value."""

import pickle

import numpy as np
import pytest
from playing import FEW, any_legal, assert_same, make_vec, started
from tables import man, position, scenario, wall

import sbg_env
from sbg_env import Game, States, load_scenario
from sbg_env._encoding.v1.actions import ACTIONS, BOLD, END, WALK

EAST = 4


def positions(states):
    return [game.position() for game in states.games()]


def played_on(states, steps, seed=0):
    rng = np.random.default_rng(seed)
    for _ in range(steps):
        states = states.step(any_legal(states.mask(), rng))
    return states


def test_it_starts_the_games_that_a_vector_env_deals():
    envs = make_vec("course-v1", 5)
    seen, infos = envs.reset(seed=7)
    states = States.start("course-v1", 5, seed=7, levels=FEW)
    assert_same(states.observe(), seen)
    assert_same(states.mask(), infos["action_mask"] > 0)
    assert positions(states) == [game.position() for game in envs.games]


@pytest.mark.parametrize(
    ("task", "kind"),
    [
        ("skirmish-v1", "flat"),
        ("reconnoitre-v1", "previews"),
        ("escape-v1", "planes"),
        ("ruins-v1", "entities"),
    ],
)
def test_it_agrees_with_the_env_and_with_game_step_for_step(task, kind):
    pytest.importorskip("pettingzoo")
    env, rng = sbg_env.pettingzoo_env(task, levels=FEW, observation=kind), np.random.default_rng(0)
    env.reset(seed=1)
    game = env.game
    states = States.of([game])
    while not game.over:
        seen, shown = env.observe(env.agent_selection), states.observe(kind)
        assert_same(
            {n: t[0] for n, t in shown.items()} if isinstance(shown, dict) else shown[0],
            seen["observation"],
        )
        assert_same(states.mask()[0], seen["action_mask"] > 0)
        assert ("good", "evil")[states.to_move[0]] == game.to_move
        action = int(rng.integers(END + 1))  # Masked ones too.
        game.play(env.order_of(action))
        env.step(action)
        states = states.step([action])
        assert states.games()[0].models == env.game.models
        assert [m.x for m in game.models] == pytest.approx([m.x for m in env.game.models])
    assert (states.to_move[0], states.over[0]) == (-1, True)
    assert states.result[0] == {"good": 1, "evil": -1, None: 0}[game.winner]
    assert states.score[0].tolist() == list(game.score.values())


def test_no_method_changes_the_states_that_it_is_called_on():
    states = played_on(States.start("skirmish-v1", 3, levels=FEW), 20)
    before, after = positions(states), positions(played_on(states, 30))
    states.play_out("greedy", "random")
    for array in (states.mask(), states.over, states.score, states.to_move):
        array[:] = 1
    states.games()[0].play("pass")
    assert positions(states) == before
    assert positions(played_on(states, 30)) == after != before


def test_a_finished_game_stays_as_it_is():
    ends = States.start("patrol-v1", 4, levels=FEW).play_out("pathfinder", "greedy")
    assert ends.over.all()
    assert positions(ends.step([WALK] * 4).play_out("random", "random")) == positions(ends)
    assert ends.mask().nonzero()[1].tolist() == [END] * 4
    assert np.isfinite(ends.observe()).all()


def test_rows_repeat_with_the_real_dice_or_with_those_of_a_seed():
    game = position(wall(7.5, 1), good=[man("a", 5, 10)])
    states, jump = States.of([game]), [BOLD + EAST] * 60

    def ends(copies):
        return [(g.model("a").x, g.model("a").move_left) for g in copies.step(jump).games()]

    assert len(set(ends(states.take([0] * 60)))) == len(set(ends(states.take([0] * 60, 5)))) == 1
    assert len(set(ends(states.take([0] * 60, np.random.default_rng(0))))) == 3
    seeds = [*range(59), 2**64 - 1]
    assert ends(states.take([0] * 60, seeds)) == ends(States.of(game.copy(seed) for seed in seeds))


def test_it_holds_games_of_any_tables_and_sizes():
    alone = scenario(evil=[man("e", 5, 5)], spares=False, priority="evil")
    games = [
        Game(load_scenario("patrol-v1", 2), 0),
        Game("chasm", 1),
        Game(alone, 0),
        Game("jump", 3),
    ]
    together = played_on(States.of(games), 0).step([WALK] * 4).play_out("tactician", "greedy")
    apart = [States.of([game]).step([WALK]).play_out("tactician", "greedy") for game in games]
    assert positions(together) == [positions(states)[0] for states in apart]
    assert_same(together.observe(), np.concatenate([states.observe() for states in apart]))
    assert positions(together.take(np.array([False, True, False, False]))) == positions(apart[1])


def test_threads_change_nothing():
    runs = [played_on(States.start("skirmish-v1", 37, 1, FEW, threads), 25) for threads in (1, 3)]
    assert_same(*(states.observe("entities") for states in runs))
    assert_same(*(states.play_out("random", "tactician").score for states in runs))


def test_a_continuous_action_does_what_it_does_in_the_env():
    env, _ = started(scenario(good=[man("a", 5, 10)]), actions="continuous")
    states, action = States.of([env.game]), [0.3, 0.4, 0, 0, 0, 0]
    env.step(action)
    assert states.step([action]).games()[0].models == env.game.models


def test_an_agent_that_is_not_compiled_can_play_out():
    class Idle:
        def act(self, game, rng, model=None):
            return "pass"

    assert States.start("skirmish-v1", 2, levels=FEW).play_out(
        Idle(), "pathfinder"
    ).result.tolist() == [-1, -1]


def test_an_empty_selection_works_and_so_does_a_pickle():
    states = played_on(States.start("skirmish-v1", 2, levels=FEW), 5)
    none = states.take([], np.random.default_rng(0)).step([]).play_out("greedy", "greedy")
    assert (len(none), none.mask().shape, none.games()) == (0, (0, ACTIONS), [])
    assert none.observe("previews")["actions"].shape[:2] == (0, ACTIONS)
    twin = pickle.loads(pickle.dumps(states))
    assert positions(played_on(twin, 40)) == positions(played_on(states, 40))


def test_it_outlives_its_levels_in_the_cache(monkeypatch):
    states = States.start("skirmish-v1", 3, levels=range(100, 103))
    expected = positions(played_on(states, 30))
    monkeypatch.setenv("SBG_LEVEL_CACHE_MB", "0")
    envs = make_vec("skirmish-v1", 8, levels=range(200, 230))
    envs.reset(seed=0)
    envs.close()
    assert positions(played_on(states, 30)) == expected


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda s: s.take([2]), "a row is from 0 to 1, not 2"),
        (lambda s: s.take([-1]), "a row is from 0 to 1, not -1"),
        (lambda s: s.take([0.0]), "rows is a list of whole numbers"),
        (lambda s: s.take(0), "rows is a list of whole numbers"),
        (lambda s: s.take([True]), "2 games, but 1 flags"),
        (lambda s: s.take([0, 1], [1]), "one for each of 2 rows"),
        (lambda s: s.take([0], [-1]), "a seed is a whole number"),
        (lambda s: s.take([0], np.array([0.5])), "a seed is a whole number"),
        (lambda s: s.step([0]), r"must be \(2,\), not \(1,\)"),
        (lambda s: s.step([0, ACTIONS]), "from 0 to 87, not 88"),
        (lambda s: s.step([0, -2]), "from 0 to 87, not -2"),
        (lambda s: s.step([0.5, 1]), "a whole number"),
        (lambda s: s.step(np.full((2, 6), np.nan)), "not nan"),
        (lambda s: s.observe("flta"), "did you mean 'flat'"),
        (lambda s: s.play_out("greedy", "nobody"), "unknown compiled agent"),
        (lambda s: States.of([]), "empty"),
        (lambda s: States.of(s.games()[0]), "a list of games"),
        (lambda s: States.of(["skirmish"]), "made of games, not str"),
        (lambda s: States.start("jump", 0), "count is a whole number"),
    ],
)
def test_bad_input_is_refused(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call(States.start("jump-v1", 2, levels=FEW))
