"""The games of one task that the value learner plays, and the positions that it remembers."""

import math
from typing import Any, NamedTuple

import numpy as np
import torch

from sbg_agents._learning.settings import ValueSettings
from sbg_agents._learning.value.compiled.practice import COPIES, Match, Step, practise
from sbg_env import Game, Scenario
from sbg_env.toolkit.kernels import MAX_ORDERS, PlayerScratch, arrays_of, sample_shapes
from sbg_env.toolkit.running import LEVELS, Task, draw_score

TARGETS = 2
MOST_GAMES = 40  # Of a task in a round. A drill's are short, and would otherwise take all the time.
WATCHED_RANDOM_SHARE = 0.08


class Seating(NamedTuple):
    """Who plays in two seats, and how."""

    seats: tuple[int, int]  # Each has a script's number, `LEARNER` or `RIVAL`.
    studied: tuple[bool, bool]  # Whether its positions are learned from.
    at_best: tuple[bool, bool]  # Or as a learner plays.
    networks: Any  # The learner's weights and the rival's.

    def swapped(self) -> "Seating":
        return Seating(self.seats[::-1], self.studied[::-1], self.at_best[::-1], self.networks)


class Pairing(NamedTuple):
    """One game, with Good's seat first."""

    level: int
    seed: int
    seating: Seating


class Played(NamedTuple):
    """A game's samples, and what came of it."""

    samples: Any
    steps: int
    scores: tuple[float, float]  # Good's and Evil's.


class Practice:
    """Plays a task's training levels. Any number of threads may call `play` at once."""

    def __init__(self, task: Task, settings: ValueSettings, share: float) -> None:
        """`share` is the task's, of the steps and of the memory."""
        self.task, self._settings, first = task, settings, task.first
        self.places, self.goals = task.largest_side(0), max(task.most_markers, 2)
        width = sum(map(math.prod, sample_shapes(self.places, self.goals))) + TARGETS
        self.memory = Memory(math.ceil(share * settings.memory), width)
        moves = task.most_models * first.turns
        self.games = min(math.ceil(share * settings.round_steps / moves), MOST_GAMES)
        self._most_steps = moves * (MAX_ORDERS + 4) + 8 * first.turns
        self._most_samples = min(self._most_steps, len(self.memory.rows))
        self._levels: dict[int, Scenario] = {}

    def pairing(self, seating: Seating, rng: np.random.Generator) -> Pairing:
        """A game on any training level, with the first seat on any side that has models."""
        level, seed = int(rng.integers(len(LEVELS["train"]))), int(rng.integers(2**63))
        sides = self.task.sides
        if len(sides) == 1:
            seating = seating._replace(studied=(seating.studied[0], False))
        is_evil = sides[rng.integers(len(sides))] == "evil"
        return Pairing(level, seed, seating.swapped() if is_evil else seating)

    def play(self, pairing: Pairing) -> Played:
        settings, matches = self._settings, Match.for_thread()
        if pairing.level not in self._levels:
            self._levels[pairing.level] = self.task.level(pairing.level)
        scenario, match = self._levels[pairing.level], matches[0]
        match["seats"], match["studied"], match["at_best"], networks = pairing.seating
        match["rng"]["state"], match["draw_score"] = pairing.seed, draw_score(scenario)
        match["places"], match["goals"] = self.places, self.goals
        is_watched = min(pairing.seating.seats) >= 0
        match["exploring"] = WATCHED_RANDOM_SHARE if is_watched else settings.exploring
        match["noise"], match["rolls"] = settings.noise, settings.rolls
        # A side's turn is about two orders for each model, and then the fights.
        match["trace_decay"] = settings.trace_decay ** (1 / (2 * self.places + 1))
        samples = np.empty((self._most_samples, self.memory.rows.shape[1]), np.float32)
        notes = Step.zeros(self._most_steps), samples
        arrays = arrays_of(Game(scenario, pairing.seed), COPIES)
        scores = practise(arrays, networks, PlayerScratch.for_thread(), matches, notes)
        return Played(samples[: match["samples"]].copy(), int(match["steps"]), scores)


class Memory:
    """The newest samples, in 16 bits."""

    def __init__(self, capacity: int, width: int) -> None:
        self.rows, self.count = torch.empty((capacity, width), dtype=torch.float16), 0

    def add(self, samples: Any) -> None:
        places = torch.arange(self.count, self.count + len(samples)) % len(self.rows)
        self.rows[places] = torch.from_numpy(samples).half()
        self.count += len(samples)

    def draw(self, size: int, rng: np.random.Generator) -> torch.Tensor:
        places = rng.integers(min(self.count, len(self.rows)), size=size)
        return self.rows.index_select(0, torch.from_numpy(places)).float()
