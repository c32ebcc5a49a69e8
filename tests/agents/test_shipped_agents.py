import json
import runpy
from pathlib import Path

import pytest
from playing import TASKS

import sbg_agents
from sbg_agents._players.loading import shipped
from sbg_env import evaluate

ROOT = Path(__file__).parents[2]


def recorded_score(name):
    results = (json.loads(path.read_text()) for path in ROOT.glob("benchmarks/results/*.json"))
    return next(r["seeds"][0]["score"] for r in results if (r["shipped"] or {}).get("name") == name)


@pytest.mark.parametrize("task", TASKS)
def test_each_task_has_a_small_agent_that_plays_about_as_well_as_recorded(task):
    name = f"ppo-{task}"
    assert sum(file.stat().st_size for file in shipped()[name].iterdir()) < 1_000_000
    result = evaluate(sbg_agents.load(name), task, games=200, levels=range(10_000, 10_050))
    assert result.score > max(recorded_score(name) - 0.1, 0.5)  # Three standard errors.


def test_the_page_shows_the_recorded_results():
    remade = runpy.run_path(str(ROOT / "docs/make_baselines.py"))["page_with_tables"]()
    assert remade == (ROOT / "docs/baselines.md").read_text("utf-8")
