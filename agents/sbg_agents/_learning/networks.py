"""The networks for `-v1`: one that reads the entities, and one that reads the planes."""

import torch
from gymnasium import spaces
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

from sbg_agents._learning.digest import MARKERS, PAIRED, blank_digest, digest
from sbg_agents._learning.summary import Tables

MASKED = -1e8


class EntityNetwork(nn.Module):
    """Every marker is read with the same weights, and every action with another set.

    Each marker says what it is worth to get nearer to it. Their sum, with the rest of the
    position, values the game, and sets the weights by which the actions are scored.
    """

    def __init__(self, space: spaces.Dict, context_size: int, scorer_size: int) -> None:
        super().__init__()
        blank = blank_digest(space)
        overview, front, offset, outlook = (
            blank[name].shape[-1] for name in ("overview", "fronts", "offsets", "outlook")
        )
        _, facts, actions = blank["facts"].shape
        width = (context_size + 1) // 2
        self.front, self.setting = nn.Linear(front, width), nn.Linear(overview, width)
        self.critic = nn.Sequential(
            nn.Linear(width + overview, context_size),
            nn.ReLU(),
            nn.Linear(context_size, context_size),
            nn.ReLU(),
        )
        self.marker = nn.Sequential(nn.Linear(front + offset, width), nn.ReLU())
        self.context = nn.Sequential(nn.Linear(outlook + 2 * width, context_size), nn.ReLU())
        self.recall = nn.Linear(context_size, width)
        self.weigh_marker = nn.Linear(width, PAIRED)
        self.hidden = nn.Parameter(0.4 * torch.randn(scorer_size, facts))
        self.kinds = nn.Parameter(torch.zeros(scorer_size, actions))
        self.shift = nn.Linear(context_size, scorer_size)
        self.weigh_hidden = nn.Linear(context_size, scorer_size)
        self.weigh_facts = nn.Linear(context_size, facts)
        self.weigh_kinds = nn.Linear(context_size, actions)
        for output in (self.weigh_marker, self.weigh_hidden, self.weigh_facts, self.weigh_kinds):
            nn.init.normal_(output.weight, std=0.003)
            nn.init.zeros_(output.bias)

    def forward(self, tables: Tables) -> tuple[Tensor, Tensor]:
        read = digest(tables)
        return self.forward_actor(read), self.forward_critic(read)

    def forward_actor(self, tables: Tables) -> Tensor:
        """A score for each action; `MASKED` for those that only repeat another."""
        read = digest(tables)
        facts, present = read["facts"], read["offsets"][..., :1]
        markers = self.marker(torch.cat([read["fronts"], read["offsets"]], dim=2)) * present
        context = self.context(
            torch.cat([read["outlook"], markers[:, 0], markers.sum(dim=1)], dim=1)
        )
        pulls = self.weigh_marker((markers + self.recall(context)[:, None]).relu()).mT.flatten(1)
        weights = self.weigh_facts(context)
        weights = weights + nn.functional.pad(pulls, (0, weights.shape[1] - PAIRED * MARKERS))
        bias = self.kinds + self.shift(context)[..., None]
        hidden = torch.baddbmm(bias, self.hidden.expand(len(facts), -1, -1), facts).relu_()
        scores = self.weigh_hidden(context)[:, None] @ hidden + weights[:, None] @ facts
        masked: Tensor = (scores[:, 0] + self.weigh_kinds(context)).masked_fill(
            read["mask"] == 0, MASKED
        )
        return masked

    def forward_critic(self, tables: Tables) -> Tensor:
        """It hardly depends on which model is to move, which keeps noise out of the advantages."""
        read = digest(tables)
        fronts = (self.front(read["fronts"]) + self.setting(read["overview"])[:, None]).relu()
        total = (fronts * read["fronts"][..., :1]).sum(dim=1)  # Of those present.
        appraisal: Tensor = self.critic(torch.cat([total, read["overview"]], dim=1))
        return appraisal


class SmallCnn(BaseFeaturesExtractor):
    """Far smaller than the stock CNN, so that it trains on one core."""

    def __init__(self, observation_space: spaces.Box, channels: int, features_dim: int) -> None:
        super().__init__(observation_space, features_dim)
        self.convolutions = nn.Sequential(
            nn.Conv2d(observation_space.shape[0], channels, 4, stride=4),
            nn.ReLU(),
            nn.Conv2d(channels, 2 * channels, 3, stride=2),
            nn.ReLU(),
            nn.Flatten(),
        )
        seen = self.convolutions(torch.zeros(1, *observation_space.shape)).shape[1]
        self.head = nn.Sequential(nn.Linear(seen, features_dim), nn.ReLU())

    def forward(self, planes: Tensor) -> Tensor:
        features: Tensor = self.head(self.convolutions(planes))
        return features
