"""What each `-v0` task does, pinned. After a release, a change here needs a new `-vN` instead."""

import hashlib
import json

import numpy as np
import pytest
from playing import TASKS, make_vec
from tables import DATA

from sbg_env import evaluate, load_scenario

LEVELS = [0, 1, 1999, 10_000, 10_499]


def digest(*parts):
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:12]


def rounded(values):
    """To hundredths, cut off centre so that round numbers do not lie on a step."""
    return np.floor(np.asarray(values, float) * 100 + 0.3183).astype(int).tolist()


def trace(task, steps=60, **keywords):
    """What the learner is shown while it takes actions by a fixed rule."""
    env = make_vec(task, 3, levels=LEVELS, observation="entities", order="free", **keywords)
    seen, infos = env.reset(seed=0)
    shown = {"masks": [], "observations": [], "rewards": []}
    for step in range(steps):
        if keywords.get("actions") == "continuous":
            actions = (np.arange(3 * 13).reshape(3, 13) * (7 + 4 * step) % 41 - 20) / 20
        else:
            actions = [
                (legal := np.flatnonzero(mask))[(step * 37 + 11) % len(legal)]
                for mask in infos["action_mask"]
            ]
        seen, rewards, _, _, infos = env.step(actions)
        shown["masks"].append(infos["action_mask"].tolist())
        shown["observations"].append({name: rounded(table) for name, table in seen.items()})
        shown["rewards"].append(rounded(rewards))
    return shown


def fingerprint(task):
    prints = {
        "levels": digest(
            [load_scenario(task, level).to_dict() for level in [*LEVELS, *range(2, 30)]]
        )
    }
    prints |= {name: digest(values) for name, values in trace(task).items()}
    prints["continuous"] = digest(trace(task, 30, actions="continuous"))
    for name in ("random", "greedy", "pathfinder", "tactician"):
        games = evaluate(name, task, name, games=10, levels=LEVELS).games
        prints[name] = digest(games, trace(task, 30, opponent=name)["observations"])
    return prints


@pytest.mark.parametrize("task", TASKS)
def test_the_task_has_not_drifted(task, rewrite):
    file, now = DATA / "fingerprints" / f"{task}-v0.json", fingerprint(task)
    if rewrite:
        file.write_text(json.dumps(now, indent=1) + "\n")
    assert now == json.loads(file.read_text())
