"""Trains one run, from its start or its last checkpoint, and evaluates the result."""

import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure

from sbg_agents._learning.curves import draw_curve
from sbg_agents._learning.learners import as_agent, new_model
from sbg_agents._learning.runs import (
    CURVE_FILE,
    RESULT_FILE,
    SELF,
    Run,
    check_finite,
    load_checkpoint,
    save_checkpoint,
)
from sbg_agents._learning.saved import shipped_weights
from sbg_agents._learning.selfplay import Pool
from sbg_agents._learning.vec_env import BatchVecEnv, make_vec_env
from sbg_agents._players.loading import load_or_import
from sbg_env import Agent, Evaluation, evaluate
from sbg_env.toolkit.running import draw_score, write_json

Progress = Callable[[int, float | None], None]  # Steps so far, and the recent score.

CHECKPOINT_SECONDS = 20
RECENT_GAMES = 500
ROLLOUTS_PER_MEMBER = 8
ROLLOUTS_PER_OPPONENT = 4  # Each with games in progress is a batch of its own, so keep them few.
EVALUATION_GAMES = 2000
ENV_THREADS = 2


def train(run: Run, folder: Path, progress: Progress, opponent: Agent | None = None) -> Evaluation:
    """`opponent` stands in for the one that the run names, where that cannot be loaded."""
    settings, network = run.settings, run.settings.network
    task = run.open_task()
    # Self-play is measured against a script that it never meets in training.
    examiner = "pathfinder" if run.opponent == SELF else run.opponent
    opponent = opponent or load_or_import(examiner)
    # More would gain little on networks this small, and they crawl when the machine is busy.
    torch.set_num_threads(1)
    torch.distributions.Distribution.set_default_validate_args(False)

    keywords: dict[str, Any] = {
        "observation": network.observation,
        "actions": network.actions,
        "version": network.version,
    }
    env = make_vec_env(
        task, settings.num_envs, opponent=opponent, num_threads=ENV_THREADS, **keywords
    )
    torch.manual_seed(_spread(run.seed, 0))
    model, pool = new_model(settings, env), Pool(network)
    if settings.start_from is not None:
        model.policy.load_state_dict(shipped_weights(settings.start_from, network))
    curve = load_checkpoint(folder, model, pool)
    seed = _spread(run.seed, 1 + model.num_timesteps)
    model.set_random_seed(seed)
    model.set_logger(configure(str(folder / "tensorboard"), ["tensorboard"]))

    draw = draw_score(task.first)
    callback = _TrainingCallback(
        run, folder, env, pool, curve, draw, np.random.default_rng(seed), progress
    )
    callback.init_callback(model)
    callback.choose_opponent(at_once=True)
    try:
        if model.num_timesteps < settings.steps:
            model.learn(settings.steps - model.num_timesteps, callback, reset_num_timesteps=False)
    except KeyboardInterrupt:
        save_checkpoint(folder, run, model, pool, curve)
        raise
    finally:
        env.close()
        model.logger.close()
    save_checkpoint(folder, run, model, pool, curve)

    result = evaluate(
        as_agent(model.policy, network), task, opponent, EVALUATION_GAMES, version=network.version
    )
    summary = {"format": run.format, "score": result.score, "interval": result.interval}
    summary |= {"games": len(result.games), "opponent": examiner, "curve": curve}
    write_json(folder / RESULT_FILE, summary)
    two_sided = len(task.sides) == 2
    title = f"{task.spec.name}: {network.learner}" + f" against {run.opponent}" * two_sided
    against = f", against {examiner}" * (run.opponent == SELF)
    draw_curve(folder / CURVE_FILE, curve, title, (result.score, result.interval), against)
    return result


def _spread(seed: int, purpose: int) -> int:
    """Env i gets the seed s + i, so runs with seeds 0 and 1 would share nearly all their games."""
    return int(np.random.SeedSequence([seed, purpose]).generate_state(1)[0] >> 1)


class _TrainingCallback(BaseCallback):
    """Keeps the score, writes checkpoints and, in self-play, picks the opponents."""

    def __init__(
        self,
        run: Run,
        folder: Path,
        env: BatchVecEnv,
        pool: Pool,
        curve: list[list[float]],
        draw: float,
        rng: np.random.Generator,
        progress: Progress,
    ) -> None:
        super().__init__()
        self._run, self._folder, self._env, self._pool = run, folder, env, pool
        self._curve, self._rng, self._progress = curve, rng, progress
        self._scores = {1: 1.0, 0: draw, -1: 0.0}
        self._recent: deque[float] = deque(maxlen=RECENT_GAMES)
        self._saved_at = time.monotonic()

    def choose_opponent(self, at_once: bool = False) -> None:
        if self._run.opponent != SELF:
            return
        settings = self._run.settings
        rollouts = self.model.num_timesteps // (settings.num_envs * settings.n_steps)
        if not self._pool.members or rollouts % ROLLOUTS_PER_MEMBER == ROLLOUTS_PER_MEMBER - 1:
            self._pool.add(self.model.policy, self._rng)
        if at_once or rollouts % ROLLOUTS_PER_OPPONENT == ROLLOUTS_PER_OPPONENT - 1:
            self._env.set_task(opponent=self._pool.opponent(self._rng))

    def _on_rollout_start(self) -> None:
        check_finite(self.model)
        if time.monotonic() - self._saved_at > CHECKPOINT_SECONDS:
            save_checkpoint(self._folder, self._run, self.model, self._pool, self._curve)
            self._saved_at = time.monotonic()

    def _on_step(self) -> bool:
        self.locals["rewards"] -= self._run.settings.step_cost
        for index in np.flatnonzero(self.locals["dones"]):
            self._recent.append(self._scores[self.locals["infos"][index]["result"]])
        return True

    def _on_rollout_end(self) -> None:
        score = sum(self._recent) / len(self._recent) if self._recent else None
        if score is not None:
            self._curve.append([self.num_timesteps, round(score, 4)])
            self.logger.record("rollout/score", score)
        self._progress(self.num_timesteps, score)
        self.choose_opponent()
