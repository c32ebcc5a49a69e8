"""A trained agent on disk: JSON that describes the network, and safetensors that fill it."""

import hashlib
from pathlib import Path

from pydantic import ValidationError
from stable_baselines3.common.policies import BasePolicy
from torch import Tensor

from sbg_agents._common.folders import AGENT_FILE
from sbg_agents._learning.learners import as_agent, new_policy
from sbg_agents._learning.settings import Network
from sbg_agents._learning.tensors import read_tensors, write_tensors
from sbg_agents._players.loading import shipped
from sbg_env import Agent
from sbg_env.toolkit.running import ENCODERS, read_json, unknown, write_json

FORMAT = 1
WEIGHTS_FILE = "agent.safetensors"


def save_agent(folder: Path, policy: BasePolicy, network: Network) -> None:
    write_tensors(folder / WEIGHTS_FILE, policy.state_dict())
    description = {"format": FORMAT, "network": network.model_dump(), "spaces": _spaces_of(network)}
    write_json(folder / AGENT_FILE, description)


def load_agent(path: Path) -> Agent:
    """From a folder, or from either file in it."""
    folder = path if path.is_dir() or path.name not in (AGENT_FILE, WEIGHTS_FILE) else path.parent
    file = folder / AGENT_FILE
    if not file.is_file():
        raise ValueError(f"{path} is not a saved agent: it has no {AGENT_FILE}")
    description = read_json(file)
    version = description.get("format") if isinstance(description, dict) else None
    if version != FORMAT:
        raise ValueError(f"{file}: this release reads agents of format {FORMAT}, not {version!r}")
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
    own = Network.model_validate(read_json(folder / AGENT_FILE)["network"])
    if own != network:
        raise ValueError(f"start_from: {name} has another network, {own.model_dump()}")
    return read_tensors(folder / WEIGHTS_FILE)[0]


def fill(policy: BasePolicy, weights: dict[str, Tensor], origin: Path) -> None:
    shapes = {name: tensor.shape for name, tensor in policy.state_dict().items()}
    for name in sorted(shapes.keys() | weights.keys()):
        if name not in weights or weights[name].shape != shapes.get(name):
            raise ValueError(f"{origin} does not match the network described beside it, at {name}")
        if not weights[name].isfinite().all():
            raise ValueError(f"{origin} has weights that are not finite, at {name}")
    policy.load_state_dict(weights)


def _spaces_of(network: Network) -> str:
    encoder = ENCODERS[network.version](observation=network.observation)
    fields, actions = encoder.fields(), encoder.action_space(network.actions)
    layout = fields, actions.shape, int(getattr(actions, "n", 0))
    return hashlib.sha256(repr(layout).encode()).hexdigest()[:12]
