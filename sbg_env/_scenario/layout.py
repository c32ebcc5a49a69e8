"""Lays a spec out as the engine's arrays, and checks what only the laid table can show."""

from typing import Any, NamedTuple, get_args

import numpy as np

from sbg_env._engine import entries
from sbg_env._engine.data.board import MAX_FACES, MAX_PATCHES, Board, Edge, Edition, Goal, Patch
from sbg_env._engine.data.plan import Hindrance
from sbg_env._engine.data.state import NOBODY, State, Status
from sbg_env._engine.data.table import Scratch
from sbg_env._engine.rules.turn import give_moves
from sbg_env._jit.records import clone
from sbg_env._scenario.editions import set_phase
from sbg_env._scenario.faces import TooIntricate, find_faces
from sbg_env._scenario.placing import check_last_places, check_places
from sbg_env._scenario.roster import RosterEntry
from sbg_env._scenario.schema import Rules, Spec
from sbg_env._scenario.shapes import PatchRow
from sbg_env._scenario.source import Source
from sbg_env._scenario.terrain import (
    box_round,
    deployment_patches,
    doorway_patches,
    terrain_patches,
)
from sbg_env._scenario.values import SIDES


class Layout(NamedTuple):
    """A game before its first die, in the order of `entries.Arrays`."""

    state: Any
    models: Any
    board: Any
    faces: Any
    patches: Any


def lay_out(spec: Spec, roster: list[RosterEntry], records: Any, source: Source) -> Layout:
    models = clone(records)
    try:
        faces = find_faces(spec.terrain, spec.board)
        rows = terrain_patches(spec.terrain, faces, source)
        rows += _mark_deployment(spec, roster, models, source)
        rows += [] if spec.is_classic else doorway_patches(spec.terrain)
        if len(rows) > MAX_PATCHES:
            raise TooIntricate
    except TooIntricate:
        cause = f"too intricate: its outlines make over {MAX_FACES:,} faces or triangles"
        raise source.refuse(("terrain",), cause) from None
    patches = np.array(rows, Patch.dtype)
    layout = Layout(
        _state(spec, roster, models, source), models, _board(spec, source), faces, patches
    )

    misfits = Hindrance.zeros(len(models))
    crowded_out = entries.set_up((*layout, Scratch.for_thread()), misfits)
    while crowded_out != NOBODY:  # Give up on that side, and see whether the other has room.
        _complain_of_room(roster[crowded_out], source)
        models["deployment"]["area"][models["side"] == roster[crowded_out].side] = 0
        crowded_out = entries.set_up((*layout, Scratch.for_thread()), Hindrance.zeros(len(models)))
    for axis in "xyz":
        models[f"began_{axis}"] = models[axis]
    check_places(roster, models, misfits, faces, patches, source)
    check_last_places(roster, models, spec.board, source)
    return layout


def _state(spec: Spec, roster: list[RosterEntry], models: Any, source: Source) -> Any:
    if spec.turn > spec.turns and not source.doubts(("turns",)):
        source.complain(("turn",), f"turn {spec.turn} is after the last turn, {spec.turns}")
    state = State.zeros(1)
    priority = spec.priority or spec.to_move or ("good" if spec.over else None)
    state["priority"] = SIDES.index(priority) if priority else NOBODY
    state["decision"]["side"] = SIDES.index(spec.to_move) if spec.to_move else state["priority"]
    state["turn"], state["over"], state["winner"] = spec.turn, spec.over, NOBODY
    state["score"] = spec.score.good, spec.score.evil
    moving = (models["orders"] > 0) & (models["move_left"] > 0)
    moving &= models["side"] == state["decision"]["side"]
    state["active"] = moving.argmax() if moving.any() else NOBODY
    if priority:
        give_moves(state[0], state["decision"]["side"][0])
    if not spec.is_classic:
        set_phase(state[0], spec, [entry.name for entry in roster], models, source)
    return state


def _board(spec: Spec, source: Source) -> Any:
    board, goal = Board.zeros(1), spec.goal
    board["width"], board["depth"] = spec.board
    board["turns"], board["fights"] = spec.turns, spec.fights
    board["edition"] = Edition(get_args(Rules).index(spec.rules))
    if not spec.is_classic:
        board["points_for_breaking"] = spec.victory.broken
        board["ends_at_quarter"] = spec.victory.quarter
    if goal is None:
        return board
    board["goal"], board["scored_each_turn"] = Goal[goal.kind.upper()], goal.scored == "each_turn"
    if goal.exits:
        board["exits"] = [Edge[(edge or "none").upper()] for _, edge in goal.exits]
    elif not (goal.markers or source.lost_within(("goal",)) or source.lost(("generate",))):
        source.complain(("goal",), "the goal 'hold' needs 'markers'")
    board["marker_radius"], board["marker_count"] = goal.radius, len(goal.markers)
    for index, (x, y) in enumerate(goal.markers):
        board["markers"][0, index] = x, y, 0.0
        if not (0 <= x <= spec.board[0] and 0 <= y <= spec.board[1]):
            source.complain(("goal", "markers", index), f"({x:g}, {y:g}) is off the board")
    return board


def _mark_deployment(
    spec: Spec, roster: list[RosterEntry], models: Any, source: Source
) -> list[PatchRow]:
    """Number an area for each side and size of base, and hold its models in reserve for `pack`."""
    groups: dict[tuple[int, float], list[int]] = {}
    for index, entry in enumerate(roster):
        if entry.is_deployed:
            groups.setdefault((entry.side, entry.profile.base / 2), []).append(index)
    rows = []
    for number, ((side, radius), members) in enumerate(groups.items(), 1):
        models["status"][members] = Status.RESERVE
        first, area = roster[members[0]], getattr(spec.sides, SIDES[side]).deploy
        if area is None:
            if not source.lost(("sides", SIDES[side], "deploy"), ("generate",)):
                _complain_of_no_area(roster, members, source)
        elif not (own := deployment_patches(area, radius, number)):
            _complain_of_room(first, source)
        else:
            x0, y0, x1, y1 = box_round(own)
            x0, x1 = max(x0, radius), min(x1, spec.board[0] - radius)
            y0, y1 = max(y0, radius), min(y1, spec.board[1] - radius)
            models["deployment"][members] = number, x0, y0, max(x1 - x0, 0), max(y1 - y0, 0)
            rows += own
            if len(rows) > MAX_PATCHES:
                raise TooIntricate
    return rows


def _complain_of_no_area(roster: list[RosterEntry], members: list[int], source: Source) -> None:
    for place, name in {roster[i].place: roster[i].name for i in reversed(members)}.items():
        source.complain(place, f"{name} needs 'at', or its side a 'deploy' area")


def _complain_of_room(entry: RosterEntry, source: Source) -> None:
    cause = f"the deployment area is too small: there is no room for {entry.name}"
    place = "sides", SIDES[entry.side], "deploy"
    source.complain(place, cause)
    source.lose(place)  # Once is enough, however many sizes of base find no room.
