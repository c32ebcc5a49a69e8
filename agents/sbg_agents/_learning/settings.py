"""A learner's settings, from YAML."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

import numpy as np
from pydantic import Field, model_validator

from sbg_env.toolkit.running import (
    VALUE,
    Count,
    Number,
    Part,
    library,
    one_of,
    read_settings,
    unknown,
)

Learner = Literal[
    "scoring", "mlp", "continuous", "ppo", "dqn", "cnn", "blind", "blind-steps", "blind-mask"
]
Fraction = Annotated[Number, Field(ge=0, le=1)]
Positive = Annotated[Count, Field(ge=1)]
Width = Annotated[Count, Field(ge=1, le=4096)]

DEFAULT = "scoring"

# In the buffer, and in the copy that is shuffled.
_STEP_BYTES = {
    "flat": 6_000,
    "entities": 18_000,
    "previews": 18_000,
    "planes": 42_000,
}
_learner = one_of("learner", Learner)


class Network(Part):
    """All that it takes to rebuild a policy."""

    learner: Annotated[Learner, _learner]
    sizes: Annotated[list[Width], Field(min_length=2, max_length=2)]
    version: Annotated[Count, Field(ge=0, le=1)] = 0  # Of the env whose spaces it has.

    @model_validator(mode="after")
    def _has_that_version(self) -> Self:
        if self.learner not in built_in(self.version):
            raise ValueError(_not_for(self.learner, self.version))
        return self

    @property
    def observation(self) -> Literal["flat", "entities", "previews", "planes"]:
        if self.learner in ("scoring", "blind-steps", "blind-mask"):
            return "previews" if self.version else "entities"
        return "planes" if self.learner == "cnn" else "flat"

    @property
    def uses_mask(self) -> bool:
        return self.learner not in ("continuous", "ppo", "dqn")

    @property
    def actions(self) -> Literal["discrete", "continuous"]:
        return "continuous" if self.learner == "continuous" else "discrete"


class Settings(Part):
    """The names from `n_steps` on are those of Stable-Baselines3's PPO.

    DQN takes `n_epochs` gradient steps after every `n_steps`, and has no use for the last four.
    """

    network: Network
    start_from: str | None = None  # A shipped agent, whose weights the run begins with.
    steps: Positive
    num_envs: Positive
    step_cost: Fraction  # Taken from each reward, so that a model does not dawdle over its move.
    n_steps: Annotated[Count, Field(ge=2)]
    batch_size: Annotated[Count, Field(ge=2)]
    n_epochs: Positive
    learning_rate: Fraction  # It falls in a straight line to a tenth of this.
    gamma: Fraction
    gae_lambda: Fraction = 0.95
    clip_range: Fraction = 0.2
    ent_coef: Fraction = 0.0
    vf_coef: Annotated[Number, Field(ge=0, le=100)] = 0.5


class ValueNetwork(Part):
    """It has one shape. The version says only which task a bare name means."""

    learner: Annotated[Literal["value"], one_of("learner", Literal["value"])]
    version: Annotated[Count, Field(ge=0, le=1)] = 0


class ValueSettings(Part):
    """The value learner's. A step is an order, or a turn's fights, that it learns from."""

    network: ValueNetwork
    start_from: str | None = None  # A value network, whose weights the run begins with.
    steps: Positive
    watching: Annotated[Count, Field(ge=0)]  # The first steps, in which the tactician plays for it.
    round_steps: Annotated[Count, Field(ge=1, le=100_000)]  # About so many between new weights.
    memory: Annotated[Count, Field(ge=1, le=1_000_000)]  # The newest positions, for replay.
    reuse: Annotated[Number, Field(gt=0, le=100)]  # How often each is learned from, on average.
    batch_size: Annotated[Count, Field(ge=1, le=16_384)]
    learning_rate: Fraction  # It falls in a straight line to a tenth of this.
    weight_decay: Fraction
    trace_decay: Fraction  # The lambda of TD(lambda), over a whole turn.
    exploring: Fraction  # The share of orders that are chosen with noise,
    noise: Fraction  # and its scale, as a score.
    rolls: Annotated[Count, Field(ge=1, le=100)]  # Of each turn's fights, to average the luck out.


AnySettings = Settings | ValueSettings


def learners(version: int) -> list[str]:
    return [*built_in(version), VALUE]


def built_in(version: int) -> dict[str, Path]:
    folder = library.ROOT / "training" / f"v{version}"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def load_settings(algo: str, version: int = 0) -> AnySettings:
    """A built-in learner's settings, or a file's, which need give only what differs from them."""
    if algo.lower() == VALUE:
        network = {"network": {"learner": VALUE, "version": version}}
        return read_settings(library.ROOT / "training" / "value.yaml", _kind_of, network.__or__)
    path = built_in(version).get(algo.lower()) or Path(algo).expanduser()
    if not path.is_file():
        if algo.lower() in built_in(1 - version):
            raise ValueError(_not_for(algo.lower(), version))
        raise ValueError(unknown("learner or settings file", algo, learners(version)))
    if path.stem in get_args(Learner) and path == built_in(version).get(path.stem):
        return read_settings(path, _kind_of)
    settings = read_settings(path, _kind_of, partial(_over_built_in, version=version))
    if settings.network.version != version:
        raise ValueError(f"{algo} is for -v{1 - version} envs, and this one is -v{version}")
    return settings


def settings_from(given: Any) -> AnySettings:
    return given if isinstance(given, AnySettings) else _kind_of(given).model_validate(given)


def _learner_in(given: Any) -> str:
    network = given.get("network") if isinstance(given, dict) else None
    learner = str(network.get("learner") if isinstance(network, dict) else None)
    return re.sub(r"[\s_]+", "-", learner.strip().lower())


def _kind_of(given: Any) -> type[AnySettings]:
    return ValueSettings if _learner_in(given) == VALUE else Settings


def _not_for(learner: str, version: int) -> str:
    return f"{learner} is for -v{1 - version} envs; -v{version} has {', '.join(learners(version))}"


def _over_built_in(given: dict[str, Any], version: int) -> dict[str, Any]:
    network, learner = given.get("network", {}), _learner_in(given)
    base = load_settings(learner if learner in learners(version) else DEFAULT, version).model_dump()
    merged = {"network": base["network"] | network} if isinstance(network, dict) else {}
    return base | given | merged


def check_rollout(settings: Settings, algo: str | None = None) -> None:
    """Refuse settings that would fail only once training had begun."""
    steps, where = settings.num_envs * settings.n_steps, f"{algo}: " if algo else ""
    rollout = f"{where}a rollout of num_envs x n_steps = {steps:,} steps"
    if steps % settings.batch_size == 1 and settings.network.uses_mask:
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
