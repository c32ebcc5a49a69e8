"""Trains a Stable-Baselines3 learner."""

from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure

from sbg_agents._learning.checkpoints import Checkpoint, Curve
from sbg_agents._learning.learners import as_agent, new_model, new_policy
from sbg_agents._learning.runs import SELF, Progress, Run
from sbg_agents._learning.saved import save_agent, shipped_weights
from sbg_agents._learning.settings import Settings
from sbg_agents._learning.vec_env import BatchVecEnv, make_vec_env
from sbg_env import Agent
from sbg_env.toolkit.running import Task, draw_score

RECENT_GAMES = 500
ROLLOUTS_PER_MEMBER = 8
ROLLOUTS_PER_OPPONENT = 4  # Each with games in progress is a batch of its own, so keep them few.
ENV_THREADS = 2


def train_policy(
    run: Run, settings: Settings, task: Task, opponent: Agent, folder: Path, progress: Progress
) -> tuple[Agent, Curve]:
    network = settings.network
    torch.distributions.Distribution.set_default_validate_args(False)
    keywords: dict[str, Any] = {
        "observation": network.observation,
        "actions": network.actions,
        "version": network.version,
    }
    env = make_vec_env(
        task, settings.num_envs, opponent=opponent, num_threads=ENV_THREADS, **keywords
    )
    torch.manual_seed(run.seed_for(0))
    model = new_model(settings, env)
    if settings.start_from is not None:
        model.policy.load_state_dict(shipped_weights(settings.start_from, network))
    checkpoint = Checkpoint(folder, {"policy": model.policy}, model.policy.optimizer)
    model.num_timesteps = checkpoint.restore()
    seed = run.seed_for(1 + model.num_timesteps)
    model.set_random_seed(seed)
    model.set_logger(configure(str(folder / "tensorboard"), ["tensorboard"]))

    rng = np.random.default_rng(seed) if run.opponent == SELF else None
    callback = _TrainingCallback(settings, env, checkpoint, draw_score(task.first), rng, progress)
    callback.init_callback(model)
    callback.choose_opponent(at_once=True)
    try:
        if model.num_timesteps < settings.steps:
            model.learn(settings.steps - model.num_timesteps, callback, reset_num_timesteps=False)
    except KeyboardInterrupt:
        callback.save()
        raise
    finally:
        env.close()
        model.logger.close()
    callback.save()
    return as_agent(model.policy, network), checkpoint.curve


class _TrainingCallback(BaseCallback):
    """Keeps the score, writes checkpoints and, given a generator for self-play, picks opponents."""

    def __init__(
        self,
        settings: Settings,
        env: BatchVecEnv,
        checkpoint: Checkpoint,
        draw: float,
        rng: np.random.Generator | None,
        progress: Progress,
    ) -> None:
        super().__init__()
        self._settings, self._env, self._checkpoint = settings, env, checkpoint
        self._rng, self._progress = rng, progress
        self._scores = {1: 1.0, 0: draw, -1: 0.0}
        self._recent: deque[float] = deque(maxlen=RECENT_GAMES)

    def save(self) -> None:
        self._checkpoint.save(self.model.num_timesteps)
        save_agent(self._checkpoint.folder, self.model.policy, self._settings.network)

    def choose_opponent(self, at_once: bool = False) -> None:
        if self._rng is None:
            return
        settings, pool = self._settings, self._checkpoint.pool
        rollouts = self.model.num_timesteps // (settings.num_envs * settings.n_steps)
        if not pool.members or rollouts % ROLLOUTS_PER_MEMBER == ROLLOUTS_PER_MEMBER - 1:
            pool.add(self.model.policy, self._rng)
        if at_once or rollouts % ROLLOUTS_PER_OPPONENT == ROLLOUTS_PER_OPPONENT - 1:
            policy = new_policy(settings.network)
            policy.load_state_dict(pool.pick(self._rng))
            self._env.set_task(opponent=as_agent(policy, settings.network))

    def _on_rollout_start(self) -> None:
        self._checkpoint.check_finite(self.model.num_timesteps)
        if self._checkpoint.is_due:
            self.save()

    def _on_step(self) -> bool:
        self.locals["rewards"] -= self._settings.step_cost
        for index in np.flatnonzero(self.locals["dones"]):
            self._recent.append(self._scores[self.locals["infos"][index]["result"]])
        return True

    def _on_rollout_end(self) -> None:
        score = sum(self._recent) / len(self._recent) if self._recent else None
        if score is not None:
            self._checkpoint.curve.append([self.num_timesteps, round(score, 4)])
            self.logger.record("rollout/score", score)
        self._progress(self.num_timesteps, score)
        self.choose_opponent()
