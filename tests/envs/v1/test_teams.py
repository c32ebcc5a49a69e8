"""`control="all"`, `state()` and `parallel_env`."""

import copy
import pickle
from functools import partial

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from playing import FEW, TASKS_V1, any_legal, assert_same, make, make_vec, play_out, started
from tables import man, scenario, wall

import sbg_env
from sbg_env import Game, IllegalOrder, Order
from sbg_env._encoding.v1.actions import BOLD, CHARGE, END, HALF, POSTURE, WAIT, WALK

EAST = 4  # Of the 16 headings, for Good.
THREE = [man("a", 4, 4), man("b", 8, 4), man("c", 12, 4)]


def team(*terrain, good=THREE, evil=(), keywords=None, **keys):
    """Evil has no models unless it is given some, so nothing else moves."""
    table = scenario(*terrain, good=good, evil=evil, spares=False, **keys)
    return started(table, control="all", **keywords or {})[0]


def places(env):
    return [(round(m.x, 2), round(m.y, 2)) for m in env.game.models if m.side == "good"]


def test_one_step_plays_an_action_for_every_model_and_ends_the_moves():
    env = team()
    *_, info = env.step([WALK, HALF, END])
    assert places(env) == [(4, 10), (8, 7), (12, 4)]
    assert (info["turn"], info["to_move"].all()) == (2, True)


def test_an_action_that_no_longer_fits_goes_as_far_as_it_can():
    env = team(good=[man("a", 8, 4), man("b", 4, 7)])
    *_, info = env.step([HALF, WALK + EAST])
    assert places(env) == [(8, 7), (7, 7)]
    assert not info["illegal"]


def test_a_model_that_chooses_alone_is_asked_again_while_it_has_move_left():
    env = team(keywords={"order": "free"})
    *_, info = env.step([WAIT, END, END])
    assert info["to_move"].tolist() == [True, False, False]
    assert info["action_mask"][1].nonzero()[0].tolist() == [END]
    env.step([HALF, WALK, WALK])
    *_, info = env.step([HALF + EAST, WALK, WALK])
    assert places(env) == [(7, 7), (8, 4), (12, 4)]
    assert info["turn"] == 2


def test_a_model_stands_up_or_comes_on_and_then_takes_its_action():
    late = {"name": "late", "arrives": {"turn": 1, "edge": "south"}}
    env = team(good=[late, man("a", 4, 4, prone=True), man("b", 20, 4, prone=True)])
    env.step([WALK, WALK, POSTURE])
    assert places(env) == [(12, 5.5), (4, 7), (20, 4)]
    assert not any(model.prone for model in env.game.models)


def test_standing_up_with_the_last_of_its_move_leaves_no_action_for_the_next_turn():
    env = team(good=[man("a", 4, 4), man("b", 8, 4, prone=True, move_left=3)])
    *_, info = env.step([END, WALK])
    assert (places(env), info["turn"]) == ([(4, 4), (8, 4)], 2)


@pytest.mark.parametrize("task", ["course-v1", "leap-v1"])
def test_a_drill_is_the_same_under_either_control(task):
    one, whole = make(task), make(task, control="all")
    rng, (seen, info), ended = np.random.default_rng(0), one.reset(seed=3), False
    assert_same(whole.reset(seed=3)[0][0], seen)
    while not ended:
        action = any_legal(info["action_mask"], rng)
        seen, reward, ended, _, info = one.step(action)
        step = whole.step([action])
        assert_same((step[0][0], *step[1:3]), (seen, reward, ended))


@pytest.mark.parametrize("seed", range(3))
def test_a_step_is_the_orders_that_game_would_play(seed):
    """With no test and no enemy, the same orders must lead to the same table."""
    env, rng = team(wall(10, 1), wall(2, 3)), np.random.default_rng(seed)
    for _ in range(3):
        game, actions = env.game, rng.choice([*range(WALK, BOLD), *range(HALF, HALF + 16)], 3)
        for name, action in zip("abc", actions, strict=True):
            alone = started(game.position())[0]
            game.play(alone.order_of(action))
            if game.turn == env.game.turn and game.model(name).move_left:
                game.play(Order(name, "end"))
        env.step(actions)
        alone, together = ([(m.x, m.y) for m in each.models] for each in (game, env.game))
        assert np.array(alone) == pytest.approx(np.array(together))


@pytest.mark.parametrize("kind", ["flat", "entities", "previews", "planes"])
def test_each_row_is_what_that_model_would_see_if_it_were_first(kind):
    evil = [man("e", 12, 9), man("f", 2, 20)]
    env = team(wall(10, 1), evil=evil, keywords={"observation": kind})
    seen, info = env.reset(seed=0)
    shown = []
    table = scenario(wall(10, 1), good=THREE, evil=evil, spares=False)
    for name in "abc":
        policy = sbg_env.policy_agent(lambda *given: shown.append(given) or [END], kind, version=1)
        policy.act(Game(table, 0), None, name)
    for place, (own, mask) in enumerate(shown):
        row = (
            {n: t[None, place] for n, t in seen.items()}
            if isinstance(seen, dict)
            else seen[None, place]
        )
        assert_same(row, own)
        assert_same(info["action_mask"][place] > 0, mask[0])


@pytest.mark.parametrize("kind", ["flat", "previews", "planes"])
def test_the_slain_and_empty_places_see_nothing_and_the_engaged_see_but_may_only_end(kind):
    good = [man("dead", 2, 2, status="slain"), man("held", 8, 8), man("free", 14, 4)]
    evil = [man("e", 8, 10), *(man(f"far{x}", x, 22) for x in (2, 4, 6))]
    game = Game(scenario(good=good, evil=evil, spares=False, priority="evil"), 0)
    game.play("e charge held")
    game.play("pass")
    env, seen = started(game.position(), control="all", observation=kind)
    info = env.reset(seed=0)[1]
    tables = seen.values() if isinstance(seen, dict) else [seen]
    assert [any(t[place].any() for t in tables) for place in range(4)] == [False, True, True, False]
    assert info["in_play"].tolist() == [False, True, True, False]
    assert info["to_move"].tolist() == [False, False, True, False]
    assert (info["action_mask"].sum(axis=1) == 1).tolist() == [True, True, False, True]


def test_a_masked_action_counts_only_for_a_model_that_was_asked():
    good = [man("dead", 2, 2, status="slain"), man("a", 8, 8), man("b", 14, 4)]
    assert not team(good=good).step([CHARGE, END, END])[4]["illegal"]
    assert team(good=good).step([END, CHARGE, END])[4]["illegal"]
    strict = team(good=good, keywords={"illegal": "raise"})
    with pytest.raises(IllegalOrder, match=f"action {CHARGE} is masked for b"):
        strict.step([CHARGE, WALK, CHARGE])
    with pytest.raises(ValueError, match=r"must be \(3,\), not \(\)"):
        strict.step(END)
    strict.step([CHARGE, WALK, END])
    assert places(strict)[1] == (8, 14)


def test_orders_and_actions_are_translated_for_any_model_of_the_team():
    env = team()
    assert str(env.order_of(WALK, "b")) == "b move 8 10"
    assert env.action_of("c move 12 7") == HALF
    with pytest.raises(ValueError, match="unknown model to move 'z'"):
        env.order_of(WALK, "z")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("actions", ["discrete", "continuous"])
def test_gymnasiums_checker_passes(actions):
    check_env(make("patrol-v1", control="all", actions=actions), skip_render_check=True)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_batch_equals_single_envs_on_any_number_of_threads(mode):
    keywords = {"control": "all", "order": "free"}
    batch = make_vec("patrol-v1", 3, num_threads=2, autoreset_mode=mode, **keywords)
    singles = SyncVectorEnv([partial(make, "patrol-v1", **keywords)] * 3, autoreset_mode=mode)
    assert batch.observation_space == singles.observation_space
    assert batch.action_space == singles.action_space
    rng, step = np.random.default_rng(0), batch.reset(seed=4)
    assert_same(step, singles.reset(seed=4))
    for _ in range(25):
        actions = any_legal(step[-1]["action_mask"], rng)
        step = batch.step(actions)
        assert_same(step, singles.step(actions))
        assert_same(batch.state(), np.array([env.state() for env in singles.envs]))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(clone):
    env = make("skirmish-v1", control="all")
    actions = any_legal(env.reset(seed=0)[1]["action_mask"], np.random.default_rng(0))
    env.state()
    assert_same(clone(env).step(actions), env.step(actions))


def test_the_rewards_of_a_battle_add_up_to_the_result_and_the_margin():
    env = make("skirmish-v1", control="all", side="good", opponent="random")
    steps, (good, evil) = play_out(env, seed=2), env.game.score.values()
    assert sum(step[1] for step in steps) == pytest.approx(
        steps[-1][4]["result"] + (good - evil) / 18
    )


def test_a_team_has_room_for_its_levels_and_refuses_larger_ones():
    env = make("skirmish-v1", control="all")
    assert env.action_space.shape == (6,)
    assert make("skirmish-v1", control="all", levels="hard").action_space.shape == (11,)
    for ask in (
        lambda: env.set_task(levels="hard"),
        lambda: env.set_task(scenario="patrol"),
        lambda: env.reset(options={"level": 10**9}),
        lambda: env.reset(options={"position": Game("domination")}),
    ):
        with pytest.raises(ValueError, match=r"needs \d+ models a side, not 6; make a new env"):
            ask()
    assert len(play_out(env, seed=0)) > 1


def test_version_0_says_what_to_use():
    with pytest.raises(ValueError, match="control='all' needs a -v1 task"):
        make("skirmish", control="all")
    with pytest.raises(ValueError, match="unknown control 'both'"):
        make("skirmish-v1", control="both")


def test_a_team_policy_plays_in_evaluate_and_as_an_opponent():
    def boldly(observations, masks):
        return np.where(masks[..., 74], 70, 60)

    (row,) = sbg_env.evaluate(
        boldly, "skirmish-v1", games=1, levels=[1], side="good", control="all"
    ).games
    agent = sbg_env.policy_agent(boldly, version=1, control="all")
    assert row.points > 0
    against = make("skirmish-v1", opponent=agent, side="good")
    play_out(against, seed=0)
    assert against.game.winner == "evil"
    assert agent.act(Game("skirmish-v1", 0), None).verb in ("move", "jump")


def test_the_state_has_both_sides_in_fixed_rows_as_the_learner_sees_them():
    evil = [man("gone", 1, 1, status="slain"), man("e", 18, 21)]
    table = scenario(wall(10, 1), good=THREE, evil=evil, spares=False)
    for side, sign, own, other in (
        ("good", 1, "friends", "enemies"),
        ("evil", -1, "enemies", "friends"),
    ):
        env = started(table | {"priority": side}, side=side)[0]
        state = dict(zip(env.state_fields, env.state().tolist(), strict=True))
        assert env.state() in env.state_space
        assert (state[f"{own}[1].dx"], state[f"{own}[1].dy"]) == pytest.approx(
            (sign * -4 / 6, sign * -8 / 6)
        )
        assert [state[f"{other}[{row}].present"] for row in range(3)] == [0, 1, 0]
        assert state[f"{other}[1].dx"] == sign
        assert state["friends[0].active"] == (side == "good")
        assert state["terrain[0].dz"] == pytest.approx(1 / 3)


@pytest.mark.parametrize("task", TASKS_V1)
def test_pettingzoos_parallel_checks_pass(task, recwarn):
    checks = pytest.importorskip("pettingzoo.test")
    build = partial(sbg_env.parallel_env, task, levels=FEW)
    checks.parallel_api_test(env := build())
    checks.parallel_seed_test(build)
    assert env.state() in env.state_space
    assert not recwarn.list


@pytest.mark.parametrize(
    "keywords",
    [
        {"observation": "entities", "actions": "continuous"},
        {"observation": "text", "actions": "text"},
    ],
    ids=str,
)
def test_they_pass_in_other_spaces(keywords):
    checks = pytest.importorskip("pettingzoo.test")
    checks.parallel_api_test(env := sbg_env.parallel_env("patrol", levels=FEW, **keywords), 3)
    assert all(seen in env.observation_space(agent) for agent, seen in env.reset()[0].items())


@pytest.mark.parametrize("task", ["skirmish", "skirmish-v1"])
def test_the_two_player_env_has_a_state(task):
    checks = pytest.importorskip("pettingzoo.test")
    checks.state_test(
        env := sbg_env.pettingzoo_env(task, levels=FEW), sbg_env.parallel_env(levels=FEW)
    )
    assert env.state().any()


def test_an_agent_ends_when_its_model_leaves_and_the_rest_share_the_reward():
    pytest.importorskip("pettingzoo")
    goal = {"kind": "escape", "exits": {"good": "north"}}
    table = scenario(good=[man("a", 4, 22), man("b", 8, 4)], spares=False, goal=goal)
    env = sbg_env.parallel_env(table, max_episode_steps=2)
    env.reset(seed=0)
    with pytest.raises(ValueError, match="model_1 is to move, but has no action"):
        env.step({"model_0": WALK})
    with pytest.raises(ValueError, match="unknown agent 'a'"):
        env.step({"a": WALK})
    _, rewards, terminated, _, infos = env.step({"model_0": WALK, "model_1": WALK})
    assert rewards["model_0"] == rewards["model_1"] > 0
    assert (terminated, env.agents) == ({"model_0": True, "model_1": False}, ["model_1"])
    assert [info["in_play"] for info in infos.values()] == [False, True]
    assert env.step({"model_1": WALK})[3] == {"model_1": True}
    assert env.agents == []


def test_evaluate_shows_a_policy_the_places_that_the_env_has():
    tasks, shapes = ["patrol-v1", "skirmish-v1"], set()

    def idle(observations, masks):
        shapes.add(observations.shape[1:])
        return np.full(masks.shape[:-1], END)

    sbg_env.evaluate(idle, tasks, games=4, levels=FEW, control="all")
    assert shapes == {(10, 265)}
    with pytest.raises(ValueError, match="one model at a time"):
        sbg_env.evaluate("greedy", tasks, games=4, levels=FEW, control="all")


def test_a_bad_action_is_refused_with_its_agents_name():
    pytest.importorskip("pettingzoo")
    env = sbg_env.parallel_env("skirmish-v1", levels=FEW, actions="continuous")
    env.reset(seed=0)
    with pytest.raises(ValueError, match=r"model_2: the shape .* must be \(6,\), not \(2,\)"):
        env.step(dict.fromkeys(env.agents, np.zeros(6)) | {"model_2": [0, 1]})
