"""What the `-v1` tasks promise."""

import json

import numpy as np
import pytest
import yaml
from playing import BATTLES, DRILLS_V1, TASKS_V1

from sbg_env import Game, ScenarioError, evaluate, load_scenario, policy_agent, scripted
from sbg_env._encoding.v1 import actions
from sbg_env._scenario.scenario import HARD_LEVELS

LEVELS = range(100)
PATROL = """
board: [24, 24]
sides:
  good: {deploy: {rect: [0, 0, 24, 3]}, models: [{profile: boromir}]}
  evil: {deploy: {rect: [0, 21, 24, 24]}}
generate:
  forces:
    - {count: [2, 5], good: [wood_elf, dwarf_warrior], evil: [orc, uruk_hai]}
hard:
  turns: 9
  generate:
    forces: [{count: 7, evil: cave_troll}]
"""


def profiles(task, level, side="good"):
    return [m.profile for m in Game(load_scenario(task, level), seed=0).models if m.side == side]


@pytest.mark.parametrize("task", BATTLES)
def test_the_old_battles_keep_their_levels(task):
    for level in (0, 1999, 10_000):
        assert load_scenario(f"{task}-v1", level).to_dict() == load_scenario(task, level).to_dict()


@pytest.mark.parametrize("task", TASKS_V1)
def test_hard_levels_are_unlike_the_others_and_load_again_from_their_own_text(task):
    usual = load_scenario(task, 0)
    for level in HARD_LEVELS[:3]:
        hard = load_scenario(task, level)
        assert hard.board > usual.board or task == "assault-v1"  # Its wall spans the board.
        assert sorted(profiles(task, level)) != sorted(profiles(task, 0))
        assert load_scenario(json.loads(json.dumps(hard.to_dict()))) == hard


@pytest.mark.parametrize("task", DRILLS_V1)
def test_a_drill_needs_a_choice(task):
    def score(agent):
        return evaluate(agent, task, games=200, levels=LEVELS).score

    assert score("tactician") > max(0.8, score("greedy") + 0.4)
    for action in (actions.BOLD, actions.MARKER, actions.BOLD_MARKER, actions.OPENING):
        assert score(policy_agent(lambda _, m, a=action: [a] * len(m), version=1)) < 0.4


@pytest.mark.parametrize("test", ["jump", "leap", "climb"])
def test_the_best_way_takes_a_test_on_some_levels_and_not_on_others(test):
    risked = set()
    for level in range(60):
        game = Game(load_scenario(f"{test}-v1", level), seed=level)
        while not game.over:
            events = game.play(scripted("tactician").act(game, np.random.default_rng(0)))
            risked |= {level for event in events if event.kind == test and event.dice}
    assert 7 <= len(risked) <= 30


def test_the_course_is_run_by_four_kinds_of_model():
    drawn = {profile for level in range(30) for profile in profiles("course", level)}
    assert drawn == {"hobbit_militia", "minas_tirith_warrior", "cave_troll", "rohan_rider"}


def test_patrols_are_of_three_to_ten_a_side():
    sizes = [[len(profiles("patrol", n, side)) for side in ("good", "evil")] for n in range(60)]
    good, evil = np.transpose(sizes).tolist()
    assert good == evil
    assert set(good) == set(range(3, 11))


def test_a_users_task_draws_forces_and_has_hard_levels():
    task, matched = yaml.safe_load(PATROL), {"wood_elf": "orc", "dwarf_warrior": "uruk_hai"}
    for level in range(8):
        leader, *rest = profiles(task, level)
        assert (leader, [matched[p] for p in rest]) == ("boromir", profiles(task, level, "evil"))
    assert profiles(task, HARD_LEVELS[0], "evil") == ["cave_troll"] * 7
    assert {row.turns for row in evaluate("random", task, "random", 2, "hard").games} == {9}


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("uruk_hai", "uruk_hi", r"line 8.*did you mean 'uruk_hai'"),
        ("cave_troll", "cave_trol", r"line 12.*did you mean 'cave_troll'"),
        ("[2, 5]", "[2, 5000]", "line 8"),
        ("turns: 9", "turn: 9", r"line 10.*did you mean 'turns'"),
        ("evil: cave_troll", "good: cave_troll", "the same sides must have models"),
    ],
)
def test_a_fault_in_forces_or_hard_levels_is_told_with_its_line(tmp_path, old, new, complaint):
    (tmp_path / "mine.yaml").write_text(PATROL.replace(old, new))
    with pytest.raises(ScenarioError, match=rf"mine.yaml.*{complaint}"):
        load_scenario(tmp_path / "mine.yaml")


def test_a_bare_name_means_the_oldest_version():
    assert load_scenario("jump") == load_scenario("sbg/Jump-v0") != load_scenario("jump-v1")
    assert load_scenario("Jump-V1") == load_scenario("sbg/Jump-v1")
    assert load_scenario("course") == load_scenario("course-v1")
