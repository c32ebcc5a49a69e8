"""What each released task does, pinned. A change here needs a new `-vN` instead.

`--rewrite` records a task that has no fingerprint yet, and never replaces one.
"""

import hashlib
import itertools
import json

import numpy as np
import pytest
from playing import TASKS, TASKS_V1, make_vec
from tables import DATA

from sbg_env import evaluate, load_scenario, policy_agent
from sbg_env._scenario.scenario import HARD_LEVELS

LEVELS = [0, 1, 1999, 10_000, 10_499]
ENVS = 4


class Digest:
    def __init__(self, *parts):
        self._hash = hashlib.sha256()
        self.add(*parts)

    def add(self, *parts):
        for part in parts:
            if isinstance(part, dict):
                self.add(*itertools.chain(*sorted(part.items())))
            elif isinstance(part, np.ndarray) and part.dtype != object:
                self._hash.update(millionths(part).tobytes())
            else:
                self._hash.update(json.dumps(part, sort_keys=True, default=list).encode())

    def __str__(self):
        return self._hash.hexdigest()[:12]


def millionths(values):
    """Cut off centre, so that round numbers do not lie on a step."""
    return np.floor(values.astype(float) * 1e6 + 0.3183).astype("<i8")


def legal_action(masks, step):
    return [(legal := np.flatnonzero(mask))[(step * 37 + 11) % len(legal)] for mask in masks]


def any_action(masks, step):
    """One in four is picked with no regard for the mask."""
    blind = (np.arange(ENVS) * 29 + step * 7) % masks.shape[1]
    return blind if step % 4 == 0 else legal_action(masks, step)


def controls(masks, step):
    size = 13 if masks.shape[1] == 104 else 6
    return (np.arange(ENVS * size).reshape(ENVS, size) * (7 + 4 * step) % 41 - 20) / 20


def trace(task, rule=legal_action, **keywords):
    """All that the learner is shown, until every env has ended a game and begun another."""
    env = make_vec(task, ENVS, **{"levels": LEVELS} | keywords)
    seen, infos = env.reset(seed=0)
    shown, games = Digest(seen), np.zeros(ENVS)
    for step in itertools.count():
        seen, rewards, ended, cut, infos = env.step(rule(infos["action_mask"], step))
        released = ("action_mask", "illegal", "level", "side", "turn", "result")
        shown.add(seen, rewards, ended, cut, {key: infos[key] for key in released})
        if games.all() and step >= 200:
            break
        games += ended
    return shown


def last_legal(observations, masks):
    """A policy that depends on what it is shown."""
    lots = (
        np.arange(masks.shape[1]) * 0.618 + np.round(observations[:, 10:11].astype(float), 3)
    ) % 1
    return (masks * (1 + lots)).argmax(axis=1)


def fingerprint(task):
    version = int(task in TASKS_V1)
    levels = [load_scenario(task, level).to_dict() for level in [*LEVELS, *range(2, 30)]]
    prints = {
        "levels": Digest(levels),
        "flat": trace(task),
        "entities, in free order": trace(task, observation="entities", order="free"),
        "illegal actions, paid for winning": trace(task, any_action, reward="win"),
        "continuous": trace(task, controls, actions="continuous", order="free"),
        "a policy as opponent": trace(task, opponent=policy_agent(last_legal, version=version)),
    }
    if version > 0:
        prints["previews"] = trace(task, observation="previews", order="free")
        prints["planes"] = trace(task, observation="planes")
        prints["hard"] = trace(task, levels=HARD_LEVELS[:3])
    for name in ("random", "greedy", "pathfinder", "tactician"):
        prints[name] = trace(task, opponent=name)
        prints[name].add(evaluate(name, task, name, games=20, levels=LEVELS).games)
    return {name: str(digest) for name, digest in prints.items()}


@pytest.mark.parametrize("task", TASKS + TASKS_V1)
def test_the_task_has_not_drifted(task, rewrite):
    name = task if task in TASKS_V1 else f"{task}-v0"
    file, now = DATA / "fingerprints" / f"{name}.json", fingerprint(task)
    if rewrite and not file.exists():
        file.write_text(json.dumps(now, indent=1) + "\n")
    assert now == json.loads(file.read_text())
