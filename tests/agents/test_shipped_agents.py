import json
import re
import runpy
from pathlib import Path

import pytest
from playing import TASKS, TASKS_V1

import sbg_agents
from sbg_agents._players.loading import shipped
from sbg_env import evaluate

ROOT = Path(__file__).parents[2]


def recorded_score(task):
    if task in TASKS:
        page = (ROOT / "docs/v0.md").read_text("utf-8")
        return float(re.search(rf"`ppo-{task}` \| ([\d.]+)", page)[1])
    results = json.loads((ROOT / f"benchmarks/results/{task}.json").read_text())["results"]
    return next(results[k] for k in ("ppo-0", "transfer-0", "scoring-0") if k in results)["score"]


@pytest.mark.parametrize("task", TASKS + TASKS_V1)
def test_each_task_has_a_small_agent_that_plays_about_as_well_as_recorded(task):
    name = f"ppo-{task}"
    assert sum(file.stat().st_size for file in shipped()[name].iterdir()) < 1_000_000
    result = evaluate(sbg_agents.load(name), task, games=200, levels=range(10_000, 10_050))
    assert result.score > max(
        recorded_score(task) - 0.1, 0.5 * (task in TASKS)
    )  # Three standard errors.


@pytest.mark.parametrize("page", ["baselines.md", "champion.md"])
def test_the_page_shows_the_recorded_results(page):
    remade = runpy.run_path(str(ROOT / "docs/make_baselines.py"))["page_with_tables"](page)
    assert remade == (ROOT / "docs" / page).read_text("utf-8")
