"""Safetensors files that carry a checksum and some JSON."""

import hashlib
import json
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch
from torch import Tensor

from sbg_env.toolkit.running import write_atomically


def write_tensors(path: Path, tensors: dict[str, Tensor], notes: Any = None) -> None:
    tensors = {name: tensor.detach().clone().contiguous() for name, tensor in tensors.items()}
    text = json.dumps(notes)
    metadata = {"sbg": f"{_checksum(tensors, text)} {text}"}  # One key, so its order cannot vary.
    write_atomically(path, safetensors.torch.save(tensors, metadata))


def read_tensors(path: Path) -> tuple[dict[str, Tensor], Any]:
    if not path.is_file():
        raise ValueError(f"{path} is missing")
    try:
        with safetensors.safe_open(path, "pt") as file:
            checksum, _, text = (file.metadata() or {}).get("sbg", "").partition(" ")
            # Copies, or the file would stay mapped, and Windows could not replace it.
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
    except safetensors.SafetensorError as error:
        raise ValueError(f"{path} is damaged: {error}") from None
    if checksum != _checksum(tensors, text):
        raise ValueError(f"{path} is damaged: its contents do not match its checksum")
    return tensors, json.loads(text)


def _checksum(tensors: dict[str, Tensor], text: str) -> str:
    digest = hashlib.sha256(text.encode())
    for name in sorted(tensors):
        digest.update(name.encode() + tensors[name].flatten().view(torch.uint8).numpy().tobytes())
    return digest.hexdigest()
