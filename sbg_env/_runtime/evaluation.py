"""The evaluation protocol: a fixed list of games, in pairs that swap seats."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from sbg_env._common.checks import check_whole
from sbg_env._engine.data.state import NOBODY
from sbg_env._runtime.agents import Agent
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.encoders import V0Encoder
from sbg_env._runtime.levels import level_numbers
from sbg_env._scenario.scenario import ScenarioSource, Task, open_task
from sbg_env._scenario.values import SIDES

Fixture = tuple[int, int, str]  # The level, the dice seed, and the agent's side.

CONFIDENCE = 0.95
_BATCH = 1024


class GameResult(NamedTuple):
    """One game, from the agent's side. `Game(load_scenario(task, level), seed)` has its dice."""

    level: int
    seed: int
    side: str
    result: int
    points: float
    opponent_points: float
    turns: int


@dataclass(frozen=True)
class Evaluation:
    """A win scores 1 and a draw half; in a drill, anything but success scores 0."""

    score: float
    interval: tuple[float, float]
    games: tuple[GameResult, ...] = field(repr=False)


def evaluate(
    agent: Agent | str,
    task: ScenarioSource = "skirmish",
    opponent: Agent | str = "pathfinder",
    games: int = 2000,
    levels: str | Iterable[int] = "test",
    seed: int = 0,
) -> Evaluation:
    """Play `games` games, rounded up to whole pairs, and give the score with its 95% interval.

    Both games of a pair have the same level and dice seed. The levels are taken in turn.
    """
    games, seed = check_whole("games", games, 1), check_whole("seed", seed, 0)
    opened = open_task(task)
    fixtures = fixtures_for(opened.sides, games, levels, seed)
    return summarise(play_fixtures(opened, agent, opponent, fixtures))


def summarise(rows: list[GameResult]) -> Evaluation:
    """The score of whole pairs of games, or of a drill's games, in the order of their fixtures."""
    seats = len({row.side for row in rows})
    results = np.array([row.result for row in rows])
    scores = (results + 1) / 2 if seats == 2 else results > 0
    pairs = scores.reshape(-1, seats).mean(axis=1)
    return Evaluation(float(scores.mean()), wilson_interval(pairs), tuple(rows))


def fixtures_for(
    sides: list[str], games: int, levels: str | Iterable[int], seed: int
) -> list[Fixture]:
    pairs = math.ceil(games / len(sides))
    # 53 bits, so that a seed survives a trip through JSON.
    seeds = np.random.SeedSequence(seed).generate_state(pairs, np.uint64) >> np.uint64(11)
    tables = zip(np.resize(level_numbers(levels), pairs).tolist(), seeds.tolist(), strict=True)
    return [(level, dice, side) for level, dice in tables for side in sides]


def play_fixtures(
    task: Task, agent: Agent | str, opponent: Agent | str, fixtures: list[Fixture]
) -> list[GameResult]:
    batches = (fixtures[first : first + _BATCH] for first in range(0, len(fixtures), _BATCH))
    return [row for batch in batches for row in _play(task, agent, opponent, batch)]


def _play(
    task: Task, agent: Agent | str, opponent: Agent | str, fixtures: list[Fixture]
) -> list[GameResult]:
    batch = Batch(task, V0Encoder(len(fixtures)))
    levels, seeds, names = zip(*fixtures, strict=True)
    sides = list(map(SIDES.index, names))
    batch.seat(levels, seeds, sides, agent, opponent)
    batch.run(np.full(batch.size, codes.DEAL), batch.encoder.new_buffers())
    columns = (batch.states[name].tolist() for name in ("winner", "score", "turn"))
    rows = []
    for (level, seed, name), side, winner, points, turn in zip(
        fixtures, sides, *columns, strict=True
    ):
        result = 0 if winner == NOBODY else 1 if winner == side else -1
        rows.append(GameResult(level, seed, name, result, points[side], points[1 - side], turn))
    return rows


def wilson_interval(pairs: np.ndarray) -> tuple[float, float]:
    """Wilson's interval, for as many independent games as would give the variance between pairs.

    Unlike the normal interval, it does not shrink to nothing when every game has the same result.
    """
    mean, count = float(pairs.mean()), float(len(pairs))
    if len(pairs) > 1 and pairs.var() > 0:
        count *= mean * (1 - mean) / float(pairs.var(ddof=1))
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (mean + z * z / (2 * count)) / (1 + z * z / count)
    half = z * math.sqrt(mean * (1 - mean) / count + (z / count / 2) ** 2) / (1 + z * z / count)
    return max(min(middle - half, mean), 0.0), min(max(middle + half, mean), 1.0)
