"""A learner's settings, from YAML."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt, ValidationError

from sbg_env._common.wording import unknown
from sbg_env._scenario import library
from sbg_env._scenario.causes import cause_of
from sbg_env._scenario.reading import read_file

Learner = Literal["scoring", "mlp", "continuous", "blind-steps", "blind-mask"]
Fraction = Annotated[float, Field(ge=0, le=1)]
Width = Annotated[int, Field(ge=1, le=4096)]

DEFAULT = "scoring"


class Network(BaseModel):
    """All that it takes to rebuild a policy."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    learner: Learner
    sizes: Annotated[list[Width], Field(min_length=2, max_length=2)]

    @property
    def observation(self) -> Literal["flat", "entities"]:
        return "flat" if self.learner in ("mlp", "continuous") else "entities"

    @property
    def actions(self) -> Literal["discrete", "continuous"]:
        return "continuous" if self.learner == "continuous" else "discrete"


class Settings(BaseModel):
    """The names from `n_steps` on are those of Stable-Baselines3's PPO."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    network: Network
    steps: PositiveInt
    num_envs: PositiveInt
    step_cost: Fraction  # Taken from each reward, so that a model does not dawdle over its move.
    n_steps: Annotated[int, Field(ge=2)]
    batch_size: Annotated[int, Field(ge=2)]
    n_epochs: PositiveInt
    learning_rate: Fraction  # It falls in a straight line to a tenth of this.
    gamma: Fraction
    gae_lambda: Fraction
    clip_range: Fraction
    ent_coef: Fraction
    vf_coef: Annotated[float, Field(ge=0, le=100)]


def built_in() -> dict[str, Path]:
    return {path.stem: path for path in sorted((library.ROOT / "training").glob("*.yaml"))}


def load_settings(algo: str) -> Settings:
    """A built-in learner's settings, or a file's, which need give only what differs from them."""
    path = built_in().get(algo.lower()) or Path(algo)
    if not path.is_file():
        raise ValueError(unknown("learner or settings file", algo, built_in()))
    source = read_file(path)
    source.check()
    if not isinstance(source.data, dict):
        raise source.refuse((), "settings are a mapping of keys to values")
    network = source.data.get("network", {})
    learner = network.get("learner", DEFAULT) if isinstance(network, dict) else DEFAULT
    base = read_file(built_in().get(str(learner), built_in()[DEFAULT])).data
    merged = {"network": base["network"] | network} if isinstance(network, dict) else {}
    try:
        return Settings.model_validate(base | source.data | merged)
    except ValidationError as failure:
        for error in failure.errors():
            source.complain(error["loc"], cause_of(error, Settings))
        raise source.error() from None
