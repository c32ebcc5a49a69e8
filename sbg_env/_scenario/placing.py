"""Checks the models that a file places, and takes up what they were doing in mid-game."""

import math
from typing import Any

import numpy as np

from sbg_env._engine.data.board import Ground
from sbg_env._engine.data.plan import Blocker
from sbg_env._engine.data.state import NOBODY, Status
from sbg_env._engine.rules.barriers import BARRIER_REACH
from sbg_env._engine.rules.holds import Hold, hold_at
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._scenario.faces import distances_to
from sbg_env._scenario.limits import MAX_BOARD
from sbg_env._scenario.roster import RosterEntry
from sbg_env._scenario.source import Source

_GRIP_TOLERANCE = 0.05


def check_places(
    roster: list[RosterEntry], models: Any, misfits: Any, faces: Any, patches: Any, source: Source
) -> None:
    placed = [i for i, r in enumerate(roster) if r.troops.at and r.status == Status.TABLE]
    for number, index in enumerate(placed):
        entry, model = roster[index], models[index]
        if misfits[index].blocker != Blocker.NOTHING:
            _check_ground(entry, model, misfits[index], source)
            for other in _overlapped(model, models[placed[:number]])[:1]:
                cause = f"the base of {entry.name} overlaps {roster[other].name}"
                source.complain((*entry.place, "at"), cause)
        _check_height(entry, model, faces, patches, source)
        _check_engagements(entry, model, roster, models, source)
        if entry.troops.this_turn.began_at:
            model.began_x, model.began_y, model.began_z = entry.troops.this_turn.began_at


def check_last_places(
    roster: list[RosterEntry], models: Any, board: tuple[float, float], source: Source
) -> None:
    """A model that has left need not fit, but a side may see the end of the game from its place."""
    for entry, model in zip(roster, models, strict=True):
        if entry.status <= Status.RESERVE:
            continue
        if entry.troops.z is not None:
            model.z = entry.troops.z
        if max(-model.x, -model.y, model.x - board[0], model.y - board[1]) > model.radius:
            source.complain((*entry.place, "at"), f"{entry.name} was last off the board")
        if abs(model.z) > MAX_BOARD + model.height:
            source.complain((*entry.place, "z"), f'no terrain reaches a level of {model.z:g}"')


def _overlapped(model: Any, others: Any) -> Any:
    apart = np.hypot(others["x"] - model.x, others["y"] - model.y)
    return others["index"][apart < others["radius"] + model.radius - EPSILON]


def _check_ground(entry: RosterEntry, model: Any, misfit: Any, source: Source) -> None:
    if misfit.blocker == Blocker.EDGE:
        cause = "is not wholly on the board"
    elif misfit.blocker == Blocker.IMPASSABLE:
        cause = "overlaps impassable terrain"
    elif misfit.model == NOBODY and not source.is_blank(model.x, model.y, model.radius):
        cause = f'is astride a face {misfit.height:g}" high'
    else:
        return
    source.complain((*entry.place, "at"), f"the base of {entry.name} {cause}")


def _check_height(entry: RosterEntry, model: Any, faces: Any, patches: Any, source: Source) -> None:
    z, grip = entry.troops.z, entry.troops.grip or (model.x, model.y)
    if z is None or abs(z - model.z) <= EPSILON:
        return
    if _take_hold(model, z, grip, faces, patches):
        model.z = model.began_z = z
    elif not source.lost_within(("terrain",)):
        cause = f'the ground under {entry.name} is at {model.z:g}", and it cannot be on a face'
        source.complain((*entry.place, "z"), f'{cause} at {z:g}" there')


def _take_hold(model: Any, z: float, point: tuple[float, float], faces: Any, patches: Any) -> bool:
    """F3: find the face that a model hangs on, nearest to `point`."""
    if model.cavalry or model.prone or z < model.z:
        return False
    distances, nearest = distances_to(faces, *point)
    ladders = patches[patches["kind"] == Ground.LADDER]
    # F2: on the way down, the place at the foot may lie up to 3r from the saved grip.
    reach = model.radius * (1 if point == (model.x, model.y) else 3)
    for index in np.argsort(distances.round(6), kind="stable")[:16]:
        face, (x, y) = faces[index], nearest[index]
        if math.dist((x, y), point) < 1e-9:  # So that a saved position loads to the last digit.
            x, y = point
        touches = math.dist((x, y), (model.x, model.y)) <= reach + _GRIP_TOLERANCE
        if touches and z <= face.high + model.height / 2:
            hold = hold_at(ladders, face, x, y)
            if hold != Hold.NONE:
                model["grip"] = x, y, model.z, face.high, hold == Hold.LADDER
                model.on_face = True
                return True
    return False


def _check_engagements(
    entry: RosterEntry, model: Any, roster: list[RosterEntry], models: Any, source: Source
) -> None:
    for enemy in (models[i] for i in (model.target, model.second_target) if i != NOBODY):
        gap = math.dist((model.x, model.y), (enemy.x, enemy.y)) - model.radius - enemy.radius
        if gap > BARRIER_REACH + EPSILON:
            name = roster[enemy.index].name
            cause = f'{entry.name} is {gap:.2f}" from {name}, too far to be engaged with it'
            source.complain((*entry.place, "engaged"), cause)
