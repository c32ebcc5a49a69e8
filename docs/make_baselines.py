"""Rewrites the tables in baselines.md, and draws its curves, from benchmarks/results/."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter

from sbg_agents._common.statistics import over_seeds
from sbg_env._common.files import write_atomically

DOCS = Path(__file__).parent
RESULTS = DOCS.parent / "benchmarks" / "results"

LEARNERS = {
    "skirmish": "`scoring`, the default",
    "mlp": "`mlp`",
    "continuous": "`continuous`",
    "blind-mask": "`blind-mask`",
    "blind-steps": "`blind-steps`",
    "self": "`scoring`, by self-play",
    "long": "`scoring-long`, against `tactician`",
}
BATTLES = ["ruins", "escape", "reconnoitre", "domination"]
DRILLS = ["thicket", "jump", "leap", "climb"]
VERBS = ["move", "jump", "leap", "climb", "swim", "enter", "charge", "stand", "lie", "end"]
COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#555555"]


def result(name: str) -> Any:
    return json.loads((RESULTS / f"{name}.json").read_text("utf-8"))


def table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in [headings, *rows]]
    return "\n".join([lines[0], "|---" * len(headings) + "|", *lines[1:]])


def told(score: float, interval: Any) -> str:
    return f"{score:.3f} ({interval[0]:.3f} to {interval[1]:.3f})"


def learners() -> str:
    rows = []
    for name in [*LEARNERS, *BATTLES, *DRILLS]:
        found, first = result(name), result(name)["seeds"][0]
        scores = [seed["score"] for seed in found["seeds"]]
        row = [found["task"].title(), LEARNERS.get(name, "`scoring`")]
        row += [f"{found['settings']['steps'] / 1e6:g}M", str(len(scores))]
        if len(scores) > 1:
            summary = over_seeds(scores)
            rows.append([*row, told(*summary[:2]), told(*summary[2:])])
        else:
            rows.append([*row, told(first["score"], first["interval"]), "one seed"])
    return table(["Task", "Learner", "Steps", "Seeds", "Mean score", "Interquartile mean"], rows)


def shipped() -> str:
    rows = []
    for found in map(result, ["long", *BATTLES, *DRILLS]):
        agent, test = found["shipped"], found["seeds"][0]["score"]
        others = (agent[key] for key in ("against_tactician", "pathfinder_alone"))
        commands = ", then ".join(f"`{command}`" for command in found["commands"])
        row = [f"`{agent['name']}`", commands, f"{test:.3f}"]
        row += [f"{agent['on_train_levels'] - test:+.3f}"]
        rows.append(row + ["" if score is None else f"{score:.3f}" for score in others])
    headings = ["Agent", "Made by", "Score", "On train levels", "v `tactician`"]
    return table([*headings, "`pathfinder` alone"], rows)


def verbs() -> str:
    rows = []
    for agent in (result(name)["shipped"] for name in ["long", *BATTLES, *DRILLS]):
        counts = (agent["verbs"].get(verb, 0) / agent["watched_games"] for verb in VERBS)
        cells = [f"{count:.{1 if count >= 1 else 2}f}" if count else "" for count in counts]
        rows.append([f"`{agent['name']}`", str(agent["watched_games"]), *cells])
    return table(["Agent", "Games", *VERBS], rows)


def page_with_tables() -> str:
    page = (DOCS / "baselines.md").read_text("utf-8")
    for make in (learners, shipped, verbs):
        page = re.sub(rf"(<!-- {make.__name__} -->\n)(\|.*\n)*", rf"\g<1>{make()}\n", page)
    return page


def draw_curves() -> None:
    panels = {
        "Skirmish, against pathfinder": list(LEARNERS)[:5],
        "Other battles, against pathfinder": BATTLES,
        "Drills": DRILLS,
    }
    figure = Figure(figsize=(11, 4), dpi=110, layout="constrained")
    for axes, (title, names) in zip(
        figure.subplots(1, 3, sharey=True), panels.items(), strict=True
    ):
        for name, colour in zip(names, COLOURS, strict=False):
            curves = [np.array(seed["curve"]).T for seed in result(name)["seeds"]]
            steps = curves[0][0]
            scores = np.array([np.interp(steps, *curve) for curve in curves])
            label = "scoring" if name == "skirmish" else name
            axes.plot(steps, scores.mean(axis=0), color=colour, label=label)
            axes.fill_between(steps, scores.min(0), scores.max(0), color=colour, alpha=0.2, lw=0)
        axes.set(title=title, xlabel="steps", xlim=(0, None), ylim=(-0.02, 1.02))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2)
    figure.axes[0].set_ylabel("score while exploring")
    figure.savefig(DOCS / "pictures" / "curves.png")


if __name__ == "__main__":
    write_atomically(DOCS / "baselines.md", page_with_tables())
    draw_curves()
