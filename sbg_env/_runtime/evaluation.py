"""The evaluation protocol: a fixed list of games, in pairs that swap seats."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, product
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from sbg_env._common.checks import check_whole
from sbg_env._common.wording import unknown
from sbg_env._engine.data.state import NOBODY
from sbg_env._runtime.agents import Agent, PolicyAgent, as_agent, policy_agent
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.encoders import ENCODERS
from sbg_env._runtime.keywords import is_free, listed, raises, sides_for
from sbg_env._runtime.levels import level_numbers, team_size
from sbg_env._scenario.scenario import ScenarioSource, Task, draw_score, open_tasks
from sbg_env._scenario.values import SIDES

Fixture = tuple[int, int, str]  # The level, the dice seed, and the agent's side.

CONFIDENCE = 0.95
_BATCH = 1024
# The last three change nothing in a game.
_KEYWORDS = (
    "scenario",
    "version",
    "side",
    "observation",
    "actions",
    "control",
    "order",
    "illegal",
    "reward",
    "render_mode",
    "num_threads",
)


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
    agent: Agent | str | Callable[[Any, Any], Any],
    task: ScenarioSource | Sequence[ScenarioSource] = "skirmish",
    opponent: Agent | str | Sequence[Agent | str] = "pathfinder",
    games: int = 2000,
    levels: str | Iterable[int] = "test",
    seed: int = 0,
    **keywords: Any,
) -> Evaluation:
    """Play `games` games, rounded up to whole pairs, and give the score with its 95% interval.

    Both games of a pair have the same level and dice seed. The levels are taken in turn. Lists
    share the games equally: each task in turn, against each opponent in turn. The other keywords
    are the env's, and with them `agent` may be a plain `fn(observations, masks) -> actions`.
    """
    games, seed = check_whole("games", games, 1), check_whole("seed", seed, 0)
    for name in keywords.keys() - set(_KEYWORDS):
        raise TypeError(f"evaluate() got an {unknown('keyword argument', name, _KEYWORDS)}")
    task = keywords.get("scenario", task)
    tasks, version = open_tasks(task, keywords.get("version"))
    matches = list(product(tasks, listed("opponent", opponent, 1)))
    player, numbers = _player(agent, version, keywords), level_numbers(levels, tasks)
    if isinstance(player, PolicyAgent) and player.together:
        player = replace(player, places=team_size(tasks, numbers))
    elif keywords.get("control") == "all":
        raise ValueError(
            "control='all' is for a policy; any other agent orders one model at a time"
        )
    rows, pairs = [], []
    for opened, other in matches:
        sides = sides_for(keywords.get("side", "random"), opened)
        fixtures = fixtures_for(sides, math.ceil(games / len(matches)), numbers, seed)
        rows.append(play_fixtures(opened, player, other, fixtures, version))
        pairs.append(_scores(rows[-1], draw_score(opened.first)))
    score = float(np.mean([scores.mean() for scores in pairs]))
    return Evaluation(score, wilson_interval(np.concatenate(pairs), score), tuple(chain(*rows)))


def _player(agent: Any, version: int, keywords: dict[str, Any]) -> Agent:
    """The agent, as an env with these keywords would seat it."""
    spaces = {
        name: keywords[name] for name in ("observation", "actions", "control") if name in keywords
    }
    if keywords and callable(agent) and not isinstance(agent, Agent | type):
        agent = policy_agent(agent, version=version, **spaces)
    waits, strict = is_free(keywords.get("order", "fixed")), raises(keywords.get("illegal", "end"))
    if not isinstance(agent, PolicyAgent):
        return as_agent(agent)
    for name, asked in spaces.items():
        if (own := getattr(agent, name)) != asked:
            raise ValueError(f"the agent {agent.name} needs {name}={own!r}, not {asked!r}")
    return replace(agent, may_wait=waits, keeps_to_mask=strict)


def summarise(rows: list[GameResult]) -> Evaluation:
    """The score of whole pairs of games, or of a drill's games, in the order of their fixtures."""
    pairs = _scores(rows, 0.5 if len({row.side for row in rows}) == 2 else 0.0)
    return Evaluation(float(pairs.mean()), wilson_interval(pairs), tuple(rows))


def _scores(rows: list[GameResult], for_draw: float) -> Any:
    """Of each pair of games or, where only one seat is played, of each game."""
    scores = np.array([0.0, for_draw, 1.0])[[row.result + 1 for row in rows]]
    return scores.reshape(-1, len({row.side for row in rows})).mean(axis=1)


def fixtures_for(
    sides: list[str], games: int, levels: str | Iterable[int], seed: int
) -> list[Fixture]:
    pairs = math.ceil(games / len(sides))
    # 53 bits, so that a seed survives a trip through JSON.
    seeds = np.random.SeedSequence(seed).generate_state(pairs, np.uint64) >> np.uint64(11)
    tables = zip(np.resize(level_numbers(levels), pairs).tolist(), seeds.tolist(), strict=True)
    return [(level, dice, side) for level, dice in tables for side in sides]


def play_fixtures(
    task: Task, agent: Agent | str, opponent: Agent | str, fixtures: list[Fixture], version: int = 0
) -> list[GameResult]:
    """The version only says which loop is compiled; the games are the same in either."""
    batches = (fixtures[first : first + _BATCH] for first in range(0, len(fixtures), _BATCH))
    return [row for batch in batches for row in _play(task, agent, opponent, batch, version)]


def _play(
    task: Task, agent: Agent | str, opponent: Agent | str, fixtures: list[Fixture], version: int
) -> list[GameResult]:
    batch = Batch([task], ENCODERS[version](len(fixtures)))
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


def wilson_interval(pairs: np.ndarray, mean: float | None = None) -> tuple[float, float]:
    """Wilson's interval, for as many independent games as would give the variance between pairs.

    Unlike the normal interval, it does not shrink to nothing when every game has the same result.
    """
    mean, count = float(pairs.mean()) if mean is None else mean, float(len(pairs))
    if len(pairs) > 1 and pairs.var() > 0:
        count *= mean * (1 - mean) / float(pairs.var(ddof=1))
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    middle = (mean + z * z / (2 * count)) / (1 + z * z / count)
    half = z * math.sqrt(mean * (1 - mean) / count + (z / count / 2) ** 2) / (1 + z * z / count)
    return max(min(middle - half, mean), 0.0), min(max(middle + half, mean), 1.0)
