"""Measures sbg-env beside CartPole and, given their venv, MAgent2 and SMAX.

The runs take turns in each round, and each ratio is taken within a round, so that a busy machine
slows both sides alike. Choosing actions is never timed. docs/performance.md has the results.
"""

import argparse
import copy
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium as gym
import numpy as np

from sbg_agents._cli.throughput import RandomPlay, Rate
from sbg_env import Game, States, load_scenario
from sbg_env._scenario.scenario import open_task

Meter = Callable[[float], Rate]

ENVS = 1024
COPIES = 10
# What is measured, and what it is measured against.
PAIRS = [
    ("flat", "CartPole"),
    ("flat", "MAgent2"),
    ("flat", "SMAX"),
    ("entities", "MAgent2"),
    ("previews", "MAgent2"),
    ("planes", "MAgent2"),
    ("against tactician", "MAgent2"),
    ("against champion", "flat"),
    ("two threads", "MAgent2"),
    ("one env", "CartPole"),
    ("Domination", "MAgent2"),
    ("Clash", "flat"),
    ("flat", "-v0"),
    ("ten times the size", "flat"),
    ("Game.copy()", "one env"),
    ("a node of States", "flat"),
    ('control="all"', "flat"),
]


def single(env: gym.Env[Any, Any]) -> Meter:
    rng = np.random.default_rng(0)

    def measure(seconds: float) -> Rate:
        info, steps, games, elapsed = env.reset()[1], 0, 0, 0.0
        while elapsed < seconds:
            legal = info["action_mask"].nonzero()[0] if info else (0, 1)
            action = int(legal[int(rng.random() * len(legal))])
            started = time.perf_counter()
            _, _, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                info, games = env.reset()[1], games + 1
            elapsed += time.perf_counter() - started
            steps += 1
        return Rate(steps / elapsed, games / elapsed)

    env.reset(seed=0)
    return measure


def copying(seconds: float) -> Rate:
    game, copies, started = Game("skirmish", seed=0), 0, time.perf_counter()
    while time.perf_counter() - started < seconds:
        for _ in range(1000):
            game.copy()
        copies += 1000
    return Rate(copies / (time.perf_counter() - started), 0.0)


def expanding(batch: RandomPlay) -> Meter:
    """Nodes of a search from a batch's games: a copy with other dice, a step, and what it shows."""
    roots, rng = States.of(batch._env.games), np.random.default_rng(0)
    roots = roots.take(~roots.over)
    masks = roots.mask()

    def measure(seconds: float) -> Rate:
        nodes, elapsed = 0, 0.0
        while elapsed < seconds:
            rows = rng.integers(len(roots), size=ENVS)
            actions = (masks[rows] * (1 - rng.random((ENVS, masks.shape[1])))).argmax(axis=1)
            started = time.perf_counter()
            children = roots.take(rows, seeds=rng).step(actions)
            children.observe()
            children.mask()
            elapsed += time.perf_counter() - started
            nodes += ENVS
        return Rate(nodes / elapsed, 0.0)

    measure(0.1)
    return measure


def peer(python: str, name: str) -> Meter:
    command = [python, str(Path(__file__).with_name("peers.py")), name]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def measure(seconds: float) -> Rate:
        assert process.stdin is not None
        assert process.stdout is not None
        print(seconds, file=process.stdin, flush=True)
        return Rate(float(process.stdout.readline()), 0.0)

    measure(1.0)
    return measure


def enlarged() -> dict[str, Any]:
    """Ten Skirmish tables side by side as one game, with the three markers of one of them."""
    tables = [load_scenario("skirmish", level).to_dict() for level in range(COPIES)]
    whole: dict[str, Any] = copy.deepcopy(tables[0]) | {"board": [24 * COPIES, 24], "terrain": []}
    for index, table in enumerate(tables):
        shift = np.array([24 * ((index + COPIES // 2) % COPIES), 0, 0])
        for piece in table["terrain"]:
            for key in {"polygon", "ladders", "circle"} & piece.keys():
                piece[key] = np.add(piece[key], shift[: np.shape(piece[key])[-1]]).tolist()
            whole["terrain"].append(piece)
    whole["goal"]["markers"] = [[x + 12 * COPIES, y] for x, y in whole["goal"]["markers"]]
    for side in whole["sides"].values():
        side["deploy"]["rect"][2] *= COPIES
        for troops in side["models"]:
            troops["count"] = troops.get("count", 1) * COPIES
    return whole


def report_cold() -> None:
    RandomPlay("skirmish-v1", 1, levels=[0])  # Loads the compiled code.
    started = time.perf_counter()
    fresh = RandomPlay(open_task("skirmish-v1").data, ENVS, version=1)
    elapsed = time.perf_counter() - started
    rate = fresh.measure(2.0)
    print(f"Cold levels: {elapsed:.1f} s to reset, then {rate.steps:,.0f} steps a second\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", metavar="PYTHON", help="a Python with magent2 and jaxmarl")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=0.7)
    asked = parser.parse_args()

    report_cold()
    batches = {
        "flat": RandomPlay("skirmish-v1", ENVS),
        "entities": RandomPlay("skirmish-v1", ENVS, observation="entities"),
        "previews": RandomPlay("skirmish-v1", ENVS, observation="previews"),
        "planes": RandomPlay("skirmish-v1", ENVS, observation="planes"),
        "against tactician": RandomPlay("skirmish-v1", ENVS, opponent="tactician"),
        "against champion": RandomPlay("skirmish-v1", ENVS, opponent="champion"),
        "two threads": RandomPlay("skirmish-v1", ENVS, num_threads=2),
        "Domination": RandomPlay("domination-v1", ENVS, levels=range(100)),
        "Clash": RandomPlay("clash-v1", ENVS),
        "ten times the size": RandomPlay(enlarged(), ENVS // COPIES, version=1),
        'control="all"': RandomPlay("skirmish-v1", ENVS, control="all"),
        "-v0": RandomPlay("skirmish", ENVS),
    }
    meters: dict[str, Meter] = {name: batch.warmed().measure for name, batch in batches.items()}
    meters |= {"one env": single(gym.make("sbg/Skirmish-v1")), "Game.copy()": copying}
    meters["a node of States"] = expanding(batches["flat"])
    meters["CartPole"] = single(gym.make("CartPole-v1"))
    if asked.peers:
        meters |= {name: peer(asked.peers, name.lower()) for name in ("MAgent2", "SMAX")}
    rounds = [
        {name: meter(asked.seconds) for name, meter in meters.items()} for _ in range(asked.rounds)
    ]

    print("| Run | Steps a second | Least to most | Games a second |\n|---|---|---|---|")
    for name in meters:
        steps, games = zip(*(rates[name] for rates in rounds), strict=True)
        played = f"{statistics.median(games):,.0f}" if any(games) else ""
        spread = f"{min(steps):,.0f} to {max(steps):,.0f}"
        print(f"| {name} | {statistics.median(steps):,.0f} | {spread} | {played} |")
    print("\n| Run | Against | Ratio | Least to most |\n|---|---|---|---|")
    for name, base in (pair for pair in PAIRS if pair[1] in meters):
        ratios = [rates[name].steps / rates[base].steps for rates in rounds]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"| {name} | {base} | {statistics.median(ratios):.2f} | {spread} |")


if __name__ == "__main__":
    main()
