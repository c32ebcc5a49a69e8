"""Policies that cannot see the table, to show how little a task gives away without looking.

Each still takes only legal actions, and its critic sees everything, to give it its best chance.
"""

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import create_mlp
from torch import Tensor, nn

from sbg_agents._learning.networks import MASKED
from sbg_agents._learning.policy import ActionScoringPolicy, Critic
from sbg_agents._learning.summary import GAME, PER_UNIT, Tables
from sbg_env.toolkit.analysis import MAX_ORDERS
from sbg_env.toolkit.running import ENCODERS

# The step count, told as a player would: the turn, the model in the queue, and its order.
_CLOCK = {"turns_left": PER_UNIT, "friends_to_move": PER_UNIT, "orders": 1 / MAX_ORDERS}
_ACTIONS = ENCODERS[0]().masks.shape[1]
_TICKS = 12  # Of each hand.


class _Blind(Critic):
    """A network whose actor sees only a glimpse of the observation."""

    inputs: int

    def __init__(self, space: spaces.Dict, context_size: int, scorer_size: int) -> None:
        super().__init__(space, context_size)
        self.actor = nn.Sequential(
            nn.Linear(self.inputs, context_size),
            nn.ReLU(),
            nn.Linear(context_size, scorer_size),
            nn.ReLU(),
            nn.Linear(scorer_size, _ACTIONS),
        )

    def scores(self, tables: Tables, outlook: Tensor) -> Tensor:
        scores: Tensor = self.actor(self.glimpse(tables))
        return scores.masked_fill(tables["mask"] == 0, MASKED)

    def glimpse(self, tables: Tables) -> Tensor:
        raise NotImplementedError


class _SeesMask(_Blind):
    """Its actor sees only which actions are legal."""

    inputs = _ACTIONS

    def glimpse(self, tables: Tables) -> Tensor:
        return tables["mask"].float()


class _SeesSteps(_Blind):
    """Its actor sees only how far the game has got."""

    inputs = len(_CLOCK) * _TICKS

    def glimpse(self, tables: Tables) -> Tensor:
        return _ticks([tables["game"][:, GAME[name]] / unit for name, unit in _CLOCK.items()])


class _ClockActor(nn.Module):
    """For `-v1`'s flat observation. Its actor sees only how far the game has got."""

    def __init__(self, inputs: int, sizes: list[int]) -> None:
        super().__init__()
        self.latent_dim_pi = self.latent_dim_vf = sizes[-1]
        self.actor = nn.Sequential(*create_mlp(len(_CLOCK) * _TICKS, 0, sizes))
        self.critic = nn.Sequential(*create_mlp(inputs, 0, sizes))
        fields = list(ENCODERS[1]().fields())
        self._hands = {fields.index(f"game.{name}"): unit for name, unit in _CLOCK.items()}

    def forward(self, flat: Tensor) -> tuple[Tensor, Tensor]:
        return self.forward_actor(flat), self.forward_critic(flat)

    def forward_actor(self, flat: Tensor) -> Tensor:
        latent: Tensor = self.actor(_ticks([flat[:, i] / unit for i, unit in self._hands.items()]))
        return latent

    def forward_critic(self, flat: Tensor) -> Tensor:
        latent: Tensor = self.critic(flat)
        return latent


def _ticks(hands: list[Tensor]) -> Tensor:
    ticks = torch.stack(hands, dim=1).round().long().clamp(0, _TICKS - 1)
    return nn.functional.one_hot(ticks, _TICKS).flatten(1).float()


class ClockOnlyPolicy(MaskableActorCriticPolicy):
    """The policy of the learner `blind`."""

    def _build_mlp_extractor(self) -> None:
        assert isinstance(self.net_arch, list)
        self.mlp_extractor = _ClockActor(self.features_dim, self.net_arch)  # type: ignore[assignment]


class MaskOnlyPolicy(ActionScoringPolicy):
    """The policy of the learner `blind-mask`."""

    _network = _SeesMask


class StepsOnlyPolicy(ActionScoringPolicy):
    """The policy of the learner `blind-steps`."""

    _network = _SeesSteps
