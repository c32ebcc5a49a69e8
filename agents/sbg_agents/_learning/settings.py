"""A learner's settings, from YAML."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

from sbg_env.toolkit.running import library, read_settings, unknown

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
    if algo.lower() in built_in():
        return read_settings(built_in()[algo.lower()], Settings)
    if not Path(algo).is_file():
        raise ValueError(unknown("learner or settings file", algo, built_in()))
    return read_settings(Path(algo), Settings, _over_built_in)


def _over_built_in(given: dict[str, Any]) -> dict[str, Any]:
    network = given.get("network", {})
    learner = str(network.get("learner") if isinstance(network, dict) else None)
    base = load_settings(learner if learner in built_in() else DEFAULT).model_dump()
    merged = {"network": base["network"] | network} if isinstance(network, dict) else {}
    return base | given | merged
