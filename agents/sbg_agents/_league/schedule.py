"""A league's games, cut into chunks that give the same results wherever and whenever they run."""

import itertools
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sbg_agents._common.folders import seed_folders
from sbg_agents._players.loading import names
from sbg_agents._players.sealing import SealedAgent
from sbg_env.toolkit.running import (
    Fixture,
    GameResult,
    Task,
    fixtures_for,
    level_numbers,
    open_task,
    open_tasks,
    play_fixtures,
)

BATCHED_CHUNK = 500
SLOW_CHUNK = 10  # For agents that are asked one order at a time.


class Match(NamedTuple):
    """Who plays. An entrant's seed is that of its training, if it is a folder of seeds."""

    task: str
    agent: str
    agent_seed: int | None
    opponent: str | None = None  # A drill has none.
    opponent_seed: int | None = None


class Chunk(NamedTuple):
    """Some of a match's games, with all that it takes to play them."""

    match: Match
    scenario: str  # As JSON.
    agent: SealedAgent
    opponent: SealedAgent | None
    fixtures: list[Fixture]
    version: int


Entrants = dict[str, dict[int | None, SealedAgent]]


def schedule(
    tasks: Sequence[str],
    agents: Sequence[str],
    games: int,
    levels: str | Iterable[int],
    seed: int,
    version: int | None = None,
) -> list[Chunk]:
    """All the matches on a task have the same fixtures, which are those of `evaluate`."""
    for kind, given in (("task", tasks), ("agent", agents)):
        for name in (name for name in given if given.count(name) > 1):
            raise ValueError(f"the {kind} {name} is named twice")
    opened = {name: open_tasks(name, version) for name in tasks}
    entrants: Entrants = {name: _seeds_of(name) for name in agents}
    chunks = []
    for name, ((task,), own_version) in opened.items():
        sides, scenario = task.sides, json.dumps(task.data)
        if len(entrants) < len(sides):
            raise ValueError(f"a league on {name} needs more --agents: {len(sides)} at least")
        fixtures = fixtures_for(sides, games, level_numbers(levels, [task]), seed)
        for match in _battles(name, entrants) if len(sides) == 2 else _drills(name, entrants):
            agent = entrants[match.agent][match.agent_seed]
            opponent = entrants[match.opponent][match.opponent_seed] if match.opponent else None
            size = BATCHED_CHUNK if agent.batched and (opponent or agent).batched else SLOW_CHUNK
            for first in range(0, len(fixtures), size):
                part = fixtures[first : first + size]
                chunks.append(Chunk(match, scenario, agent, opponent, part, own_version))
    return chunks


def play(chunk: Chunk) -> list[GameResult]:
    agent, opponent = chunk.agent.open(), chunk.opponent.open() if chunk.opponent else "random"
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)  # How its sums are rounded depends on the number of threads.
    return play_fixtures(_task(chunk.scenario), agent, opponent, chunk.fixtures, chunk.version)


@lru_cache(maxsize=1)
def _task(scenario: str) -> Task:
    """Kept, so that the next chunk finds its levels built."""
    return open_task(json.loads(scenario))


def _seeds_of(name: str) -> dict[int | None, SealedAgent]:
    folders = {} if name.lower() in names() else seed_folders(Path(name).expanduser())
    if not folders:
        return {None: SealedAgent(name)}
    return {seed: SealedAgent(str(folder)) for seed, folder in folders.items()}


def _battles(task: str, entrants: Entrants) -> Iterator[Match]:
    """Seeds meet one to one, and the entrant that has fewer goes round again."""
    for agent, opponent in itertools.combinations(entrants, 2):
        ours, theirs = list(entrants[agent]), list(entrants[opponent])
        for n in range(max(len(ours), len(theirs))):
            yield Match(task, agent, ours[n % len(ours)], opponent, theirs[n % len(theirs)])


def _drills(task: str, entrants: Entrants) -> Iterator[Match]:
    return (Match(task, agent, seed) for agent, seeds in entrants.items() for seed in seeds)
