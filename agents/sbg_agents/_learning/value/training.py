"""Trains the value network in rounds.

In each, the games are played with the weights as the round found them, while the network learns
from earlier rounds' games. So the threads never wait for each other, and never change the result.
"""

import copy
import math
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from torch.utils.tensorboard import SummaryWriter

from sbg_agents._learning.checkpoints import Checkpoint, Curve
from sbg_agents._learning.runs import SELF, Progress, Run
from sbg_agents._learning.settings import ValueSettings
from sbg_agents._learning.tensors import as_arrays, as_tensors
from sbg_agents._learning.value.compiled.practice import LEARNER, RIVAL
from sbg_agents._learning.value.games import TARGETS, Pairing, Practice, Seating
from sbg_agents._learning.value.network import ValueModule
from sbg_agents._players.loading import load_value_agent
from sbg_env import Agent
from sbg_env.toolkit.kernels import Script, Weights, join
from sbg_env.toolkit.running import SCRIPTS, Task, ValueAgent, write_value_network

MOST_THREADS = 8
AVERAGING = 0.02  # How far the playing weights go toward the learning ones, in each update.
LEAD_WEIGHT = 0.5  # In the loss, beside the score's cross-entropy.
POOL_SHARE = 0.25  # Of self-play's games. The rest are against its present self.
ROUNDS_PER_MEMBER = 20
EXAM_EVERY = 12  # One game in so many is played at its best against the examiner, for the curve.
RECENT_GAMES = 300


def train_value(
    run: Run,
    settings: ValueSettings,
    tasks: list[Task],
    opponent: Agent,
    folder: Path,
    progress: Progress,
) -> tuple[Agent, Curve]:
    learner = _Learner(run, settings, tasks, opponent, folder)
    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS), "sbg-value")
    try:
        with closing(SummaryWriter(folder / "tensorboard")) as log, threads:
            while learner.steps < settings.steps:
                for name, figure in learner.play_round(threads).items():
                    log.add_scalar(name, figure, learner.steps)
                progress(learner.steps, learner.score)
                if learner.checkpoint.is_due:
                    learner.save()
    except KeyboardInterrupt:
        learner.save()
        raise
    learner.save()
    return _agent_of(learner.player.state_dict()), learner.checkpoint.curve


def _agent_of(weights: dict[str, torch.Tensor]) -> ValueAgent:
    return ValueAgent(as_arrays(weights), "value")


def _against(own: ValueAgent, other: Any) -> Seating:
    """`other` is a script or a value network."""
    rival = other if isinstance(other, ValueAgent) else own
    seat = RIVAL if rival is other else SCRIPTS[other.name].value
    networks = join([own.weights, rival.weights], Weights)
    return Seating((LEARNER, seat), (True, False), (False, True), networks)


class _Learner:
    """The network that learns, a running average of it that plays, and their games."""

    def __init__(
        self, run: Run, settings: ValueSettings, tasks: list[Task], opponent: Agent, folder: Path
    ) -> None:
        self._settings, self._opponent, self._self_play = settings, opponent, run.opponent == SELF
        self._network = ValueModule(torch.Generator().manual_seed(run.seed_for(0)))
        if settings.start_from is not None:
            self._network.load_state_dict(as_tensors(load_value_agent(settings.start_from).layers))
        self.player = copy.deepcopy(self._network).requires_grad_(False)
        self._optimiser = torch.optim.AdamW(
            self._network.parameters(), weight_decay=settings.weight_decay, fused=True
        )
        networks: dict[str, Any] = {"network": self._network, "player": self.player}
        self.checkpoint = Checkpoint(folder, networks, self._optimiser)
        self.steps = self.checkpoint.restore()
        self._rng = np.random.default_rng(run.seed_for(1 + self.steps))
        self._practices = [
            Practice(task, settings, tasks.count(task) / len(tasks))
            for task in dict.fromkeys(tasks)
        ]
        self._owed = dict.fromkeys(self._practices, 0.0)  # The updates that new samples are due.
        self._exams: deque[float] = deque(maxlen=RECENT_GAMES)
        self._rounds = 0

    @property
    def score(self) -> float | None:
        return sum(self._exams) / len(self._exams) if self._exams else None

    def save(self) -> None:
        self.checkpoint.save(self.steps)
        write_value_network(self.checkpoint.folder, as_arrays(self.player.state_dict()))

    def play_round(self, threads: ThreadPoolExecutor) -> dict[str, float]:
        """Returns its figures for the log."""
        games = list(self._pairings())
        learning = threads.submit(self._learn, self._rng.spawn(1)[0])
        results = list(threads.map(Practice.play, *zip(*games, strict=True)))
        figures = learning.result()
        updates_a_sample = self._settings.reuse / self._settings.batch_size
        for (practice, pairing), played in zip(games, results, strict=True):
            practice.memory.add(played.samples)
            self._owed[practice] += updates_a_sample * len(played.samples)
            if any(pairing.seating.studied):
                self.steps += max(played.steps, 1)  # Or a game with no orders would never count.
            else:
                self._exams.append(played.scores[pairing.seating.seats.index(LEARNER)])
        self._rounds += 1
        self.checkpoint.check_finite(self.steps)
        if self.score is not None:
            self.checkpoint.curve.append([self.steps, round(self.score, 4)])
            figures["rollout/score"] = self.score
        return figures

    def _pairings(self) -> Iterator[tuple[Practice, Pairing]]:
        rng, pool = self._rng, self.checkpoint.pool
        own = _agent_of(self.player.state_dict())
        watching = self.steps < self._settings.watching
        member_is_due = not pool.members or self._rounds % ROUNDS_PER_MEMBER == 0
        if self._self_play and not watching and member_is_due:
            pool.add(self.player, rng)
        past = _agent_of(pool.pick(rng)) if pool.members else own
        both = join([own.weights] * 2, Weights)
        watched = Seating((Script.TACTICIAN.value,) * 2, (True, True), (False, False), both)
        itself = watched._replace(seats=(LEARNER, LEARNER))
        with_past = _against(own, past)._replace(at_best=(False, False))
        with_opponent = _against(own, self._opponent)
        for practice in self._practices:
            for _ in range(practice.games):
                if watching:
                    seating = watched
                elif rng.integers(EXAM_EVERY) == 0:
                    seating = with_opponent._replace(studied=(False, False), at_best=(True, True))
                elif self._self_play:
                    seating = with_past if rng.random() < POOL_SHARE else itself
                else:
                    seating = with_opponent
                yield practice, practice.pairing(seating, rng)

    def _learn(self, rng: np.random.Generator) -> dict[str, float]:
        settings, losses = self._settings, []
        rate = settings.learning_rate * (1 - 0.9 * min(self.steps / settings.steps, 1.0))
        self._optimiser.param_groups[0]["lr"] = rate
        due = [practice for practice, owed in self._owed.items() for _ in range(math.floor(owed))]
        for index in rng.permutation(len(due)):
            practice = due[index]
            self._owed[practice] -= 1
            batch = practice.memory.draw(settings.batch_size, rng)
            logit, lead = self._network(batch[:, :-TARGETS], practice.places, practice.goals)
            loss = functional.binary_cross_entropy_with_logits(logit, batch[:, -2].clamp(0, 1))
            loss = loss + LEAD_WEIGHT * functional.smooth_l1_loss(lead, batch[:, -1])
            self._optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            self._optimiser.step()
            for name, mean in self.player.named_parameters():
                mean.lerp_(self._network.get_parameter(name).detach(), AVERAGING)
            losses.append(loss.item())
        return {"train/learning_rate": rate} | ({"train/loss": fmean(losses)} if losses else {})
