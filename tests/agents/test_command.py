import json
import subprocess
import sys
from pathlib import Path

import pytest
from playing import TASKS, TASKS_V1

from sbg_env import Game, evaluate


def test_list_names_the_tasks_profiles_and_agents(sbg):
    data = sbg("list", "--json").data
    assert sorted(data["tasks"]) == sorted(TASKS + TASKS_V1)
    assert len(data["profiles"]) == 19
    assert {"random", "greedy", "pathfinder", "tactician"} <= set(data["agents"])
    assert "sbg/Skirmish-v0" in sbg("list").out


def test_eval_reports_what_evaluate_does(sbg):
    data = sbg(
        "eval",
        "greedy",
        "SKIRMISH",
        "--opponent",
        "random",
        "--games",
        20,
        "--levels",
        "0-1,2",
        "--json",
    ).data
    result = evaluate("greedy", "skirmish", "random", 20, range(3))
    assert (data["score"], tuple(data["interval"]), data["games"]) == (
        result.score,
        result.interval,
        20,
    )


def test_eval_takes_a_users_own_agent_and_keeps_its_prints_out_of_the_json(sbg):
    Path("my_idler.py").write_text(
        "class Idler:\n    def act(self, game, rng, model=None):\n"
        "        print('hm')\n        return 'pass'\n"
    )
    ran = sbg("eval", "my_idler:Idler", "jump", "--games", 2, "--json")
    assert (ran.data["score"], "hm" in ran.err) == (0, True)


def test_a_fault_in_a_users_agent_keeps_its_traceback_and_names_it(sbg):
    Path("my_bug.py").write_text("class Bug:\n    def act(self, game, rng):\n        max([])\n")
    with pytest.raises(ValueError, match="from the agent Bug"):
        sbg("eval", "my_bug:Bug", "jump", "--games", 1)


def test_speed_counts_steps_and_games(sbg):
    data = sbg("speed", "defended_wall", "--envs", 16, "--seconds", 0.2, "--json").data
    assert data["steps_per_second"] > data["games_per_second"] > 0


def test_check_gives_the_scenario_in_inches(sbg):
    Path("t.yaml").write_text("name: '[bold]x'\nboard: [2ft, 254mm]\n")
    assert sbg("check", "t.yaml", "--json").data["scenario"]["board"] == pytest.approx([24, 10])
    assert "[bold]x" in sbg("check", "t.yaml").out


def test_check_reports_every_error_at_once(sbg):
    Path("t.yaml").write_text(
        "board: [24, 24]\ntruns: 3\nterrain:\n  - {kind: pit, rect: [1, 1, 2, 2], depth: -1}\n"
        "sides:\n  good:\n    models:\n      - {profile: orcc, at: [5, 5]}\n"
    )
    ran = sbg("check", "t.yaml")
    assert (ran.status, ran.out) == (2, "")
    assert [
        line.split("t.yaml, line ")[1][0] for line in ran.err.splitlines() if "t.yaml" in line
    ] == ["2", "4", "8"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("eval gredy", "did you mean 'greedy'"),
        ("eval greedy skirmsh", "did you mean 'skirmish'"),
        ("eval greedy missing.yaml", "missing.yaml: cannot be read"),
        ("eval greedy --levels 5-2", "--levels"),
        ("eval greedy --games 0", "--games"),
        ("eval . jump", "not a saved agent"),
        ("eval nowhere:Agent", "cannot import"),
        ("eval .relative:Agent", "cannot import"),
        ("eval ~nobody/run", "unknown agent"),
        ("speed --observation pixels", "flat, entities"),
        ("train --algo scorng", "did you mean 'scoring'"),
        ("train --opponent nobody", "unknown agent"),
        ("train jump --opponent self", "no opponent"),
        ("train --resume", "no run"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing_behind(sbg, arguments, cause):
    ran = sbg(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert cause in ran.err
    assert list(Path().iterdir()) == []


def test_without_torch_the_env_works_and_train_names_the_extra(tmp_path):
    script = (
        "import sys; sys.modules['torch'] = None\n"
        "import sbg_agents, sbg_env\n"
        "print(sbg_env.evaluate(sbg_agents.load('greedy'), 'jump', games=2).games[0].level)\n"
        "from sbg_agents._cli import main; sys.argv = ['sbg', 'train']; main()"
    )
    ran = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=tmp_path
    )
    assert (ran.returncode, ran.stdout) == (2, "10000\n")
    assert "needs the 'train' extra" in ran.stderr


@pytest.mark.parametrize("command", [["eval", "greedy"], ["train"], ["speed"], ["league"]])
def test_a_finished_game_is_not_played_on(sbg, command):
    game = Game("jump", seed=0)
    while not game.over:
        game.play("pass")
    Path("done.json").write_text(json.dumps(game.position()))
    ran = sbg(*command, "done.json")
    assert (ran.status, "is already over" in ran.err) == (2, True)
    assert "the game is over" in sbg("check", "done.json").out


def test_play_keeps_its_scenario_and_a_record_is_not_taken_for_one(sbg):
    Path("at.json").write_text(json.dumps(Game("jump", seed=0).position()))
    assert "would overwrite" in sbg("play", "at.json", "--out", "./at.json").err
    assert sbg("play", "at.json", "--out", "game.json").status == 0
    assert "this is a game's record" in sbg("check", "game.json").err
