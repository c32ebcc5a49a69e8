"""A policy that scores each legal action from its row of facts, with one small shared network."""

import warnings
from collections.abc import Callable
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor, nn

from sbg_agents._learning.networks import MASKED, EntityNetwork
from sbg_agents._learning.summary import Summary, Tables, summarise

# Stable-Baselines3's keywords for a network that this policy does not have.
_UNUSED = (
    "net_arch",
    "activation_fn",
    "ortho_init",
    "features_extractor_class",
    "features_extractor_kwargs",
    "share_features_extractor",
)


class Critic(nn.Module):
    """The half of a network that values the position. A subclass adds the scores."""

    def __init__(self, space: spaces.Dict, context_size: int) -> None:
        super().__init__()
        blank = {name: torch.zeros(1, *(table.shape or ())) for name, table in space.items()}
        overview, front, self.outlook_size = (part.shape[-1] for part in summarise(blank))
        width = (context_size + 1) // 2
        self.front, self.setting = nn.Linear(front, width), nn.Linear(overview, width)
        self.critic = nn.Sequential(
            nn.Linear(width + overview, context_size),
            nn.ReLU(),
            nn.Linear(context_size, context_size),
            nn.ReLU(),
        )

    def forward(self, tables: Tables) -> tuple[Tensor, Tensor]:
        summary = summarise(tables)
        return self.scores(tables, summary.outlook), self._appraise(tables, summary)

    def forward_actor(self, tables: Tables) -> Tensor:
        return self.scores(tables, summarise(tables).outlook)

    def forward_critic(self, tables: Tables) -> Tensor:
        return self._appraise(tables, summarise(tables))

    def scores(self, tables: Tables, outlook: Tensor) -> Tensor:
        """A score for each action; `MASKED` for those that are not legal."""
        raise NotImplementedError

    def _appraise(self, tables: Tables, summary: Summary) -> Tensor:
        """Every marker is read with the same weights, and their order does not matter."""
        fronts = (self.front(summary.fronts) + self.setting(summary.overview)[:, None]).relu()
        total = (fronts * tables["markers"][..., :1]).sum(dim=1)  # Of those present.
        appraisal: Tensor = self.critic(torch.cat([total, summary.overview], dim=1))
        return appraisal


class _Scorer(Critic):
    """The position sets both the bias of the scorer's hidden layer and the weights of its output.

    So it can say which marker matters now, while the scorer says what an action does for each.
    """

    def __init__(self, space: spaces.Dict, context_size: int, scorer_size: int) -> None:
        super().__init__(space, context_size)
        facts = (space["actions"].shape or ())[1]
        self.context = nn.Sequential(nn.Linear(self.outlook_size, context_size), nn.ReLU())
        self.hidden = nn.Linear(facts, scorer_size, bias=False)
        self.shift = nn.Linear(context_size, scorer_size)
        self.weigh_hidden = nn.Linear(context_size, scorer_size)
        self.weigh_facts = nn.Linear(context_size, facts)
        nn.init.normal_(self.hidden.weight, std=0.4)
        for output in (self.weigh_hidden, self.weigh_facts):
            nn.init.normal_(output.weight, std=0.003)
            nn.init.zeros_(output.bias)

    def scores(self, tables: Tables, outlook: Tensor) -> Tensor:
        """Only the legal actions are scored: about a third of them."""
        context, mask = self.context(outlook), tables["mask"]
        legal = mask.flatten().nonzero().squeeze(1)
        game = legal // mask.shape[1]
        facts = tables["actions"]
        if facts.dim() == 3:  # Otherwise `PackedRollouts` has picked them out already.
            facts = facts.flatten(0, 1).index_select(0, legal)
        hidden = torch.addmm(
            self.shift(context).index_select(0, game), facts, self.hidden.weight.T
        ).relu_()
        scores = torch.linalg.vecdot(hidden, self.weigh_hidden(context).index_select(0, game))
        scores = scores + torch.linalg.vecdot(
            facts, self.weigh_facts(context).index_select(0, game)
        )
        spread: Tensor = scores.new_full((mask.numel(),), MASKED).index_copy(0, legal, scores)
        return spread.view_as(mask)


class ActionScoringPolicy(MaskableActorCriticPolicy):
    """For `MaskablePPO` on `observation="previews"` or, in `-v0`, `"entities"`.

    `context_size` is the width of the networks that read the position, and `scorer_size` that of
    the one that reads each action, which is what sets the speed of training.
    """

    _network: Callable[..., Critic] = _Scorer

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        context_size: int = 96,
        scorer_size: int = 32,
        **keywords: Any,
    ) -> None:
        tables = observation_space.keys() if isinstance(observation_space, spaces.Dict) else ()
        if not {"actions", "facts"}.intersection(tables):
            needs = 'observation="previews" or, in -v0, observation="entities"'
            raise ValueError(f"ActionScoringPolicy needs an env with {needs}")
        for name in (name for name in _UNUSED if keywords.pop(name, None) is not None):
            advice = "set its widths with context_size and scorer_size"
            warnings.warn(f"ActionScoringPolicy ignores {name}; {advice}", stacklevel=2)
        self._sizes = {"context_size": context_size, "scorer_size": scorer_size}
        keywords["features_extractor_class"] = _KeepTables
        super().__init__(observation_space, action_space, lr_schedule, **keywords)

    def _build(self, lr_schedule: Schedule) -> None:
        assert isinstance(self.observation_space, spaces.Dict)
        is_v0 = {"actions", "mask"} <= self.observation_space.keys()
        network = self._network if is_v0 else EntityNetwork
        self.mlp_extractor = network(self.observation_space, **self._sizes)  # type: ignore[assignment]
        self.action_net = nn.Identity()
        self.value_net = nn.Linear(self._sizes["context_size"], 1)
        self.optimizer = self.optimizer_class(
            self.parameters(),
            lr=lr_schedule(1),  # type: ignore[call-arg]
            **self.optimizer_kwargs,
        )

    # The scores are masked already, so these two can skip the stock distribution, which is slow.

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        values, log_chances = self._judge(obs, action_masks)
        if deterministic:
            actions = log_chances.argmax(dim=1, keepdim=True)
        else:
            reached = log_chances.softmax(dim=1).cumsum(dim=1)
            # Above 0 and at most the total, so that a masked action is never the one found.
            draws = (1 - torch.rand_like(reached[:, :1])) * reached[:, -1:]
            actions = torch.searchsorted(reached, draws)
        return actions.squeeze(1), values, log_chances.gather(1, actions).squeeze(1)

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        values, log_chances = self._judge(obs, action_masks)
        entropy = -torch.linalg.vecdot(log_chances.softmax(dim=1), log_chances)
        return values, log_chances.gather(1, actions.long().view(-1, 1)).squeeze(1), entropy

    def _judge(self, tables: Tables, masks: Any) -> tuple[Tensor, Tensor]:
        scores, summary = self.mlp_extractor(tables)
        if masks is not None:  # A wrapper may have masked more.
            scores = scores.masked_fill(torch.as_tensor(masks, device=scores.device) == 0, MASKED)
        return self.value_net(summary), scores.log_softmax(dim=1)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        given = super()._get_constructor_parameters()
        return {name: given[name] for name in given.keys() - set(_UNUSED)} | self._sizes


class _KeepTables(BaseFeaturesExtractor):
    """A feature extractor that passes the tables on as they are."""

    def __init__(self, observation_space: spaces.Space[Any]) -> None:
        super().__init__(observation_space, features_dim=1)

    def forward(self, tables: Tables) -> Tables:
        return tables
