"""A pool of the learner's past selves to train against."""

import numpy as np
from torch import Tensor
from torch.nn import Module

POOL_SIZE = 12
NEWEST_SHARE = 0.5


class Pool:
    """The weights of some of the learner's past selves."""

    def __init__(self) -> None:
        self.members: list[dict[str, Tensor]] = []

    def add(self, network: Module, rng: np.random.Generator) -> None:
        """When the pool is full, a random older member makes way, so that some old ones stay."""
        if len(self.members) == POOL_SIZE:
            del self.members[rng.integers(POOL_SIZE - 2)]
        self.members.append({name: weight.clone() for name, weight in network.state_dict().items()})

    def pick(self, rng: np.random.Generator) -> dict[str, Tensor]:
        return self.members[-1 if rng.random() < NEWEST_SHARE else rng.integers(len(self.members))]
