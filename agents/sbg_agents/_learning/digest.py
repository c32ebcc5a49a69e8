"""What the `-v1` entity network reads of a position, worked out from the observation's tables.

It has no weights, so training works it out once for each step, as the step arrives.
"""

from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.vec_env import VecEnv, VecEnvWrapper
from torch import Tensor

from sbg_agents._learning.summary import PER_UNIT, Tables
from sbg_env.toolkit.running import ENCODERS

MARKERS = 5  # The nearest.
PAIRED = 2  # The facts about each action and marker, which come first in a row of `facts`.

_FIELDS: Any = ENCODERS[1](observation="previews").fields()
_ACTIVE = ("x", "y", "z", "face_x", "face_y", "orders")
_SHARED = [i for i, name in enumerate(_FIELDS["game"]) if name not in _ACTIVE]
_OWN = ("move_left", "move", "height", "fight", "attacks", "wounds", "worth", "prone", "holding")
_PLAN = ("walks", "crosses", "charges", "peril", "move_left", "dy", "dz", "on_face", "scores")
_FIGHT = ("duel", "allies", "traps")
_RANGES = (0.5, 1.4, 3.0)  # In Moves: on a marker, a turn from it, and on the way.
_NEAREST_MODELS = 8  # Of each side, for what is round the end of an action.
_FAR = 9.0


def digest(tables: Tables) -> Tables:
    if "facts" in tables:  # `Digested` has done it already.
        return tables
    model, marker, action = _models(tables["models"]), _markers(tables), _columns(tables, "actions")
    fronts = _fronts(model, marker, tables["game"][:, _FIELDS["game"].index("z")])
    active = torch.stack([(model[name] * model["active"]).sum(dim=1) for name in _OWN], dim=1)
    condition = torch.stack(
        [model[name] for name in ("wounds", "prone", "engaged", "move_left")], 2
    )
    sides = torch.stack([model["friend"], model["enemy"]], dim=1)
    overview = [tables["game"][:, _SHARED], torch.bmm(sides, condition).flatten(1) / 2]
    offsets = [marker[name] for name in ("present", "dx", "dy", "dz", "distance", "holding")]
    facts = [*_at_markers(action, marker), *_among_models(action, model)]
    return {
        "overview": torch.cat(overview, dim=1),
        "fronts": fronts,
        "offsets": torch.stack(offsets, dim=2),
        "outlook": torch.cat([tables["game"], active, tables["landmarks"].flatten(1)], dim=1),
        "facts": torch.stack([*facts, *(action[name] for name in _PLAN + _FIGHT)], dim=1),
        "mask": action["distinct"],
    }


def _columns(tables: Tables, name: str) -> Tables:
    return dict(zip(_FIELDS[name], tables[name].permute(2, 0, 1).contiguous(), strict=True))


def _models(table: Tensor) -> Tables:
    """Without the rows that no game of the batch uses."""
    used = table[..., 0].any(dim=0).nonzero()
    model = _columns({"models": table[:, : int(used[-1]) + 1 if len(used) else 1]}, "models")
    there = model["present"] - model["in_reserve"]
    return model | {"enemy": there * model["enemy"], "friend": there * (1 - model["enemy"])}


def _markers(tables: Tables) -> Tables:
    marker = _columns(tables, "markers")
    # A side's own exit comes before the enemy's.
    away = marker["distance"] * (1 - marker["own_exit"]) + 1e3 * (1 - marker["present"])
    nearest = away.argsort(dim=1, stable=True)[:, :MARKERS]
    return {name: column.gather(1, nearest) for name, column in marker.items()}


def _away(one: Tables, other: Tables) -> Tensor:
    """From each row of one table to each of another. Height costs double."""
    dx, dy, dz = (one[axis][..., None] - other[axis][:, None] for axis in ("dx", "dy", "dz"))
    return dx.mul_(dx).addcmul_(dy, dy).sqrt_().add_(dz.abs_())


def _fronts(model: Tables, marker: Tables, level: Tensor) -> Tensor:
    """For each marker, who holds it, and how much of each side is within each range of it."""
    away = _away(marker, model)
    near = (1 - away[:, :, None] / away.new_tensor(_RANGES)[:, None]).relu_().flatten(1, 2)
    might = (model["wounds"] * model["attacks"]).sqrt() / PER_UNIT - model["present"]
    weights = torch.stack(
        [model["present"], might, model["move_left"], model["engaged"], model["worth"]], 2
    )
    sums = [torch.bmm(near, weights * model[side][..., None]) for side in ("friend", "enemy")]
    friends, enemies = (
        marker["friends"] / PER_UNIT + marker["holding"],
        marker["enemies"] / PER_UNIT,
    )
    height = marker["dz"] + level[:, None]
    own = [
        marker["present"],
        friends / 2,
        enemies / 2,
        (friends - enemies).sign(),
        height,
        marker["own_exit"],
    ]
    parts = [torch.stack(own, dim=2), *(part.view(*friends.shape, -1) for part in sums)]
    return torch.cat(parts, dim=2) * marker["present"][..., None]


def _at_markers(action: Tables, marker: Tables) -> list[Tensor]:
    """What each action gains on each marker, and how things stand at the one it ends nearest."""
    present = marker["present"][..., None]
    away = _away(marker, action)
    gains = ((marker["distance"] + marker["dz"].abs())[..., None] - away) * present
    least, nearest = (away + _FAR * (1 - present)).min(dim=1)
    close = (1 - away).relu_() * present
    lead = ((marker["friends"] - marker["enemies"]) / PER_UNIT).clamp(-3, 3)
    contested = (lead == 0) | (lead == -1)  # One more model would change who holds it.
    standing = [lead / 2, contested.float(), marker["friends_near"], marker["enemies_near"]]
    there = [column.gather(1, nearest) for column in standing]
    decides = there[1] * action["scores"]
    return [*gains.unbind(1), *close.unbind(1), least.clamp_(max=3), *there, decides]


def _among_models(action: Tables, model: Tables) -> list[Tensor]:
    """The company that each action ends in, and what a charge's target is like."""
    friends = _away(_nearest(model, model["friend"] * (1 - model["active"])), action)
    enemy = _nearest(model, model["enemy"])
    enemies = _away(enemy, action)
    threats = ((enemies < 1.2) * (1 - enemy["engaged"])[..., None]).sum(dim=1) * PER_UNIT
    support = (1 - 2 * friends).relu_().sum(dim=1)
    target = action["target"].long()
    traits = [model[name].gather(1, target) for name in ("holding", "move_left", "worth")]
    gap = enemies.amin(dim=1).clamp_(max=2)
    return [threats, support, gap, *(trait * action["charges"] for trait in traits)]


def _nearest(model: Tables, among: Tensor) -> Tables:
    """The others are put far away."""
    count = min(max(int(among.sum(dim=1).max()), 1), _NEAREST_MODELS)
    rows = (model["distance"] + 1e3 * (1 - among)).argsort(dim=1, stable=True)[:, :count]
    nearest = {name: model[name].gather(1, rows) for name in ("dx", "dy", "dz", "engaged")}
    return nearest | {"dz": nearest["dz"] + _FAR * (1 - among.gather(1, rows))}


def blank_digest(space: spaces.Dict) -> Tables:
    return digest({name: torch.zeros(1, *(table.shape or ())) for name, table in space.items()})


class Digested(VecEnvWrapper):
    """Its observations are digests, so that the rollout buffer keeps those."""

    def __init__(self, env: VecEnv) -> None:
        assert isinstance(env.observation_space, spaces.Dict)
        blank = blank_digest(env.observation_space).items()
        boxes = {name: spaces.Box(-np.inf, np.inf, part.shape[1:]) for name, part in blank}
        super().__init__(env, spaces.Dict(dict(boxes)))

    def reset(self) -> Any:
        return _as_digest(self.venv.reset())

    def step_wait(self) -> Any:
        observations, *rest = self.venv.step_wait()
        return _as_digest(observations), *rest


def _as_digest(observations: Any) -> dict[str, Any]:
    tables = {name: torch.from_numpy(table) for name, table in observations.items()}
    return {name: part.numpy() for name, part in digest(tables).items()}
