"""Records an agent's games, as the Gymnasium env sees them, in a Minari dataset."""

import itertools
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import metadata as packages
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import gymnasium
import h5py  # noqa: F401 (so that `require` sees it missing; Minari would import it late)
import minari
import numpy as np
from filelock import FileLock, Timeout
from minari.data_collector import EpisodeBuffer
from minari.dataset.minari_storage import MinariStorage
from minari.namespace import create_namespace, list_local_namespaces
from minari.storage import get_dataset_path

from sbg_env import Agent
from sbg_env.toolkit.running import ENCODERS, Task, consult, draw_score, env_id, generator_for


class Recorder:
    """Plays an agent through the discrete actions: for each of its orders, the nearest offered."""

    def __init__(self, agent: Agent, task: Task, version: int, **keywords: Any) -> None:
        if not task.built_in:  # The dataset holds the scenario, so that it outlives the file.
            keywords["scenario"] = task.data
        self._env: Any = gymnasium.make(
            env_id(task.built_in or "custom", version), **keywords
        ).unwrapped
        self._end = ENCODERS[version].end  # It is always offered.
        self._agent = agent
        self._worth = {1: 1.0, 0: draw_score(task.first), -1: 0.0}
        self._scores: list[float] = []
        self.steps = 0
        self.unmatched = 0  # Orders with no action of their kind, for which `end` was played.

    @property
    def score(self) -> float:
        return sum(self._scores) / len(self._scores)

    def record(self, ids: Iterable[str], seeds: Iterable[int], **metadata: str) -> tuple[str, Path]:
        """Write a game for each seed in a hidden folder, and then move it into place whole.

        It takes the first of the ids that is free by then.
        """
        env = self._env
        with _hidden_folder() as hidden:
            data = Path(hidden, "dataset", "data")
            data.parent.mkdir()
            storage = MinariStorage.new(data, env.observation_space, env.action_space, env.spec)
            storage.update_episodes(map(self._episode, seeds))
            versions = {
                "minari_version": minari.__version__,
                "sbg_env_version": packages.version("sbg-env"),
            }
            dataset_id, folder = first_free(ids)
            about = {"dataset_id": dataset_id, "score": self.score}
            storage.update_metadata(about | versions | metadata)
            namespace = dataset_id.rpartition("/")[0]
            if namespace and namespace not in list_local_namespaces():
                create_namespace(namespace)
            data.parent.rename(folder)
        return dataset_id, folder

    def _episode(self, seed: int) -> Any:
        observation, info = self._env.reset(seed=seed)
        observations, infos, actions, rewards = [observation], [info], [], []
        rng, terminated = generator_for(seed, 0), False
        while not terminated:
            actions.append(self._choose(rng))
            observation, reward, terminated, _, info = self._env.step(actions[-1])
            observations.append(observation)
            infos.append(info)
            rewards.append(reward)
        self.steps += len(actions)
        self._scores.append(self._worth[info["result"]])
        return EpisodeBuffer(
            seed=seed,
            observations=_by_key(observations) if isinstance(observation, dict) else observations,
            actions=actions,
            rewards=rewards,
            terminations=[False] * (len(actions) - 1) + [True],
            truncations=[False] * len(actions),
            infos=_by_key(infos),
        )

    def _choose(self, rng: np.random.Generator) -> int:
        game = self._env.game
        if game.over:
            return self._end
        model = self._env.order_of(self._end).model
        action = self._env.action_of(consult(self._agent, game, rng, model))
        self.unmatched += action is None
        return self._end if action is None else action


def default_ids(task: str, agent: str) -> Iterator[str]:
    """`sbg/TASK-AGENT-vN`, for each N."""
    name = re.sub(r"[^a-z0-9-]", "_", f"{Path(task).stem}-{Path(agent).name}".lower())
    return (f"sbg/{name}-v{number}" for number in itertools.count())


def first_free(ids: Iterable[str]) -> tuple[str, Path]:
    for dataset_id in ids:
        if not re.fullmatch(r"([\w-]{2,}/)*[\w-]+-v\d+", dataset_id):
            form = "like name-v0, or group/name-v0 with two or more letters to a group"
            raise ValueError(f"--id is {form}; not {dataset_id!r}")
        if not (folder := get_dataset_path(dataset_id)).exists():
            return dataset_id, folder
    raise ValueError(f"the dataset {dataset_id} already exists, in {folder}; give another --id")


@contextmanager
def _hidden_folder() -> Iterator[Path]:
    """It first clears away those that a kill has left, which nobody has a lock on."""
    store = get_dataset_path()
    for lock in store.glob(".sbg-*/lock"):
        with suppress(Timeout), FileLock(lock, blocking=False):
            shutil.rmtree(lock.parent, ignore_errors=True)
    with TemporaryDirectory(prefix=".sbg-", dir=store) as hidden, FileLock(Path(hidden, "lock")):
        yield Path(hidden)


def _by_key(rows: list[dict[str, Any]]) -> dict[str, list[Any]]:
    return {key: [row[key] for row in rows] for key in rows[0]}
