"""Imports that need an optional extra, and say which."""

import importlib
from typing import Any

_EXTRA_OF = dict.fromkeys(
    ["torch", "stable_baselines3", "sb3_contrib", "tensorboard", "matplotlib"],
    "train",
) | {"minari": "minari", "h5py": "minari", "ray": "ray"}


class MissingExtra(ImportError):
    """An optional dependency is not installed."""


def require(module: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        extra = _EXTRA_OF.get((error.name or "").partition(".")[0])
        if extra is None:
            raise
        advice = f'in a clone of sbg-env, run: pip install ".[{extra}]"'
        raise MissingExtra(f"{purpose} needs the '{extra}' extra; {advice}") from None
