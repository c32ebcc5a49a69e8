"""A league's table and ratings, from its games, and the files that keep them."""

import csv
import io
import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sbg_agents._common.statistics import OverSeeds, bradley_terry, over_seeds
from sbg_agents._league.schedule import Match
from sbg_env.toolkit.running import GameResult, summarise, write_atomically, write_json

FORMAT = 1

Games = dict[Match, list[GameResult]]


class Row(NamedTuple):
    """One entrant's result against another, or in a drill."""

    task: str
    agent: str
    opponent: str | None
    score: float
    interval: tuple[float, float]
    games: int
    wins: int
    draws: int
    losses: int
    scores: list[float]  # One for each match.

    @property
    def seeds(self) -> OverSeeds | None:
        return over_seeds(self.scores) if len(self.scores) > 1 else None

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {"seeds": (seeds := self.seeds) and seeds._asdict()}


@dataclass(frozen=True)
class Standings:
    """The strongest entrant comes first. The table has each pairing from both points of view."""

    table: list[Row]
    ratings: dict[str, float]

    def to_dict(self) -> dict[str, Any]:
        return {"table": [row.to_dict() for row in self.table], "ratings": self.ratings}


def standings_of(games: Games) -> Standings:
    pairings: dict[tuple[str, str, str | None], list[list[GameResult]]] = defaultdict(list)
    for match, rows in games.items():
        pairings[match.task, match.agent, match.opponent].append(rows)
        if match.opponent is not None:
            reverse = [row._replace(result=-row.result) for row in rows]
            pairings[match.task, match.opponent, match.agent].append(reverse)
    table = [_row(*pairing, matches) for pairing, matches in pairings.items()]
    ratings = _ratings(table)
    tasks, ranks = [row.task for row in table], [None, *ratings]
    table.sort(key=lambda r: (tasks.index(r.task), ranks.index(r.agent), ranks.index(r.opponent)))
    return Standings(table, ratings)


def save(folder: Path, settings: dict[str, Any], standings: Standings, games: Games) -> None:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Match._fields + GameResult._fields)
    writer.writerows((*map(_as_text, match), *row) for match in games for row in games[match])
    write_atomically(folder / "games.csv", text.getvalue())
    write_json(folder / "league.json", {"format": FORMAT} | settings | standings.to_dict())


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name that begins like a formula."""
    formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if formula else cell


def _row(task: str, agent: str, opponent: str | None, matches: Iterable[list[GameResult]]) -> Row:
    results = [summarise(rows) for rows in matches]
    scores = [result.score for result in results]
    score, interval = results[0].score, results[0].interval
    if len(scores) > 1:
        score, interval, _, _ = over_seeds(scores)
    count = Counter(game.result for result in results for game in result.games)
    draws = count[0] if opponent else 0  # In a drill, anything but success is a loss.
    tally = count.total(), count[1], draws, count.total() - count[1] - draws
    return Row(task, agent, opponent, score, interval, *tally, scores)


def _ratings(table: list[Row]) -> dict[str, float]:
    """In a drill, two entrants draw each game in which both succeed or both fail."""
    shares = [(row, row.opponent, row.score) for row in table if row.opponent]
    for row, other in itertools.permutations((row for row in table if not row.opponent), 2):
        if row.task == other.task:
            shares.append((row, other.agent, (1 + row.score - other.score) / 2))
    agents = list(dict.fromkeys(row.agent for row in table))
    points = np.zeros((len(agents), len(agents)))
    for row, opponent, share in shares:
        games = row.games / len(row.scores)  # A pairing counts once, however many seeds it has.
        points[agents.index(row.agent), agents.index(opponent)] += share * games
    ratings = zip(agents, (round(rating, 1) for rating in bradley_terry(points)), strict=True)
    return dict(sorted(ratings, key=lambda pair: -pair[1]))
