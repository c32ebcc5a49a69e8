"""Rewrites the manual's tables of scores, and the curves, from benchmarks/results/."""

import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from sbg_env._common.files import write_atomically
from sbg_env.toolkit.running import wilson_interval

DOCS = Path(__file__).parent
RESULTS = DOCS.parent / "benchmarks" / "results"
PAGES = ["baselines.md", "champion.md", "tactics.md"]

DRILLS = ["thicket", "jump", "leap", "climb", "course"]
BATTLES = ["skirmish", "patrol", "ruins", "escape", "reconnoitre", "domination", "clash", "assault"]
COLOURS = {
    "scoring": "#000000",
    "transfer": "#56b4e9",
    "ppo": "#0072b2",
    "continuous": "#d55e00",
    "mlp": "#009e73",
    "dqn": "#cc79a7",
    "cnn": "#e69f00",
    "blind": "#888888",
}
PLAYERS = {
    **{learner: f"`{learner}`" for learner in COLOURS},
    "constant": "The best constant action",
    "greedy": "`greedy`",
    "tactician": "`tactician`",
}


def recorded(name: str) -> Any:
    return json.loads((RESULTS / f"{name}.json").read_text("utf-8"))["results"]


def seeds(task: str, player: str) -> list[dict[str, Any]]:
    results = recorded(f"{task}-v1")
    return [result for name, result in results.items() if name.rpartition("-")[0] == player]


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [headings, *rows]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def told(results: list[dict[str, Any]], key: str) -> str:
    """The mean, and how far the furthest seed is from it."""
    scores = [result[key] for result in results]
    if len(scores) < 2:
        return "".join(f"{score:.2f}" for score in scores)
    return f"{mean(scores):.2f} ±{max(abs(score - mean(scores)) for score in scores):.2f}"


def grid(tasks: list[str], key: str) -> str:
    rows = [[name, *(told(seeds(task, p), key) for task in tasks)] for p, name in PLAYERS.items()]
    return table(["", *map(str.title, tasks)], [row for row in rows if any(row[1:])])


def defaults() -> str:
    found = {kind: seeds("jump", f"defaults_{kind}") for kind in ("discrete", "continuous")}
    rows = [[kind.title(), told(own, "score"), told(own, "hard")] for kind, own in found.items()]
    return table(["Actions", "Test levels", "Hard levels"], rows)


def costs() -> str:
    rows = []
    for learner in COLOURS:
        tasks = defaultdict(list)
        for task in (task for task in DRILLS + BATTLES if seeds(task, learner)):
            tasks[seeds(task, learner)[0]["steps"]].append(task)
        for steps, alike in tasks.items():
            times = [run["seconds"] for t in alike for run in seeds(t, learner) if run["seconds"]]
            names = ", ".join(map(str.title, alike))
            rows.append([f"`{learner}`", names, f"{steps:,}", f"{min(times)} to {max(times)}"])
    return table(["Learner", "Tasks", "Steps", "CPU seconds"], rows)


def shipped() -> str:
    rows = []
    for task in DRILLS + BATTLES:
        learner = "ppo" if task in DRILLS else "scoring" if task == "skirmish" else "transfer"
        run = seeds(task, learner)[0]
        command = f"`sbg train {task}-v1 --algo {learner} --steps {run['steps']}`"
        scores = (f"{run[key]:.2f}" if key in run else "" for key in ("score", "against_tactician"))
        rows.append([f"`ppo-{task}-v1`", command, *scores])
    return table(["Agent", "Made by", "Score", "v `tactician`"], rows)


def champion_on(tasks: list[str]) -> str:
    results, levels = recorded("champion"), {"Test levels": "score", "Hard levels": "hard"}
    rows = [
        [name, *(f"{results[f'{t}-v1'][key]:.2f}" for t in tasks)] for name, key in levels.items()
    ]
    return table(["", *map(str.title, tasks)], rows)


def student() -> str:
    result = recorded("champion")["student"]
    rows = [["Skirmish", f"{result['score']:.2f}", f"{result['hard']:.2f}"]]
    return table(["The student", "Test levels", "Hard levels"], rows)


def search() -> str:
    rows = []
    for name, result in recorded("champion").items():
        if (opponent := name.removeprefix("search-")) != name:
            score = "{:.2f} ({:.2f} to {:.2f})".format(result["score"], *result["interval"])
            rows.append([f"`{opponent}`", score, f"{result['seconds']:.2f}"])
    return table(["Against", "Score", "Seconds a turn"], rows)


def value() -> str:
    runs = [run for name, run in recorded("champion").items() if name.startswith("learner-")]
    rows = [
        [str(seed), f"{run['score']:.2f}", str(run["seconds"])] for seed, run in enumerate(runs)
    ]
    return table(["Seed", "Score against `tactician`", "Seconds on two cores"], rows)


def new_tables() -> str:
    rows = []
    for name, result in recorded("champion").items():
        if (stem := name.removeprefix("table-")) != name:
            link = f"[{stem.title()}](../benchmarks/tables/{stem}.yaml)"
            rows.append([link, f"{result['score']:.2f}", f"{result['random']:.2f}"])
    return table(["Table", "`champion`", "`random`"], rows)


def exploiter() -> str:
    run = recorded("champion")["exploiter"]
    rows = [["Skirmish", f"{run['score']:.2f}", f"{run['tactician']:.2f}"]]
    return table(["The exploiter", "Against `champion`", "Against `tactician`"], rows)


def league() -> str:
    ratings = recorded("champion")["league"]
    return table(["Agent", "Rating"], [[f"`{a}`", f"{rating:,}"] for a, rating in ratings.items()])


def advice_followed() -> str:
    matches = defaultdict(list)
    for name, result in recorded("advice").items():
        if "scores" in result:
            task, _, opponent, _ = name.split("-")
            matches[task, opponent] += result["scores"]
    rows = []
    for (task, opponent), scores in matches.items():
        low, high = wilson_interval(np.array(scores))
        score = f"{mean(scores):.2f} ({low:.2f} to {high:.2f})"
        rows.append([task.title(), f"`{opponent}`", str(len(scores)), score])
    return table(["Task", "Against", "Games", "Score"], rows[::-1])


def advice_timed() -> str:
    times = recorded("advice")["seconds"]
    budgets = enumerate(["The default budget", "`--simulations 1`"])
    rows = [
        [name, *("{:.1f} + {:.1f}".format(*pair[n]) for pair in times.values())]
        for n, name in budgets
    ]
    return table(["Models a side", *times], rows)


def page_with_tables(file: str) -> str:
    page = (DOCS / file).read_text("utf-8")
    tables = {"defaults": defaults(), "costs": costs(), "shipped": shipped()}
    tables |= {"search": search(), "value": value(), "new tables": new_tables()}
    tables |= {"student": student(), "exploiter": exploiter(), "league": league()}
    tables |= {"advice followed": advice_followed(), "advice timed": advice_timed()}
    for name, tasks in {"drills": DRILLS, "battles": BATTLES}.items():
        tables |= {name: grid(tasks, "score"), f"hard {name}": grid(tasks, "hard")}
        tables[f"champion {name}"] = champion_on(tasks)
    for name, text in tables.items():
        page = re.sub(rf"(<!-- {name} -->\n)(\|.*\n)*", rf"\g<1>{text}\n", page)
    return page


def draw_curves() -> None:
    figure = Figure(figsize=(13, 7), dpi=100, layout="constrained")
    *panels, blank, key = figure.subplots(3, 5, sharey=True).flat
    lines = {}
    for axes, task in zip(panels, DRILLS + BATTLES, strict=True):
        for learner, colour in COLOURS.items():
            if curves := [np.array(run["curve"]).T for run in seeds(task, learner)]:
                steps = curves[0][0]
                scores = np.array([np.interp(steps, *curve) for curve in curves])
                (lines[learner],) = axes.plot(steps, scores.mean(axis=0), color=colour)
                axes.fill_between(
                    steps, scores.min(0), scores.max(0), color=colour, alpha=0.2, lw=0
                )
        axes.set(title=task.title(), xlim=(0, None), ylim=(-0.02, 1.02))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    blank.axis("off")
    key.axis("off")
    key.legend(lines.values(), lines, frameon=False, loc="center")
    figure.supxlabel("steps")
    figure.supylabel("score while exploring")
    figure.savefig(DOCS / "pictures" / "curves.png")


if __name__ == "__main__":
    for file in PAGES:
        write_atomically(DOCS / file, page_with_tables(file))
    draw_curves()
