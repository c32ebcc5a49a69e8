"""`champion-N`: the champion, searching from its own greedy line."""

from typing import Any

import numpy as np

from sbg_agents._search.network import climbs_from
from sbg_agents._search.planner import Planner, share_to_move
from sbg_env import Game
from sbg_env.toolkit.running import ValueAgent


class SearchingChampion(Planner):
    """Makes several short climbs, and takes the line that is best after the reply and the fights.

    It knows nothing of its opponent, and rolls dice of its own.
    """

    def __init__(self, network: ValueAgent, simulations: int) -> None:
        super().__init__(simulations)
        self.name, self._network = f"{network.name}-{simulations}", network
        self._adviser = network

    def _search(
        self, game: Game, rng: np.random.Generator, first: str | None, line: Any, share: float
    ) -> Any:
        budget = self.simulations * share * share_to_move(game)
        return climbs_from(game, self._network, line, budget, rng, first)[0]
