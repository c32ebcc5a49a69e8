"""Safetensors files that carry a checksum and some JSON."""

import hashlib
import json
from pathlib import Path
from typing import Any

import safetensors
import safetensors.numpy

from sbg_env._common.files import write_atomically


def write_arrays(path: Path, arrays: dict[str, Any], notes: Any = None) -> None:
    arrays, text = {name: array.copy("C") for name, array in arrays.items()}, json.dumps(notes)
    metadata = {"sbg": f"{_checksum(arrays, text)} {text}"}  # One key, so its order cannot vary.
    write_atomically(path, safetensors.numpy.save(arrays, metadata))


def read_arrays(path: Path) -> tuple[dict[str, Any], Any]:
    if not path.is_file():
        raise ValueError(f"{path} is missing")
    try:
        with safetensors.safe_open(path, "numpy") as file:
            checksum, _, text = (file.metadata() or {}).get("sbg", "").partition(" ")
            # Copies, or the file would stay mapped, and Windows could not replace it.
            arrays = {name: file.get_tensor(name).copy() for name in file.keys()}  # noqa: SIM118
    except (safetensors.SafetensorError, TypeError) as error:  # NumPy lacks some of its types.
        raise ValueError(f"{path} is damaged: {error}") from None
    if checksum != _checksum(arrays, text):
        raise ValueError(f"{path} is damaged: its contents do not match its checksum")
    return arrays, json.loads(text)


def _checksum(arrays: dict[str, Any], text: str) -> str:
    digest = hashlib.sha256(text.encode())
    for name in sorted(arrays):
        digest.update(name.encode() + arrays[name].tobytes())
    return digest.hexdigest()
