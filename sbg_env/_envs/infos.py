"""What `info` holds in each version."""

from typing import Any

import numpy as np

from sbg_env._runtime.batch import Batch
from sbg_env._scenario.values import SIDES

_SIDE_NAMES = np.array(SIDES, dtype=object)
_OF_TEAMS = "in_play", "to_move"


def info_of(batch: Batch, mask: Any) -> tuple[float, bool, dict[str, Any]]:
    """The reward of a batch of one, whether its game has ended, and its info."""
    version, reports = batch.encoder.version, batch.reports
    reward, level, turn, side, result, _, scenario, opponent, ended, illegal, _ = reports.item(0)
    info = {
        "action_mask": mask,
        "illegal": illegal,
        "level": level,
        "side": side,
        "turn": turn,
        "result": result,
    }
    if version == 0:
        info["side"] = SIDES[side]
    else:
        info["is_success"], info["scenario"], info["opponent"] = result > 0, scenario, opponent
    if batch.encoder.team:
        info |= {name: batch.encoder.offers[name][0].copy() for name in _OF_TEAMS}
    return reward, ended, info


def infos_of(batch: Batch, masks: Any) -> dict[str, Any]:
    """The same infos, for a whole batch."""
    version, reports = batch.encoder.version, batch.reports
    infos = {
        "action_mask": masks,
        "illegal": reports["illegal"].copy(),
        "level": reports["level"].copy(),
        "side": reports["side"].astype(np.int64) if version else _SIDE_NAMES[reports["side"]],
        "turn": reports["turn"].copy(),
        "result": reports["result"].astype(np.int64),
    }
    if version > 0:
        infos["is_success"] = infos["result"] > 0
        infos |= {name: reports[name].astype(np.int64) for name in ("scenario", "opponent")}
    if batch.encoder.team:
        infos |= {name: batch.encoder.offers[name].copy() for name in _OF_TEAMS}
    return infos
