"""Torch's tensors, in the environment's checksummed files."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from sbg_env.toolkit.running import read_arrays, write_arrays


def as_arrays(tensors: dict[str, Tensor]) -> dict[str, Any]:
    return {name: tensor.detach().numpy() for name, tensor in tensors.items()}


def as_tensors(arrays: dict[str, Any]) -> dict[str, Tensor]:
    return {name: torch.tensor(array) for name, array in arrays.items()}


def write_tensors(path: Path, tensors: dict[str, Tensor], notes: Any = None) -> None:
    write_arrays(path, as_arrays(tensors), notes)


def read_tensors(path: Path) -> tuple[dict[str, Tensor], Any]:
    arrays, notes = read_arrays(path)
    return as_tensors(arrays), notes
