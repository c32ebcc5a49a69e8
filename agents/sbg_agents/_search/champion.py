"""`champion-N`: the champion, searching from its own greedy line."""

from typing import Any

import numpy as np

from sbg_agents._search.compiled.context import POSITIONS
from sbg_agents._search.compiled.replanning import Replanning, replan
from sbg_agents._search.planner import Planner
from sbg_env import Game
from sbg_env.toolkit.kernels import MAX_ORDERS, Command, PlayerScratch, arrays_of
from sbg_env.toolkit.running import ValueAgent, draw_score

WORK = 32  # The positions that one simulation may value.
CLIMBING_SHARE = 0.7  # Of the budget. Judging each climb's line takes about the rest.
CLIMB_WORK = 250  # For each model that has to move.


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
        fellows = [model for model in game.models if model.side == game.to_move]
        movers = sum(model.move_left > 0 for model in fellows)
        standing = max(sum(model.status == "table" for model in fellows), movers)
        work = WORK * CLIMBING_SHARE * self.simulations * share * movers / standing
        climbs = max(round(work / (CLIMB_WORK * movers)), 1)
        arrays, jobs = arrays_of(game, POSITIONS, first), Replanning.for_thread()
        job, dice, found = jobs[0], rng.integers(2**63), []
        lines = Command.zeros(2, max(movers * MAX_ORDERS, len(line)))
        for climb in range(1 + climbs):  # The first only judges the greedy line.
            lines[0, : len(line)], job["length"], job["starts_wild"] = line, len(line), climb > 1
            job["work"], job["draw_score"] = work / climbs * (climb > 0), draw_score(game.scenario)
            job["rng"]["state"], job["dice"]["state"] = rng.integers(2**63), dice
            merit = replan(arrays, self._network.weights, PlayerScratch.for_thread(), jobs, lines)
            found.append((merit, lines[0, : job["length"]].copy()))
        return max(found, key=lambda pair: pair[0])[1]
