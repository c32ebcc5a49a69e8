"""A saved agent's folder: JSON that describes a network, and safetensors that fill it."""

from pathlib import Path
from typing import Any

import numpy as np

from sbg_env._common.files import read_json, write_json
from sbg_env._common.tensors import read_arrays, write_arrays
from sbg_env._opponents.value.network import FEATURES_VERSION, LAYERS

AGENT_FILE = "agent.json"
WEIGHTS_FILE = "agent.safetensors"
VALUE = "value"
_FORMAT = 1

Layers = dict[str, Any]


def agent_folder(path: Path) -> Path:
    """From a folder, or from either file in it."""
    return path if path.is_dir() or path.name not in (AGENT_FILE, WEIGHTS_FILE) else path.parent


def read_description(folder: Path) -> dict[str, Any]:
    if not (file := folder / AGENT_FILE).is_file():
        raise ValueError(f"{folder} is not a saved agent: it has no {AGENT_FILE}")
    description = read_json(file)
    version = description.get("format") if isinstance(description, dict) else None
    if version != _FORMAT:
        raise ValueError(f"{file}: this release reads agents of format {_FORMAT}, not {version!r}")
    return dict(description)


def write_agent(folder: Path, layers: Layers, description: dict[str, Any]) -> None:
    write_arrays(folder / WEIGHTS_FILE, layers)
    write_json(folder / AGENT_FILE, {"format": _FORMAT} | description)


def check_layers(layers: Layers, shapes: dict[str, Any], origin: Path) -> None:
    for name in sorted(shapes.keys() | layers.keys()):
        if name not in layers or layers[name].shape != shapes.get(name):
            raise ValueError(f"{origin} does not match the network described beside it, at {name}")
        if not np.isfinite(np.asarray(layers[name])).all():
            raise ValueError(f"{origin} has weights that are not finite, at {name}")


def is_value_network(folder: Path) -> bool:
    network = read_description(folder).get("network")
    return isinstance(network, dict) and network.get("learner") == VALUE


def write_value_network(folder: Path, layers: Layers) -> None:
    write_agent(folder, layers, {"network": {"learner": VALUE}, "features": FEATURES_VERSION})


def read_value_network(folder: Path) -> Layers:
    if (version := read_description(folder).get("features")) != FEATURES_VERSION:
        cause = f"this release has features of version {FEATURES_VERSION}, not {version!r}"
        raise ValueError(f"{folder / AGENT_FILE}: {cause}")
    layers = read_arrays(folder / WEIGHTS_FILE)[0]
    check_layers(layers, LAYERS, folder / WEIGHTS_FILE)
    return layers
