"""What a tactic is worth: the agent's own choice against the best that avoids it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from sbg_agents._playbook.alternatives import alternatives
from sbg_agents._playbook.choices import Choice
from sbg_agents._playbook.tactics import Tactic
from sbg_env import Agent, States, scripted
from sbg_env.toolkit.running import CONFIDENCE, draw_score, kind_of, play_out_after

FEWEST_GAMES = 5  # With fewer, an interval would be a guess.
HEATS = 3, 9, 27  # Replays of each alternative. After each heat, the best third go on.
REPLAYS = {"script": 32, "value": 16, "policy": 16, "other": 4}  # Of each of the two choices.
MARGIN = 0.2  # What a point counts for in the heats, where it steadies the ranking.

_AT_ONCE = 12  # Positions in a batch.


class Worth(NamedTuple):
    """In the agent's score, for one use of the tactic."""

    mean: float
    interval: tuple[float, float]
    with_it: float
    without_it: float
    positions: int

    @property
    def verdict(self) -> str:
        low, high = self.interval
        return "helps" if low > 0 else "hurts" if high < 0 else "nothing shown"


class Trial:
    """Replays positions between two players, to weigh one choice against another."""

    def __init__(self, agent: Agent, opponent: Agent, rng: np.random.Generator) -> None:
        self._players, self._rng = (agent, opponent), rng
        # Heats take most of the games, so a script stands in for any slower player.
        self._stand_ins = [
            player if kind_of(player) == "script" else scripted("tactician")
            for player in self._players
        ]
        self._replays = min(REPLAYS[kind_of(player)] for player in self._players)

    def worth(
        self, tactic: Tactic, choices: Sequence[Choice], games: Sequence[int]
    ) -> Worth | None:
        """`games` says which choices come from the same game, or pair of games."""
        rivals = [alternatives(choice, tactic) for choice in choices]
        usable = [index for index, found in enumerate(rivals) if found]
        if len({games[index] for index in usable}) < FEWEST_GAMES:
            return None
        parts = [usable[first : first + _AT_ONCE] for first in range(0, len(usable), _AT_ONCE)]
        batches = (([choices[i] for i in part], [rivals[i] for i in part]) for part in parts)
        scores = np.concatenate([self._compare(*batch) for batch in batches])
        with_it, without_it = scores.mean(axis=0).tolist()
        interval = interval_of(scores[:, 0] - scores[:, 1], [games[index] for index in usable])
        return Worth(with_it - without_it, interval, with_it, without_it, len(usable))

    def _compare(self, choices: list[Choice], rivals: list[list[Choice]]) -> Any:
        """On fresh dice: those that picked an alternative would flatter it."""
        pairs = [[own, best] for own, best in zip(choices, self.best(rivals), strict=True)]
        seeds = self._seeds(pairs, self._replays)
        scores, _ = replay([choice for pair in pairs for choice in pair], seeds, *self._players)
        return scores.mean(axis=1).reshape(-1, 2)

    def best(self, fields: list[list[Choice]]) -> list[Choice]:
        """The winner of each field of alternatives."""
        totals = {choice: 0.0 for field in fields for choice in field}
        for replays in HEATS:
            runners = [choice for field in fields for choice in field]
            scores, margins = replay(runners, self._seeds(fields, replays), *self._stand_ins)
            for choice, gain in zip(runners, (scores + MARGIN * margins).sum(axis=1), strict=True):
                totals[choice] += gain
            ranked = (sorted(field, key=totals.__getitem__, reverse=True) for field in fields)
            fields = [field[: math.ceil(len(field) / 3)] for field in ranked]
        return [field[0] for field in fields]

    def _seeds(self, fields: list[list[Choice]], count: int) -> Any:
        """The choices of one position share their dice."""
        seeds = self._rng.integers(2**64, size=(len(fields), count), dtype=np.uint64)
        return seeds.repeat([len(field) for field in fields], axis=0)


def replay(choices: Sequence[Choice], seeds: Any, agent: Agent, opponent: Agent) -> tuple[Any, Any]:
    """Play on from each choice, once for each seed in its row: the chooser's scores and margins."""
    lasts = [choice.plays[-1] for choice in choices]  # Only a choice's last order can roll a die.
    states, drawn = States.of([last.before for last in lasts]), draw_score(lasts[0].before.scenario)
    scores, margins = np.zeros(seeds.shape), np.zeros(seeds.shape)
    for side, sign, seats in (("good", 1, (agent, opponent)), ("evil", -1, (opponent, agent))):
        own = np.array([choice.start.side == side for choice in choices])
        if len(rows := own.nonzero()[0].repeat(seeds.shape[1])):
            first = [lasts[row].order for row in rows]
            ends = play_out_after(states.take(rows, seeds[own].ravel()), first, *seats)
            won = np.where(ends.result == 0, drawn, ends.result == sign)
            scores[own] = won.reshape(own.sum(), -1)
            margins[own] = (ends.score @ (sign, -sign)).reshape(own.sum(), -1)
    return scores, margins


def interval_of(gains: Any, games: Sequence[int]) -> tuple[float, float]:
    """Student's interval for the mean, with each game's gains as one observation."""
    _, game = np.unique(games, return_inverse=True)
    mean = float(np.mean(gains))
    residuals = np.bincount(game, gains - mean)
    count = len(residuals)
    error = math.sqrt((residuals**2).sum() * count / (count - 1)) / len(gains)
    half = float(stdtrit(count - 1, (1 + CONFIDENCE) / 2)) * error
    return max(mean - half, -1.0), min(mean + half, 1.0)
