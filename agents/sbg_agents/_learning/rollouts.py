"""A rollout buffer that keeps only the legal actions' facts."""

from collections.abc import Generator
from typing import Any

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import (
    MaskableDictRolloutBuffer,
    MaskableDictRolloutBufferSamples,
)

from sbg_agents._learning.summary import summarise


class PackedRollouts(MaskableDictRolloutBuffer):
    """The stock buffer copies every row of facts four times, and two rows in three are blank.

    In the batches from this one, `actions` is the legal rows end to end, and the `Summary` stands
    in for `models`. `ActionScoringPolicy` takes those as well as the full tables.
    """

    def __init__(self, *args: Any, **keywords: Any) -> None:
        self._facts: Any = None
        super().__init__(*args, **keywords)

    def reset(self) -> None:
        if self._facts is None:
            actions, facts = self.obs_shape.pop("actions")
            self._facts = np.empty((self.buffer_size * self.n_envs * actions, facts), np.float32)
        self._filled = 0
        super().reset()

    def add(self, obs: dict[str, Any], *args: Any, **keywords: Any) -> None:  # type: ignore[override]
        legal = np.flatnonzero(obs["mask"])
        rows = self._facts[self._filled : self._filled + len(legal)]
        obs["actions"].reshape(-1, rows.shape[1]).take(legal, axis=0, out=rows, mode="clip")
        self._filled += len(legal)
        super().add(obs, *args, **keywords)

    def get(self, batch_size: int | None = None) -> Generator[Any, None, None]:
        size = self.buffer_size * self.n_envs
        tables = {
            name: table.reshape(size, *table.shape[2:]) for name, table in self.observations.items()
        }
        # A summary has no weights in it, so one serves for every epoch.
        if not self.generator_ready:
            self._summary = summarise({name: torch.as_tensor(t) for name, t in tables.items()})
            self.generator_ready = True
        del tables["models"]
        tables |= {name: part.numpy() for name, part in self._summary._asdict().items()}
        counts = tables["mask"].sum(axis=1, dtype=np.int64)
        starts, order = counts.cumsum() - counts, np.random.permutation(size)
        columns = self.actions, self.values, self.log_probs, self.advantages, self.returns
        for first in range(0, size, batch_size or size):
            picked = order[first : first + (batch_size or size)]
            own = counts[picked]
            rows = np.repeat(starts[picked] - own.cumsum() + own, own) + np.arange(own.sum())
            batch = {name: table[picked] for name, table in tables.items()}
            batch["actions"] = self._facts.take(rows, axis=0)
            observations = {name: torch.as_tensor(table) for name, table in batch.items()}
            rest: list[Any] = [torch.as_tensor(column.reshape(size)[picked]) for column in columns]
            rest.append(None)  # No masks: the policy reads them from the observations.
            yield MaskableDictRolloutBufferSamples(observations, *rest)
