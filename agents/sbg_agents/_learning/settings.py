"""A learner's settings, from YAML."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from sbg_env.toolkit.running import Count, Number, Part, library, one_of, read_settings, unknown

Learner = Literal["scoring", "mlp", "continuous", "blind-steps", "blind-mask"]
Fraction = Annotated[Number, Field(ge=0, le=1)]
Positive = Annotated[Count, Field(ge=1)]
Width = Annotated[Count, Field(ge=1, le=4096)]

DEFAULT = "scoring"

_STEP_BYTES = {
    "flat": 6_000,
    "entities": 18_000,
}  # In the buffer, and in the copy that is shuffled.
_learner = one_of("learner", Learner)


class Network(Part):
    """All that it takes to rebuild a policy."""

    learner: Annotated[Learner, _learner]
    sizes: Annotated[list[Width], Field(min_length=2, max_length=2)]

    @property
    def observation(self) -> Literal["flat", "entities"]:
        return "flat" if self.learner in ("mlp", "continuous") else "entities"

    @property
    def actions(self) -> Literal["discrete", "continuous"]:
        return "continuous" if self.learner == "continuous" else "discrete"


class Settings(Part):
    """The names from `n_steps` on are those of Stable-Baselines3's PPO."""

    network: Network
    steps: Positive
    num_envs: Positive
    step_cost: Fraction  # Taken from each reward, so that a model does not dawdle over its move.
    n_steps: Annotated[Count, Field(ge=2)]
    batch_size: Annotated[Count, Field(ge=2)]
    n_epochs: Positive
    learning_rate: Fraction  # It falls in a straight line to a tenth of this.
    gamma: Fraction
    gae_lambda: Fraction
    clip_range: Fraction
    ent_coef: Fraction
    vf_coef: Annotated[Number, Field(ge=0, le=100)]


def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted((library.ROOT / "training").glob("*.yaml"))}


def load_settings(algo: str) -> Settings:
    """A built-in learner's settings, or a file's, which need give only what differs from them."""
    if algo.lower() in built_in():
        return read_settings(built_in()[algo.lower()], Settings)
    if not (path := Path(algo).expanduser()).is_file():
        raise ValueError(unknown("learner or settings file", algo, built_in()))
    return read_settings(path, Settings, _over_built_in)


def _over_built_in(given: dict[str, Any]) -> dict[str, Any]:
    network = given.get("network", {})
    learner = str(network.get("learner") if isinstance(network, dict) else None)
    learner = re.sub(r"[\s_]+", "-", learner.strip().lower())
    base = load_settings(learner if learner in built_in() else DEFAULT).model_dump()
    merged = {"network": base["network"] | network} if isinstance(network, dict) else {}
    return base | given | merged


def check_rollout(settings: Settings, algo: str | None = None) -> None:
    """Refuse settings that would fail only once training had begun."""
    steps, where = settings.num_envs * settings.n_steps, f"{algo}: " if algo else ""
    rollout = f"{where}a rollout of num_envs x n_steps = {steps:,} steps"
    if steps % settings.batch_size == 1 and settings.network.actions == "discrete":
        cause = f"in batches of {settings.batch_size:,} leaves a last one of a single step"
        raise ValueError(
            f"{rollout} {cause}, which MaskablePPO cannot learn from; change batch_size"
        )
    size = (steps + 4 * settings.num_envs) * _STEP_BYTES[settings.network.observation]
    try:
        np.empty(size, np.uint8)
    except (MemoryError, ValueError):
        cause = f"needs about {size / 1e9:,.0f} GB, which is more memory than this machine has"
        raise ValueError(f"{rollout} {cause}; lower one of them") from None
