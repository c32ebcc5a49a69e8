"""The reference learners, as Stable-Baselines3 models and as agents."""

from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3 import PPO
from stable_baselines3.common.policies import ActorCriticPolicy, BasePolicy
from stable_baselines3.common.utils import LinearSchedule
from stable_baselines3.common.vec_env import VecEnv

from sbg_agents._learning.blind import MaskOnlyPolicy, StepsOnlyPolicy
from sbg_agents._learning.policy import ActionScoringPolicy
from sbg_agents._learning.rollouts import PackedRollouts
from sbg_agents._learning.settings import Network, Settings
from sbg_env import Agent, policy_agent
from sbg_env.toolkit.running import action_space, observation_space

_ON_ENTITIES = {
    "scoring": ActionScoringPolicy,
    "blind-steps": StepsOnlyPolicy,
    "blind-mask": MaskOnlyPolicy,
}


def _policy_of(network: Network) -> tuple[Any, dict[str, Any]]:
    if network.observation == "entities":
        context, scorer = network.sizes
        return _ON_ENTITIES[network.learner], {"context_size": context, "scorer_size": scorer}
    keywords = {"net_arch": list(network.sizes), "activation_fn": torch.nn.ReLU}
    if network.learner == "mlp":
        return MaskableActorCriticPolicy, keywords
    return ActorCriticPolicy, keywords | {"log_std_init": -0.7}


def new_model(settings: Settings, env: VecEnv) -> PPO | MaskablePPO:
    policy, keywords = _policy_of(settings.network)
    algorithm = PPO if settings.network.actions == "continuous" else MaskablePPO
    tuned = settings.model_dump(exclude={"network", "steps", "num_envs", "step_cost"})
    tuned["learning_rate"] = LinearSchedule(
        settings.learning_rate, settings.learning_rate / 10, 1.0
    )
    if settings.network.observation == "entities":
        tuned["rollout_buffer_class"] = PackedRollouts
    return algorithm(policy, env, policy_kwargs=keywords, device="cpu", **tuned)


def new_policy(network: Network) -> BasePolicy:
    """An untrained policy. Making it leaves torch's generator as it was."""
    policy, keywords = _policy_of(network)
    observations = observation_space(network.observation)
    with torch.random.fork_rng(devices=[]):
        made: BasePolicy = policy(
            observations, action_space(network.actions), lambda _: 0.0, **keywords
        )
    return made


def as_agent(policy: BasePolicy, network: Network) -> Agent:
    """The policy's most likely action, always."""
    return policy_agent(_Chooser(policy, network), network.observation, network.actions)


class _Chooser:
    """A policy, as the batched function that `policy_agent` takes."""

    def __init__(self, policy: Any, network: Network) -> None:
        self._policy, self._network = policy, network
        self.__name__ = f"{network.learner} policy"

    def __call__(self, observations: Any, masks: np.ndarray) -> Any:
        if self._network.observation == "entities":
            # An opponent's batches are small, and `predict` would take longer than the network.
            tables = {name: torch.from_numpy(table) for name, table in observations.items()}
            with torch.inference_mode():
                return self._policy.mlp_extractor.forward_actor(tables).argmax(dim=1).numpy()
        keywords = {"action_masks": masks} if self._network.actions == "discrete" else {}
        return self._policy.predict(observations, deterministic=True, **keywords)[0]
