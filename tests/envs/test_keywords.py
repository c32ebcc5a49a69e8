"""Actions, rewards and opponents, each in every form that it takes."""

from collections import Counter

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from playing import TASKS, any_legal, assert_same, make, make_vec, play_out
from tables import man, scenario, wall

import sbg_env
from sbg_env import IllegalOrder, Order
from sbg_env._menu.actions import END, WAIT

VERBS = ["move", "jump", "leap", "climb", "swim", "enter", "charge", "stand", "lie", "end", "wait"]
PIT = {"kind": "pit", "rect": [7, 2, 8.5, 20], "depth": 3}
WATER = {"kind": "water", "deep": True, "rect": [7, 2, 20, 20]}
A = man("a", 5, 10, "goblin")  # A goblin fails no test.
CHANCES = {
    "move": scenario(good=[A]),
    "jump": scenario(wall(7, 1), good=[A]),
    "leap": scenario(PIT, good=[A]),
    "climb": scenario(wall(6, 2, 6, climbable=True), good=[A]),
    "swim": scenario(WATER, good=[A]),
    "enter": scenario(good=[{"name": "a", "arrives": {"edge": "west"}}], spares=False),
    "charge": scenario(good=[A], evil=[man("e", 9, 10)]),
    "stand": scenario(good=[A | {"prone": True}]),
    "lie": scenario(good=[A]),
    "end": scenario(good=[A]),
}


def watched(table, **keywords):
    """An env, and the list that its events go to."""
    events = []
    env = make(
        table, side="good", reward=lambda *step: len(events.extend(step[3]) or ()), **keywords
    )
    env.reset(seed=0)
    return env, events


def controls(dx, dy, *verbs):
    return np.array(
        [dx, dy] + [1 - verbs.index(v) / 10 if v in verbs else -1 for v in VERBS], np.float32
    )


@pytest.mark.parametrize("verb", CHANCES)
def test_every_verb_is_on_the_menu(verb):
    env, events = watched(CHANCES[verb])
    action = next(a for a in range(WAIT) if (order := env.order_of(a)) and order.verb == verb)
    env.step(action)
    assert (events[0].kind, events[0].model) == (verb, "a")


@pytest.mark.parametrize("verb", CHANCES)
def test_continuous_actions_express_every_verb(verb):
    env, events = watched(CHANCES[verb], actions="continuous")
    env.step(controls(0.6, 0, verb))
    assert (events[0].kind, events[0].model) == (verb, "a")


def test_the_most_preferred_legal_verb_is_played():
    env, _ = watched(CHANCES["move"], actions="continuous")
    env.step(controls(0.5, -0.25, "jump", "charge", "move", "end"))
    assert (env.game.model("a").x, env.game.model("a").y) == pytest.approx((8, 8.5))


def test_going_round_charging_two_and_barriers_are_reachable_both_ways():
    behind = scenario(good=[man("a", 7, 10)], evil=[man("e", 10, 10)])
    pair = scenario(good=[A], evil=[man("e", 9, 10.6), man("f", 9, 9.4)])
    defended = scenario(wall(7.5, 1), good=[A], evil=[man("e", 8.5, 10)])
    for table, order, dx, x in (
        (behind, "a charge e 12 10", 4 / 6, 11),
        (pair, "a charge e f", 3.2 / 6, 8.2),
        (defended, "a charge e", 0.5, 7),
    ):
        discrete, continuous = watched(table)[0], watched(table, actions="continuous")[0]
        discrete.step(discrete.action_of(order))
        continuous.step(controls(dx, 0, "charge"))
        for env in (discrete, continuous):
            assert (env.game.model("a").x, env.game.model("a").engaged) == (pytest.approx(x), True)


@pytest.mark.parametrize("task", ["skirmish", "reconnoitre"])
def test_an_action_does_what_its_order_does(task):
    env, rng = make(task, order="free"), np.random.default_rng(0)
    _, info = env.reset(seed=0)
    for _ in range(60):
        game, offered = env.game, np.flatnonzero(info["action_mask"][:WAIT])
        orders = [env.order_of(action) for action in offered]
        assert orders == game.options(orders[0].model)
        action = rng.choice(offered)
        order = env.order_of(action)
        assert env.order_of(env.action_of(order)).verb == order.verb
        side = game.to_move
        game.play(order)
        info = env.step(action)[4]
        if game.to_move == side and game.turn == env.game.turn:
            np.testing.assert_allclose(
                *([(m.x, m.y, m.z, m.move_left) for m in g.models] for g in (game, env.game)),
                atol=1e-9,
            )


def test_action_of_finds_the_nearest_or_nothing():
    env, _ = watched(CHANCES["move"])
    assert env.order_of(env.action_of("a move 8.1 10.1")) == Order("a", "move", (8, 10))
    assert env.action_of("a jump 8 10") is None
    assert env.action_of("spare_good move 2 20") is None


def test_waiting_sends_a_model_to_the_back_once_a_turn():
    table = scenario(good=[A, man("b", 5, 14)], spares=False)
    assert not make(table).reset(seed=0)[1]["action_mask"][WAIT]
    env, movers = make(table, order="free"), []
    env.reset(seed=0)
    for action in (WAIT, END, END, END):
        movers.append((env.order_of(END).model, bool(env.action_masks()[WAIT])))
        env.step(action)
    assert movers == [("a", True), ("b", False), ("a", False), ("a", True)]


@pytest.mark.parametrize("task", TASKS)
def test_the_shaped_reward_adds_up_to_the_result_and_a_share_of_the_margin(task):
    env, paid = make(task, opponent="greedy"), set()
    for seed in range(3):
        steps = play_out(env, seed)
        game, info = env.game, steps[-1][4]
        margin = 2 * game.score[info["side"]] - sum(game.score.values())
        worths = [m.get("worth", 1) for m in game.position()["sides"]["good"]["models"]]
        most = len(game.scenario.markers) * game.scenario.turns or sum(worths)
        assert sum(step[1] for step in steps) == pytest.approx(info["result"] + margin / most)
        paid |= {step[1] for step in steps}
    assert len(paid) > 10


def test_the_win_reward_is_only_the_result():
    steps = play_out(make(reward="win"), seed=0)
    assert [step[1] for step in steps] == [0] * (len(steps) - 1) + [-1]


def test_a_reward_function_sees_the_whole_step_in_both_envs():
    def points(before, after, side, events):
        other = "evil" if side == "good" else "good"
        scored = sum(e.amount for e in events if e.kind == "score" and e.side == other)
        assert scored == after.score[other] - before.score[other]
        return scored

    env = make(reward=points)
    steps = play_out(env, seed=0, side="good")
    assert sum(step[1] for step in steps) == env.game.score["evil"] > 0

    batch, total = make_vec(num_envs=2, reward=points, side="good"), np.zeros(2)
    batch.reset(seed=0)
    for _ in range(20):
        total += batch.step(np.full(2, END))[1]
    assert total.tolist() == [game.score["evil"] for game in batch.games]
    assert total.all()


@pytest.mark.parametrize("arrival", [3, 5])
def test_the_first_reward_covers_what_was_played_during_the_reset(arrival):
    late = {"name": "a", "arrives": {"turn": arrival, "edge": "west"}}
    table = scenario(good=[late], evil=[man("e", 20, 10)], spares=False, turns=3)
    table["goal"] = {"kind": "hold", "markers": [[20, 10]]}

    def conceded(before, after, side, events):
        assert after.score["evil"] - before.score["evil"] == sum(e.kind == "score" for e in events)
        return after.score["evil"] - before.score["evil"]

    assert sum(step[1] for step in play_out(make(table, side="good", reward=conceded), 0)) == 3


def test_after_an_error_in_a_reward_the_batch_must_be_reset():
    batch = make_vec(reward=lambda *step: 1 / 0)
    batch.reset(seed=0)
    with pytest.raises(ZeroDivisionError):
        batch.step(np.full(4, END))
    with pytest.raises(ResetNeeded):
        batch.step(np.full(4, END))


def test_a_reward_function_must_return_a_number():
    with pytest.raises(ValueError, match="finite number, not None"):
        play_out(make(reward=lambda *step: None), seed=0)


class Meddler:
    """Plays as a script does, and then wrecks the game that it was shown."""

    def __init__(self, name):
        self.script = sbg_env.scripted(name)

    def act(self, game, rng, model=None):
        order = self.script.act(game, rng, model)
        game.play("pass")
        return order


@pytest.mark.parametrize("name", ["greedy", "pathfinder", "tactician"])
def test_a_python_opponent_plays_the_game_that_its_compiled_twin_does(name):
    compiled, python = (play_out(make(opponent=o), seed=5) for o in (name, Meddler(name)))
    assert len(compiled) == len(python)
    np.testing.assert_allclose(compiled[-1][0], python[-1][0], atol=1e-5)


def test_a_python_opponent_cannot_foresee_the_dice():
    foreseen, rolled = [], []

    class Seer:
        def act(self, game, rng, model=None):
            foreseen.extend(e.dice for e in game.play("pass") if e.kind == "turn")
            return Order(None, "pass")

    def note(before, after, side, events):
        rolled.extend(e.dice for e in events if e.kind == "turn")
        return 0

    play_out(make(scenario(turns=60), opponent=Seer(), reward=note, side="good"), seed=0)
    assert len(foreseen) > 15
    remaining = iter(rolled)
    assert not all(dice in remaining for dice in foreseen)


def test_python_opponents_in_a_batch_have_a_generator_for_each_game():
    batch, single = (
        make_vec(num_envs=3, opponent=Meddler("random")),
        make(opponent=Meddler("random")),
    )
    batch.reset(seed=10)
    single.reset(seed=12)
    for _ in range(14):
        assert_same(batch.step(np.full(3, END))[0][2], single.step(END)[0])


def test_an_illegal_order_names_its_agent():
    class Blunderer:
        def act(self, game, rng, model=None):
            return Order("orc1", "stand")

    with pytest.raises(IllegalOrder, match=r"Blunderer.*orc1 stand.*already standing"):
        play_out(make(opponent=Blunderer(), side="good"), seed=0)


@pytest.mark.parametrize("observation", ["flat", "entities"])
def test_a_policy_opponent_is_called_once_for_the_batch(observation):
    sizes = Counter()

    def stand_still(observations, masks):
        assert len(observations if observation == "flat" else observations["actions"]) == len(masks)
        sizes[len(masks)] += 1
        return np.full(len(masks), END)

    table = scenario(good=[A], evil=[man("e", 20, 10)], spares=False)
    opponent = sbg_env.policy_agent(stand_still, observation=observation)
    batch = make_vec("custom", 64, scenario=table, side="evil", opponent=opponent)
    batch.reset(seed=0)
    assert sizes == {64: 1}


def test_set_task_changes_the_opponent_at_the_next_reset():
    env, rng = make(opponent="random"), np.random.default_rng(3)
    env.reset(seed=3)
    env.set_task(opponent="greedy")
    for expected in play_out(make(opponent="random"), seed=3):
        assert_same(env.step(any_legal(env.action_masks(), rng)), expected)
    assert_same(play_out(env, seed=3), play_out(make(opponent="greedy"), seed=3))


def test_reset_options_pick_one_game_and_leave_the_later_ones_alone():
    asked, plain = make(), make()
    _, info = asked.reset(seed=0, options={"level": 77, "side": "evil"})
    assert (info["level"], info["side"], asked.game.scenario.level) == (77, "evil", 77)
    plain.reset(seed=0)
    assert_same(asked.reset(), plain.reset())


@pytest.mark.parametrize(
    ("maker", "wrong", "hint"),
    [
        (make, "oponent", "did you mean 'opponent'"),
        (make, "render", "did you mean 'render_mode'"),
        (make_vec, "threads", "did you mean 'num_threads'"),
        (make_vec, "gamma", "choose from scenario, opponent, side"),
    ],
)
@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_an_unknown_keyword_is_named_with_the_nearest_valid_one(maker, wrong, hint):
    with pytest.raises(TypeError, match=f"unexpected keyword argument '{wrong}'; {hint}"):
        maker(**{wrong: 1})
