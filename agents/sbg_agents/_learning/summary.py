"""What the `-v0` networks read of a position, worked out from the observation's tables."""

from typing import Any, NamedTuple

import torch
from torch import Tensor

from sbg_env.toolkit.running import ENCODERS

Tables = dict[str, Tensor]


PER_UNIT = 1 / 4  # The scale of counts and characteristics, as docs/v0.md gives it.
NEAREST_FRIENDS = 7

_FIELDS: Any = ENCODERS[0](observation="entities").fields()
GAME, _MODEL, _MARKER = (
    {name: column for column, name in enumerate(_FIELDS[table])}
    for table in ("game", "models", "markers")
)
_SHARED = [index for name, index in GAME.items() if name not in ("x", "y", "z")]
_CONDITION = [_MODEL[name] for name in ("wounds", "prone", "engaged", "move_left")]
_SIDES = slice(0, 1 + NEAREST_FRIENDS), slice(1 + NEAREST_FRIENDS, None)
_RANGES = (0.5, 1.4, 3.0)  # In Moves: on a marker, a turn from it, and on the way.
_NEAREST_MODELS = 2
_NEAREST_FRONTS = 3


class Summary(NamedTuple):
    """The first two hardly depend on which model is to move, so neither does a value read from
    them. That keeps the noise of a changing viewpoint out of the advantages."""

    overview: Tensor
    fronts: Tensor  # A row for each marker.
    outlook: Tensor  # From the active model.


def summarise(tables: Tables) -> Summary:
    if "outlook" in tables:  # `PackedRollouts` has done it already.
        return Summary(*(tables[name] for name in Summary._fields))
    game, models, fronts = tables["game"], tables["models"], _fronts(tables)
    condition = models[..., _CONDITION]
    overview = [game[:, _SHARED], *(condition[:, side].sum(dim=1) / 2 for side in _SIDES)]
    nearest = models[:, : 1 + _NEAREST_MODELS], models[:, _SIDES[1]][:, :_NEAREST_MODELS]
    outlook = [game, tables["markers"], fronts[:, :_NEAREST_FRONTS], *nearest]
    return Summary(
        torch.cat(overview, dim=1), fronts, torch.cat([part.flatten(1) for part in outlook], dim=1)
    )


def _fronts(tables: Tables) -> Tensor:
    """For each marker, who holds it, and how much of each side is within each range of it."""
    model = dict(zip(_MODEL, tables["models"].unbind(2), strict=True))
    marker = dict(zip(_MARKER, tables["markers"].unbind(2), strict=True))
    dx, dy, dz = (model[axis][:, None] - marker[axis][..., None] for axis in ("dx", "dy", "dz"))
    away = (dx * dx + dy * dy).sqrt_() + 2 * dz.abs_()  # Height costs double.
    near = (1 - away[:, :, None] / away.new_tensor(_RANGES)[:, None]).relu_().flatten(1, 2)
    might = (model["wounds"] * model["attacks"]).sqrt() / PER_UNIT - model["present"]
    weights = torch.stack([model["present"], might, model["move_left"], model["engaged"]], dim=2)
    sums = [torch.bmm(near[..., side], weights[:, side]) for side in _SIDES]

    friends = marker["friends"] / PER_UNIT + marker["holding"]
    enemies = marker["enemies"] / PER_UNIT
    height = marker["dz"] + tables["game"][:, GAME["z"], None]
    own = [friends / 2, enemies / 2, (friends - enemies).sign(), 3 * height, marker["own_exit"]]
    parts = [torch.stack(own, dim=2), *(part.view(*friends.shape, -1) for part in sums)]
    return torch.cat(parts, dim=2) * marker["present"][..., None]
