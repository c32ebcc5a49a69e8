"""`state()`: each game whole, as one vector for a central critic."""

from itertools import chain
from typing import Any

import numpy as np
from gymnasium.spaces import Box

from sbg_env._encoding.v1.offers import Offer
from sbg_env._encoding.v1.rows import BOUND
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._encoding.v1.spaces import overview_fields
from sbg_env._runtime.compiled import v1
from sbg_env._runtime.compiled.loop import Loop
from sbg_env._runtime.encoders.v1 import terrain_rows
from sbg_env._runtime.levels import kinds_of, team_size
from sbg_env._scenario.scenario import Task


class Overview:
    """It has room for the games of some tasks, on some levels."""

    def __init__(self, tasks: list[Task], levels: Any) -> None:
        self._team = team_size(tasks, levels)
        terrain = max(terrain_rows(task, level) for task in tasks for level in kinds_of(levels))
        tables = overview_fields(self._team, terrain).values()
        self.fields, self._cuts = tuple(chain(*tables)), np.cumsum(list(map(len, tables))).tolist()
        self.space = Box(-BOUND, BOUND, (len(self.fields),))

    def of(self, loop: Loop) -> Any:
        """A row for each slot."""
        (*shared, slots, states, models, _), *rest = loop
        rows, offers = np.zeros((len(slots), len(self.fields)), np.float32), Offer.zeros(0)
        self._check_room(slots, models)
        games = *shared, slots, states, models, offers
        v1.show_overviews((games, *rest), ViewScratch.for_thread(), rows, np.array(self._cuts))
        return rows

    def _check_room(self, slots: Any, models: Any) -> None:
        counts = slots["model_count"]
        evil = (models["side"] * (np.arange(models.shape[1]) < counts[:, None])).sum(axis=1)
        if (most := np.maximum(evil, counts - evil).max()) > self._team:
            cause = f"state() has room for {self._team} models a side, not {most}"
            raise ValueError(f"{cause}; make a new env for this game")
