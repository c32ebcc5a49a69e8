"""One file holds all that a resumed run needs, so that it is never half old and half new."""

import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from torch import Tensor
from torch.nn import Module
from torch.optim import Optimizer

from sbg_agents._learning.saved import fill
from sbg_agents._learning.selfplay import Pool
from sbg_agents._learning.tensors import read_tensors, write_tensors
from sbg_env.toolkit.running import WEIGHTS_FILE

CHECKPOINT_FILE = "checkpoint.safetensors"
CHECKPOINT_SECONDS = 20

Curve = list[list[float]]  # Rows of steps and score.


@dataclass
class Checkpoint:
    """The parts of a run that it keeps."""

    folder: Path
    networks: dict[str, Module]
    optimiser: Optimizer
    pool: Pool = field(default_factory=Pool)
    curve: Curve = field(default_factory=list)
    _saved_at: float = field(default_factory=time.monotonic)

    @property
    def is_due(self) -> bool:
        return time.monotonic() - self._saved_at > CHECKPOINT_SECONDS

    def check_finite(self, steps: int) -> None:
        for network in self.networks.values():
            if not all(weights.isfinite().all() for weights in network.parameters()):
                advice = "the last checkpoint is kept; train again with a lower learning_rate"
                raise ValueError(f"the network diverged at step {steps:,}: {advice}")

    def save(self, steps: int) -> None:
        self.check_finite(steps)
        groups = {name: network.state_dict() for name, network in self.networks.items()}
        groups |= {
            f"optimiser{i}": part for i, part in self.optimiser.state_dict()["state"].items()
        }
        groups |= {f"pool{i}": member for i, member in enumerate(self.pool.members)}
        tensors = {f"{group}/{name}": t for group in groups for name, t in groups[group].items()}
        write_tensors(self.folder / CHECKPOINT_FILE, tensors, {"steps": steps, "curve": self.curve})
        self._saved_at = time.monotonic()

    def restore(self) -> int:
        """Returns the steps done: 0, with nothing changed, if the run never got as far as one."""
        tensors, notes = _read(self.folder)
        if not tensors:
            return 0
        groups: dict[str, dict[str, Tensor]] = {}
        for key, tensor in tensors.items():
            group, _, name = key.partition("/")
            groups.setdefault(group, {})[name] = tensor

        def numbered(prefix: str) -> dict[int, Any]:
            return {int(g.removeprefix(prefix)): groups[g] for g in groups if g.startswith(prefix)}

        for name, network in self.networks.items():
            fill(network, groups.get(name, {}), self.folder / CHECKPOINT_FILE)
        self.optimiser.load_state_dict(
            self.optimiser.state_dict() | {"state": numbered("optimiser")}
        )
        self.pool.members = [member for _, member in sorted(numbered("pool").items())]
        self.curve = notes["curve"]
        return int(notes["steps"])


def steps_done(folder: Path) -> int:
    return int(_read(folder)[1]["steps"])


def _read(folder: Path) -> tuple[dict[str, Tensor], Any]:
    """It is empty if the run never got as far as one."""
    file, trained = folder / CHECKPOINT_FILE, (folder / WEIGHTS_FILE).exists()
    if not (file.exists() or trained):
        return {}, {"steps": 0, "curve": []}
    try:
        tensors, notes = read_tensors(file)
        if not (isinstance(notes, dict) and {"steps", "curve"} <= notes.keys()):
            raise ValueError(f"{file} is not a checkpoint")
    except ValueError as error:
        advice = "Put back a copy of it, or train a new run without --resume."
        intact = f" The agent in {folder} is untouched, and still plays." * trained
        raise ValueError(f"{error}, so the run cannot go on. {advice}{intact}") from None
    return tensors, notes
