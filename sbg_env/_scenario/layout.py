"""Lays a spec out as the engine's arrays, and checks what only the laid table can show."""

import math
from typing import Any, NamedTuple

import numpy as np

from sbg_env._engine import entries
from sbg_env._engine.barriers import BARRIER_REACH
from sbg_env._engine.board import MAX_FACES, MAX_PATCHES, Board, Edge, Goal, Ground, Patch
from sbg_env._engine.geometry import EPSILON
from sbg_env._engine.holds import Hold, hold_at
from sbg_env._engine.plan import Hindrance, Thing
from sbg_env._engine.records import clone
from sbg_env._engine.state import NOBODY, State, Status
from sbg_env._engine.table import Work
from sbg_env._scenario.faces import TooIntricate, distances_to, find_faces
from sbg_env._scenario.roster import Recruit
from sbg_env._scenario.schema import Spec
from sbg_env._scenario.shapes import PatchRow
from sbg_env._scenario.source import Source
from sbg_env._scenario.terrain import box_round, deployment_patches, terrain_patches
from sbg_env._scenario.values import SIDES

_GRIP_TOLERANCE = 0.05


class Layout(NamedTuple):
    """A game before its first die, in the order of `entries.Arrays`."""

    state: Any
    models: Any
    board: Any
    faces: Any
    patches: Any


def lay_out(spec: Spec, recruits: list[Recruit], enlisted: Any, source: Source) -> Layout:
    models = clone(enlisted)
    try:
        faces = find_faces(spec.terrain, spec.board)
        rows = terrain_patches(spec.terrain, faces, source)
        rows += _mark_deployment(spec, recruits, models, source)
        if len(rows) > MAX_PATCHES:
            raise TooIntricate
    except TooIntricate:
        cause = f"too intricate: its outlines make over {MAX_FACES:,} faces or triangles"
        raise source.refuse(("terrain",), cause) from None
    patches = np.array(rows, Patch.dtype)
    layout = Layout(_state(spec, models, source), models, _board(spec, source), faces, patches)

    misfits = Hindrance.zeros(len(models))
    crowded_out = entries.set_up((*layout, Work.scratch()), misfits)
    if crowded_out != NOBODY:
        _complain_of_room(recruits[crowded_out], source)
    for axis in "xyz":
        models[f"began_{axis}"] = models[axis]
    for index, recruit in enumerate(recruits):
        if recruit.troops.at and recruit.status == Status.TABLE:
            _check_fit(index, misfits[index], recruits, source)
            _resume(layout, models[index], recruit, source)
    return layout


def _state(spec: Spec, models: Any, source: Source) -> Any:
    if spec.turn > spec.turns:
        source.complain(("turn",), f"turn {spec.turn} is after the last turn, {spec.turns}")
    state = State.zeros(1)
    priority = spec.priority or spec.to_move or ("good" if spec.over else None)
    state["priority"] = SIDES.index(priority) if priority else NOBODY
    state["to_move"] = SIDES.index(spec.to_move) if spec.to_move else state["priority"]
    state["turn"], state["over"], state["winner"] = spec.turn, spec.over, NOBODY
    state["score"] = spec.score.good, spec.score.evil
    moving = (models["orders"] > 0) & (models["move_left"] > 0)
    moving &= models["side"] == state["to_move"]
    state["active"] = moving.argmax() if moving.any() else NOBODY
    return state


def _board(spec: Spec, source: Source) -> Any:
    board, goal = Board.zeros(1), spec.goal
    board["width"], board["depth"] = spec.board
    board["turns"], board["fights"] = spec.turns, spec.fights
    if goal is None:
        return board
    board["goal"], board["scored_each_turn"] = Goal[goal.kind.upper()], goal.scored == "each_turn"
    if goal.exits:
        board["exits"] = [Edge[(edge or "none").upper()] for _, edge in goal.exits]
    elif not goal.markers:
        source.complain(("goal",), "the goal 'hold' needs 'markers'")
    board["marker_radius"], board["marker_count"] = goal.radius, len(goal.markers)
    for index, (x, y) in enumerate(goal.markers):
        board["markers"][0, index] = x, y, 0.0
        if not (0 <= x <= spec.board[0] and 0 <= y <= spec.board[1]):
            source.complain(("goal", "markers", index), f"({x:g}, {y:g}) is off the board")
    return board


def _mark_deployment(
    spec: Spec, recruits: list[Recruit], models: Any, source: Source
) -> list[PatchRow]:
    """Number an area for each side and size of base, and hold its models in reserve for `pack`."""
    groups: dict[tuple[int, float], list[int]] = {}
    for index, recruit in enumerate(recruits):
        if recruit.is_deployed:
            groups.setdefault((recruit.side, recruit.profile.base / 2), []).append(index)
    rows = []
    for number, ((side, radius), members) in enumerate(groups.items(), 1):
        models["status"][members] = Status.RESERVE
        first, area = recruits[members[0]], getattr(spec.sides, SIDES[side]).deploy
        if area is None:
            source.complain(first.place, f"{first.name} needs 'at', or its side a 'deploy' area")
        elif not (own := deployment_patches(area, radius, number)):
            _complain_of_room(first, source)
        else:
            x0, y0, x1, y1 = box_round(own)
            x0, x1 = max(x0, radius), min(x1, spec.board[0] - radius)
            y0, y1 = max(y0, radius), min(y1, spec.board[1] - radius)
            models["deployment"][members] = number, x0, y0, max(x1 - x0, 0), max(y1 - y0, 0)
            rows += own
    return rows


def _complain_of_room(recruit: Recruit, source: Source) -> None:
    cause = f"the deployment area is too small: there is no room for {recruit.name}"
    source.complain(("sides", SIDES[recruit.side], "deploy"), cause)


def _check_fit(index: int, misfit: Any, recruits: list[Recruit], source: Source) -> None:
    if misfit.thing == Thing.NOTHING:
        return
    if misfit.model != NOBODY:
        cause = f"overlaps {recruits[misfit.model].name}"
    elif misfit.thing == Thing.EDGE:
        cause = "is not wholly on the board"
    elif misfit.thing == Thing.IMPASSABLE:
        cause = "overlaps impassable terrain"
    else:
        cause = f'is astride a face {misfit.height:g}" high'
    source.complain((*recruits[index].place, "at"), f"the base of {recruits[index].name} {cause}")


def _resume(layout: Layout, model: Any, recruit: Recruit, source: Source) -> None:
    """Take up what a model in mid-game was doing."""
    troops = recruit.troops
    if troops.z is not None and abs(troops.z - model.z) > EPSILON:
        if _take_hold(layout, model, troops.z, troops.grip or (model.x, model.y)):
            model.z = model.began_z = troops.z
        else:
            cause = (
                f'the ground under {recruit.name} is at {model.z:g}", and it cannot be on a face'
            )
            source.complain((*recruit.place, "z"), f'{cause} at {troops.z:g}" there')
    if troops.this_turn.began_at:
        model.began_x, model.began_y, model.began_z = troops.this_turn.began_at
    for enemy in (layout.models[i] for i in (model.target, model.second_target) if i != NOBODY):
        gap = math.dist((model.x, model.y), (enemy.x, enemy.y)) - model.radius - enemy.radius
        if gap > BARRIER_REACH + EPSILON:
            cause = f'{recruit.name} is {gap:.2f}" from an enemy, too far to be engaged with it'
            source.complain((*recruit.place, "engaged"), cause)


def _take_hold(layout: Layout, model: Any, z: float, point: tuple[float, float]) -> bool:
    """F3: find the face that a model hangs on, nearest to `point`."""
    if model.cavalry or model.prone or z < model.z:
        return False
    distances, nearest = distances_to(layout.faces, *point)
    ladders = layout.patches[layout.patches["kind"] == Ground.LADDER]
    for index in np.argsort(distances.round(6), kind="stable")[:16]:
        face, (x, y) = layout.faces[index], nearest[index]
        touches = math.dist((x, y), (model.x, model.y)) <= model.radius + _GRIP_TOLERANCE
        hold = hold_at(ladders, face, x, y)
        if touches and hold != Hold.NONE and z <= face.high + model.height / 2:
            model["grip"] = x, y, model.z, face.high, hold == Hold.LADDER
            model.on_face = True
            return True
    return False
