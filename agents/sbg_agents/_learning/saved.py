"""A trained policy on disk."""

import hashlib
from pathlib import Path

from pydantic import ValidationError
from stable_baselines3.common.policies import BasePolicy
from torch import Tensor
from torch.nn import Module

from sbg_agents._learning.learners import as_agent, new_policy
from sbg_agents._learning.settings import Network
from sbg_agents._learning.tensors import as_arrays, read_tensors
from sbg_agents._players.loading import shipped
from sbg_env import Agent
from sbg_env.toolkit.running import (
    AGENT_FILE,
    ENCODERS,
    WEIGHTS_FILE,
    check_layers,
    read_description,
    unknown,
    write_agent,
)


def save_agent(folder: Path, policy: BasePolicy, network: Network) -> None:
    description = {"network": network.model_dump(), "spaces": _spaces_of(network)}
    write_agent(folder, as_arrays(policy.state_dict()), description)


def load_agent(folder: Path) -> Agent:
    file, description = folder / AGENT_FILE, read_description(folder)
    try:
        network = Network.model_validate(description.get("network"))
    except ValidationError as failure:
        error = failure.errors()[0]
        place = ".".join(map(str, ("network", *error["loc"])))
        raise ValueError(f"{file}: {place}: {error['msg']}") from None
    if description.get("spaces") != _spaces_of(network):
        raise ValueError(f"{file}: the agent was trained on other observations or actions")
    policy = new_policy(network)
    fill(policy, read_tensors(folder / WEIGHTS_FILE)[0], folder / WEIGHTS_FILE)
    return as_agent(policy, network)


def shipped_weights(name: str, network: Network) -> dict[str, Tensor]:
    """Those of a shipped agent, for training to start from."""
    if (folder := shipped().get(name.lower())) is None:
        raise ValueError(f"start_from: {unknown('shipped agent', name, shipped())}")
    own = {"version": 0} | read_description(folder)["network"]
    if own != network.model_dump():
        raise ValueError(f"start_from: {name} has another network, {own}")
    return read_tensors(folder / WEIGHTS_FILE)[0]


def fill(network: Module, weights: dict[str, Tensor], origin: Path) -> None:
    shapes = {name: tensor.shape for name, tensor in network.state_dict().items()}
    check_layers(weights, shapes, origin)
    network.load_state_dict(weights)


def _spaces_of(network: Network) -> str:
    encoder = ENCODERS[network.version](observation=network.observation)
    fields, actions = encoder.fields(), encoder.action_space(network.actions)
    layout = fields, actions.shape, int(getattr(actions, "n", 0))
    return hashlib.sha256(repr(layout).encode()).hexdigest()[:12]
