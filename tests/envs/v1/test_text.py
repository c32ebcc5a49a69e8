"""Positions in words, and the orders in replies."""

import pickle
import re

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import SyncVectorEnv
from playing import FEW, TASKS_V1, assert_same, make, make_vec, started
from tables import man, position, scenario, wall

import sbg_env
from sbg_env import Game, IllegalOrder, Order, States
from sbg_env._encoding.v1.actions import END, WAIT, WALK
from sbg_env._text.replies import find_order

TEXT = {"observation": "text", "actions": "text"}
CAST = {
    "good": [man("a", 5, 10), man("Tom Bombadil", 5, 14), man("a1", 3, 3)],
    "evil": [man("orc", 9, 10), man("orc2", 9, 11.2)],
}


def listed(text):
    """Each offered action's number and order."""
    return [
        (int(n), order)
        for n, order in re.findall(
            r"^(\d+): (\w\S* \w+[^(\n]*?)(?: \(.*)?$", text.partition("legal orders")[2], re.M
        )
    ]


def tokens(text):
    """As a tokenizer would count them that gives each digit and each sign a token of its own."""
    return len(re.findall(r" ?[A-Za-z]{1,6}| ?[^\sA-Za-z\d]|\d|\s", text))


def test_a_position_tells_the_goal_the_models_the_terrain_and_the_odds():
    goal = {"kind": "hold", "markers": [[9.5, 10]], "radius": 1}
    game = position(wall(7.5, 1), good=[man("a", 5, 10, "hero")], evil=[man("e", 5, 14)], goal=goal)
    text = game.describe()
    assert text == game.describe("a")
    for phrase in (
        "Turn 1 of 4: Good to move",
        'more models within 1" of it',
        "Evil moves next this turn",
        "1: (9.5, 10)",
        'obstacle 1" high; a box from (7.5, 2) to (8, 20)',
        "a (hero) at (5, 10), 6 of 6 Wounds left",
        'You are Good, and a is to move, with 6" left',
        "70: a charge e (58% to win the duel)",  # 21 in 36, since the higher Fight wins ties.
        "60: a jump 8.5 10 (for marker 1; 83% to succeed; reaches marker 1)",
        "81: a end",
    ):
        assert phrase in text
    assert "You are Evil. e takes no order: it is the other side's move." in game.describe("e")
    with pytest.raises(KeyError, match="unknown model 'z'"):
        game.describe("z")


def test_an_order_names_the_marker_that_it_is_for_and_not_the_one_that_it_ends_near():
    goal = {"kind": "hold", "markers": [[22, 10], [6, 12]], "radius": 1}
    text = position(wall(7.5, 1), good=[man("a", 5, 10)], goal=goal).describe()
    assert re.search(r"^56: a move .*\(for marker 2", text, re.M)
    assert re.search(r"^61: a jump .*\(for marker 1", text, re.M)


def test_the_odds_of_a_fall_are_exact():
    chasm = {"kind": "pit", "rect": [0, 6, 24, 8], "depth": 3}
    # Two hits, each wounding on a 5: it dies in 1/6 x 5/9 of its leaps.
    assert (
        "83% to succeed, else a fall: 9.3% to die"
        in position(chasm, good=[man("a", 5, 5)]).describe()
    )


@pytest.mark.parametrize("task", TASKS_V1)
def test_every_listed_order_is_legal_and_does_what_its_number_does(task):
    env, rng = make(task, **TEXT), np.random.default_rng(0)
    text, info = env.reset(seed=0)
    for _ in range(12):
        assert text == env.game.describe()
        offers = listed(text)
        assert env.game.phase != "move" or offers[-1][0] == END
        for action, order in offers:
            assert info["action_mask"][action]
            by_text, by_number = env.game, env.game
            by_text.play(order, dice=[3])
            by_number.play(env.order_of(action), dice=[3])
            if by_text.turn == env.game.turn:
                a, b = (game.model(order.split()[0]) for game in (by_text, by_number))
                assert a.status == b.status
                assert a.status != "table" or np.hypot(a.x - b.x, a.y - b.y) <= 0.15
        line = rng.choice(text.partition("legal orders:\n")[2].splitlines())
        text, _, ended, _, info = env.step(line)  # The whole line, as a model might copy it.
        assert not info["illegal"]
        if ended:
            break


def test_a_position_of_skirmish_stays_under_1500_tokens():
    states, rng = States.start("skirmish-v1", 6, levels=range(6)), np.random.default_rng(0)
    most = 0
    for _ in range(8):
        for _ in range(9):
            states = states.step(rng.choice([60, 60, 61, 66, 70], len(states)))
        most = max(most, *map(tokens, states.observe("text")))
    assert 900 < most < 1500


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("a move 3 4", "a move 3 4"),
        ("Sure! I think the best is `a move 3.5 4.25`. Good luck.", "a move 3.5 4.25"),
        ("**A** moves to (3, 4).", "a move 3 4"),
        ("Let's move a1 toward marker 2 at (3.5,4)", "a1 move 3.5 4"),
        ("jump over the wall to x=9, y=10", "a jump 9 10"),
        ("I could move or jump 9 10", "a jump 9 10"),
        ("a move 1 2 is tempting.\nBut no: a charge orc2.", "a charge orc2"),
        ("Order: a charge orc\nThat beats a move 1 2.", "a charge orc"),
        ("Final answer:\n\na charge ORC and orc2!", "a charge orc orc2"),
        ("Charge the orc, a1 will follow", "a charge orc"),
        ("a charge orc (9, 9)", "a charge orc 9 9"),
        ("a move 3 4, or else orc2 will charge a", "a move 3 4"),
        ("<think>a move 1 1</think> a end", "a end"),
        ("a charge orc. Then a ends up safe, in the end", "a charge orc"),
        ("Tom Bombadil lies down.", '"Tom Bombadil" lie'),
        ('{"why": "it is near", "order": "a leap 5 -2"}', "a leap 5 -2"),
        ("60: a jump 8.5 10 (for marker 1; 83% to succeed; ends at (8.4, 10))", "a jump 8.5 10"),
        ("Nothing to do.\nEnd turn.", "a end"),
        ("PASS", "pass"),
        ("a charge orc9", "a charge orc9"),
        ("Order: a move 3 4, then charge orc next turn", "a move 3 4"),
        ('{"order": "a move 3 4", "reason": "do not charge orc"}', "a move 3 4"),
        ("Order: a move 3 4\nReason for this choice: it beats action 0", "a move 3 4"),
        ("Order: 60: a jump 8.5 10 (for marker 1)", "a jump 8.5 10"),
        ("a move 3 4 toward marker number 1", "a move 3 4"),
        ("a move 3 4\nThen orc could move to (11, 12).", "a move 3 4"),
        ("a move 3 4\nThe enemy might move to (11, 12).", "a move 3 4"),
        ("Move to (3, 4) so orc cannot charge a.", "a move 3 4"),
        ("Move to (3, 4). Orc2 will probably charge a.", "a move 3 4"),
        ("Jump to (3, 4), and don't charge orc.", "a jump 3 4"),
        ("To block orc, move to [3, 4]", "a move 3 4"),
        ("Order: a moves from (5, 10) to (3, 4)", "a move 3 4"),
        ("Order: end (nothing to gain)", "a end"),
        ("Order: a end because it is safe", "a end"),
        ("Order: __a move 3 4__", "a move 3 4"),
        ("Order: a charge [orc]", "a charge orc"),
        ("Order: a charge(orc)", "a charge orc"),
        ("Order: \u201cTom Bombadil\u201d end", '"Tom Bombadil" end'),
        ("Order: [a1] move 3 4", "a1 move 3 4"),
        ("Order: A 1 move 3 4", "a1 move 3 4"),
        ("Order: a9 move 3 4", "a9 move 3 4"),
        ("Action: 56 (for marker 1)\nAction 81 would waste the turn.", 56),
        ('{"action": 56, "reason": "closer than option 0"}', 56),
        ("\\boxed{56}", 56),
        ("I'll go with 56", 56),
        ("My choice is 56, rather than option 3", 56),
        ("70", 70),
        (" 70.\n", 70),
        ("I choose option 12, since 3 enemies are near.", 12),
        ('{"action": "56"}', 56),
        ("The answer is **81**", 81),
        ("1. Look at the wall\n2. Think\nAction: 5", 5),
    ],
)
def test_an_order_is_found_in_a_chatty_reply(reply, meant):
    assert find_order(reply, position(**CAST), "a") == (
        Order.parse(meant) if isinstance(meant, str) else meant
    )


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I will pass through the gap in the end.",
        "It has 3 enemies and a Move of 6.",
        "Don't move. It is at 3, 4",
        "Order: 12, 10",
        "-3",
        "3.5",
    ],
)
def test_talk_is_no_order(reply):
    with pytest.raises(IllegalOrder, match="held no order"):
        find_order(reply, position(**CAST), "a")


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ("Hello!", "it held no order such as 'a end'"),
        ("a jump 1 10", "a cannot jump there: "),
        ("a charge orc9", "unknown model 'orc9'; did you mean"),
        ("a1 move 3 5", "the order must be for a, not a1"),
        ("action 59", "a has no action 59"),
        ("action 500", "there is no action 500"),
        (WAIT, "a has no action 82"),
    ],
)
def test_an_illegal_reply_ends_the_move_and_the_next_observation_says_why(reply, why):
    env, _ = started(scenario(**CAST), **TEXT)
    text, *_, info = env.step(reply)
    assert info["illegal"]
    assert text.startswith(f"Your last reply was illegal: {why}")
    assert (env.game.model("a").x, env.game.model("a").move_left) == (5, 0)
    assert "illegal" not in env.step("end")[0]
    env.step(reply)
    assert "illegal" not in env.reset()[0]

    strict, before = started(scenario(**CAST), illegal="raise", **TEXT)
    with pytest.raises(IllegalOrder, match=why):
        strict.step(reply)
    assert strict.game.describe() == before


def test_with_a_free_order_any_model_may_be_named_and_wait_is_listed():
    env, text = started(scenario(**CAST), order="free", **TEXT)
    assert f"\n{WAIT}: wait" in text
    assert not env.step("a1 move 3 5")[4]["illegal"]
    assert env.game.model("a1").y == 5
    assert not env.step("end")[4]["illegal"]
    assert "Tom Bombadil is to move" in env.step("I will wait.\nOrder: wait")[0]


def test_what_is_no_reply_is_refused_and_changes_nothing():
    env, before = started(scenario(**CAST), **TEXT)
    for reply, cause in (
        (None, "a string or"),
        (1.5, "a string or"),
        (["a end"], "shape"),
        ("move " * 30_000, "100,000"),
    ):
        with pytest.raises(ValueError, match=cause):
            env.step(reply)
    assert env.game.describe() == before
    assert env.step("a move " * 14_000)[4]["illegal"]


def test_text_goes_with_the_other_spaces():
    seeing, speaking = make("skirmish-v1", observation="text"), make("skirmish-v1", actions="text")
    seeing.reset(seed=0), speaking.reset(seed=0)
    for action in (WALK, 60, 70):
        text = seeing.step(action)[0]
        speaking.step(str(action))
        assert text == speaking.game.describe()
    with pytest.raises(ValueError, match="needs a -v1 task"):
        make("skirmish", actions="text")
    with pytest.raises(ValueError, match="needs a -v1 task"):
        make("skirmish", observation="text")


@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes_with_names_in_any_script():
    env = make(
        scenario(good=[man("Éowyn", 5, 5)], evil=[man("兽人", 5, 9)]), 1, side="good", **TEXT
    )
    check_env(env, skip_render_check=True)
    env.reset(seed=0)
    assert not env.step("éowyn charges 兽人")[4]["illegal"]


def test_a_batch_has_a_text_and_a_refusal_for_each_game():
    envs, singles = make_vec("jump-v1", 2, **TEXT), [make("jump-v1", **TEXT) for _ in range(2)]
    texts, _ = envs.reset(seed=0)
    assert texts == tuple(env.reset(seed=seed)[0] for seed, env in enumerate(singles))
    envs = pickle.loads(pickle.dumps(envs))
    texts, *_, infos = envs.step(["no idea", 60])
    assert texts in envs.observation_space
    assert texts == (singles[0].step("no idea")[0], singles[1].step("60")[0])
    assert_same(infos["illegal"], np.array([True, False]))


def test_each_side_is_told_only_of_its_own_refusal():
    pytest.importorskip("pettingzoo")
    table = scenario(**CAST | {"good": [man("a", 5, 5)]}, spares=False)
    env = sbg_env.pettingzoo_env(table, version=1, **TEXT)
    env.reset(seed=0)
    env.step("what?")
    assert "illegal" not in env.observe("evil")
    assert env.observe("good").startswith("Your last reply was illegal")


def test_a_team_replies_model_by_model():
    env, texts = started(scenario(**CAST, spares=False), control="all", **TEXT)
    assert "Tom Bombadil is to move" in texts[1]
    texts, *_, info = env.step(["a move 3 10", "hm", "move 3 6"])
    assert (env.game.model("a").x, env.game.model("a1").y, info["illegal"]) == (3, 6, True)
    assert ["illegal" in text for text in texts] == [False, True, False]


def test_a_batch_of_teams_has_its_texts_by_game_and_then_by_place():
    keywords = {"control": "all", **TEXT}
    envs = make_vec("skirmish-v1", 2, **keywords)
    singles = SyncVectorEnv([lambda: make("skirmish-v1", **keywords)] * 2)
    texts = envs.reset(seed=0)[0]
    assert texts == singles.reset(seed=0)[0]
    assert texts in envs.observation_space
    replies = (("56",) * 6, ("end",) * 6)
    assert replies in envs.action_space
    assert envs.step(replies)[0] == singles.step(replies)[0]
    assert np.shape(envs.action_space.sample()) == (2, 6)


def test_a_listed_swim_goes_as_far_as_its_action_on_a_six():
    lake = {"kind": "water", "deep": True, "rect": [0, 4, 24, 20]}
    env, text = started(scenario(lake, good=[man("a", 12, 8)]), **TEXT)
    action, order = next(offer for offer in listed(text) if "swim" in offer[1])
    by_text, by_number = env.game, env.game
    by_text.play(order, dice=[6]), by_number.play(env.order_of(action), dice=[6])
    assert by_text.model("a").y == pytest.approx(by_number.model("a").y, abs=0.15)


def test_a_policy_of_text_plays_in_evaluate_and_in_a_game():
    heard = []

    def second_thoughts(texts, masks):
        heard.extend(texts)
        return [
            f"I pick option {listed(text)[0][0]}." if "illegal" in text or len(heard) > 2 else "Er"
            for text in texts
        ]

    result = sbg_env.evaluate(second_thoughts, "thicket-v1", games=2, levels=FEW, **TEXT)
    assert len(result.games) == 2
    assert [text.startswith("Your last") for text in heard[:5]] == [False, False, True, True, False]
    agent = sbg_env.policy_agent(lambda texts, masks: ["move 6 6"], version=1, **TEXT)
    assert str(agent.act(Game(scenario(**CAST), 0), None, "a1")) == "a1 move 6 6"


def test_the_rules_summary_has_every_verb_and_is_short():
    summary = sbg_env.rules_summary()
    verbs = "move jump leap climb swim charge stand lie enter end"
    assert all(f"M {verb}" in summary for verb in verbs.split())
    assert tokens(summary) < 800
