"""The value network in torch, for its gradients. The compiled one plays."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from sbg_env.toolkit.kernels import LAYERS, sample_shapes

LEAD_FEATURE = 1  # Among the game's. The network adds only what is still to come.


class ValueModule(nn.Module):
    """Its parameters have the names and the shapes of the `LAYERS`."""

    def __init__(self, generator: torch.Generator) -> None:
        super().__init__()
        for name, shape in LAYERS.items():
            bound = 0.02 if name in ("heads", "goal_bias") else 1 / math.sqrt(shape[0])
            weights = torch.empty(shape).uniform_(-bound, bound, generator=generator)
            self.register_parameter(name, nn.Parameter(weights))

    def forward(self, samples: Tensor, places: int, goals: int) -> tuple[Tensor, Tensor]:
        """The logit of each sample's score, and its lead."""
        w: Any = self
        shapes, count = sample_shapes(places, goals), len(samples)
        parts = torch.split(samples, [math.prod(shape) for shape in shapes], dim=1)
        game, features, shares, models, pulls = (
            torch.unflatten(part, 1, shape) for part, shape in zip(parts, shapes, strict=True)
        )
        pooled = torch.cat(
            [
                pulls[:, side] @ (models[:, side].contiguous() @ layer).relu_()
                for side, layer in enumerate(w.model.chunk(2))
            ],
            dim=2,
        )
        first = features.contiguous() @ w.goal + pooled[:, :goals].contiguous() @ w.models_to_goal
        first = (first + (game @ w.game_to_goal)[:, None]).relu_()
        total = (shares[..., None] * (first @ w.goal_again + w.goal_bias).relu_()).sum(dim=1)
        last = (game @ w.game + total @ w.goals + pooled[:, goals] @ w.armies).relu_()
        logit, to_come = (last @ w.heads.T).view(count, 2).unbind(dim=1)
        return logit, game[:, LEAD_FEATURE] + to_come
