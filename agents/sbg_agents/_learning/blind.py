"""Policies that cannot see the table, to show how little a task gives away without looking.

Each still takes only legal actions, and its critic sees everything, to give it its best chance.
"""

import torch
from gymnasium import spaces
from torch import Tensor, nn

from sbg_agents._learning.policy import MASKED, ActionScoringPolicy, Critic
from sbg_agents._learning.summary import Tables, columns_of
from sbg_env._encoding.v0.observation import PER_MODEL, PER_POINT, GameRow
from sbg_env._engine.rules.orders import MAX_ORDERS
from sbg_env._menu.actions import ACTIONS

# The step count, told as a player would: the turn, the model in the queue, and its order.
_CLOCK = {"turns_left": PER_POINT, "friends_to_move": PER_MODEL, "orders": 1 / MAX_ORDERS}
_TICKS = 12  # Of each hand.


class _Blind(Critic):
    inputs: int

    def __init__(self, space: spaces.Dict, context_size: int, scorer_size: int) -> None:
        super().__init__(space, context_size)
        self.actor = nn.Sequential(
            nn.Linear(self.inputs, context_size),
            nn.ReLU(),
            nn.Linear(context_size, scorer_size),
            nn.ReLU(),
            nn.Linear(scorer_size, ACTIONS),
        )

    def scores(self, tables: Tables, outlook: Tensor) -> Tensor:
        scores: Tensor = self.actor(self.glimpse(tables))
        return scores.masked_fill(tables["mask"] == 0, MASKED)

    def glimpse(self, tables: Tables) -> Tensor:
        raise NotImplementedError


class _SeesMask(_Blind):
    inputs = ACTIONS

    def glimpse(self, tables: Tables) -> Tensor:
        return tables["mask"].float()


class _SeesSteps(_Blind):
    inputs = len(_CLOCK) * _TICKS

    def glimpse(self, tables: Tables) -> Tensor:
        columns = columns_of(GameRow)
        hands = [tables["game"][:, columns[name]] / unit for name, unit in _CLOCK.items()]
        ticks = torch.stack(hands, dim=1).round().long().clamp(0, _TICKS - 1)
        return nn.functional.one_hot(ticks, _TICKS).flatten(1).float()


class MaskOnlyPolicy(ActionScoringPolicy):
    _network = _SeesMask


class StepsOnlyPolicy(ActionScoringPolicy):
    _network = _SeesSteps
