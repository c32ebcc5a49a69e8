"""The reference learners, as Stable-Baselines3 models and as agents."""

from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.policies import ActorCriticPolicy, BasePolicy
from stable_baselines3.common.utils import LinearSchedule
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.dqn.policies import DQNPolicy

from sbg_agents._learning.blind import ClockOnlyPolicy, MaskOnlyPolicy, StepsOnlyPolicy
from sbg_agents._learning.digest import Digested
from sbg_agents._learning.networks import SmallCnn
from sbg_agents._learning.policy import ActionScoringPolicy
from sbg_agents._learning.rollouts import PackedRollouts
from sbg_agents._learning.settings import Network, Settings
from sbg_env import Agent, policy_agent
from sbg_env.toolkit.running import ENCODERS

_ON_ENTITIES = {
    "scoring": ActionScoringPolicy,
    "blind-steps": StepsOnlyPolicy,
    "blind-mask": MaskOnlyPolicy,
}
_ON_FLAT = {
    "mlp": MaskableActorCriticPolicy,
    "ppo": ActorCriticPolicy,
    "continuous": ActorCriticPolicy,
    "dqn": DQNPolicy,
    "blind": ClockOnlyPolicy,
}
# Its `n_steps` is the length of a return.
_DQN = {
    "buffer_size": 100_000,
    "target_update_interval": 4000,
    "exploration_fraction": 0.3,
    "n_steps": 3,
}


def _policy_of(network: Network) -> tuple[Any, dict[str, Any]]:
    first, second = network.sizes
    if network.learner in _ON_ENTITIES:
        return _ON_ENTITIES[network.learner], {"context_size": first, "scorer_size": second}
    if network.learner == "cnn":
        sizes = {"channels": first, "features_dim": second}
        extractor = {"features_extractor_class": SmallCnn, "features_extractor_kwargs": sizes}
        return MaskableActorCriticPolicy, extractor | {"net_arch": []}
    keywords: dict[str, Any] = {"net_arch": [first, second], "activation_fn": torch.nn.ReLU}
    if network.learner == "continuous":
        keywords["log_std_init"] = -0.7
    return _ON_FLAT[network.learner], keywords


def new_model(settings: Settings, env: VecEnv) -> PPO | MaskablePPO | DQN:
    network = settings.network
    policy, keywords = _policy_of(network)
    tuned = settings.model_dump(exclude={"network", "start_from", "steps", "num_envs", "step_cost"})
    tuned["learning_rate"] = LinearSchedule(
        settings.learning_rate, settings.learning_rate / 10, 1.0
    )
    if network.learner == "dqn":
        tuned = {name: tuned[name] for name in ("learning_rate", "batch_size", "gamma")} | _DQN
        tuned |= {"train_freq": settings.n_steps, "gradient_steps": settings.n_epochs}
        return DQN(policy, env, policy_kwargs=keywords, device="cpu", **tuned)
    if network.observation == "entities":
        tuned["rollout_buffer_class"] = PackedRollouts
    elif network.observation == "previews":
        env = Digested(env)
    algorithm = MaskablePPO if network.uses_mask else PPO
    return algorithm(policy, env, policy_kwargs=keywords, device="cpu", **tuned)


def new_policy(network: Network) -> BasePolicy:
    """An untrained policy. Making it leaves torch's generator as it was."""
    policy, keywords = _policy_of(network)
    encoder = ENCODERS[network.version](observation=network.observation)
    spaces = encoder.observation_space(), encoder.action_space(network.actions)
    with torch.random.fork_rng(devices=[]):
        made: BasePolicy = policy(*spaces, lambda _: 0.0, **keywords)
    return made


def as_agent(policy: BasePolicy, network: Network) -> Agent:
    """The policy's most likely action, always."""
    return policy_agent(
        _Chooser(policy, network), network.observation, network.actions, network.version
    )


class _Chooser:
    """A policy, as the batched function that `policy_agent` takes."""

    def __init__(self, policy: Any, network: Network) -> None:
        self._policy, self._network = policy, network
        self.__name__ = f"{network.learner} policy"

    def __call__(self, observations: Any, masks: np.ndarray) -> Any:
        if self._network.learner in _ON_ENTITIES:
            # An opponent's batches are small, and `predict` would take longer than the network.
            tables = {name: torch.from_numpy(table) for name, table in observations.items()}
            with torch.inference_mode():
                return self._policy.mlp_extractor.forward_actor(tables).argmax(dim=1).numpy()
        keywords = {"action_masks": masks} if self._network.uses_mask else {}
        return self._policy.predict(observations, deterministic=True, **keywords)[0]
