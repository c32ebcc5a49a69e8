"""A pool of the learner's past selves to train against."""

import numpy as np
from stable_baselines3.common.policies import BasePolicy
from torch import Tensor

from sbg_agents._learning.learners import as_agent, new_policy
from sbg_agents._learning.settings import Network
from sbg_env import Agent

POOL_SIZE = 12
NEWEST_SHARE = 0.5


class Pool:
    """The weights of some of the learner's past selves."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.members: list[dict[str, Tensor]] = []

    def add(self, policy: BasePolicy, rng: np.random.Generator) -> None:
        """When the pool is full, a random older member makes way, so that some old ones stay."""
        if len(self.members) == POOL_SIZE:
            del self.members[rng.integers(POOL_SIZE - 2)]
        self.members.append({name: weight.clone() for name, weight in policy.state_dict().items()})

    def opponent(self, rng: np.random.Generator) -> Agent:
        newest = rng.random() < NEWEST_SHARE
        policy = new_policy(self._network)
        policy.load_state_dict(self.members[-1 if newest else rng.integers(len(self.members))])
        return as_agent(policy, self._network)
