"""What the terrain and the control zones are to a particular model."""

from typing import Literal, NamedTuple, cast

import numpy as np
import shapely

from sbg_env._analysis.positions import model_of, table_in
from sbg_env._engine.data.state import NOBODY
from sbg_env._engine.data.surroundings import Neighbour
from sbg_env._engine.rules.approach import hangs_too_high
from sbg_env._engine.rules.barriers import BARRIER_REACH, defended_face, is_ledge
from sbg_env._engine.space.geometry import EPSILON, face_within
from sbg_env._engine.space.room import is_low, is_tall
from sbg_env._engine.space.sight import gap_between, saw
from sbg_env._engine.space.zones import ZONE, has_zone, zone_reaches
from sbg_env._scenario.faces import lines_of
from sbg_env._scenario.scenario import Scenario
from sbg_env.game import Game


class FaceView(NamedTuple):
    """A face, as a model of some height finds it (A4). The high side is on the line's left."""

    line: shapely.LineString
    low: float
    high: float
    steep: bool  # It is middling or tall.
    tall: bool


def faces_of(scenario: Scenario, height: float) -> list[FaceView]:
    faces = scenario._layout.faces.view(np.recarray)
    columns = faces.low, faces.high, np.logical_not(is_low(faces, height)), is_tall(faces, height)
    return list(map(FaceView, lines_of(faces), *np.array(columns, object)))


def has_control_zone(game: Game, model: str) -> bool:
    return bool(has_zone(model_of(game, model)))


def zone_keeps_out(game: Game, owner: str, model: str) -> bool:
    """D1 and D3: the zone reaches the model's level, and does not hold it already."""
    other, own = model_of(game, owner), model_of(game, model)
    reaches = has_zone(other) and zone_reaches(cast(Neighbour, other), own.z)
    return bool(reaches and gap_between(own, other) > ZONE - EPSILON)


def barrier_between(game: Game, charger: str, defender: str) -> Literal["wall", "ledge"] | None:
    """K3: what the defender holds against a charger that could get at it."""
    table, own, other = table_in(game), model_of(game, charger), model_of(game, defender)
    index = defended_face(table, own, own.x, own.y, other)
    if index == NOBODY or (own.cavalry and is_tall(table.faces[index], own.height)):
        return None
    return "ledge" if is_ledge(table.faces[index], other) else "wall"


def shelter_from(game: Game, charger: str, target: str) -> Literal["height", "sight"] | None:
    """What forbids a charge in this move, whichever way the charger goes (F3, H2)."""
    table, own, other = table_in(game), model_of(game, charger), model_of(game, target)
    if hangs_too_high(other, own):
        return "height"
    reach = other.radius + BARRIER_REACH + EPSILON
    tall = (face for face in table.faces if is_tall(face, own.height) and face.low < other.z)
    at_ledge = any(face_within(face, other.x, other.y, reach) for face in tall)  # K3: even unseen.
    return None if at_ledge or saw(table, own, other) else "sight"
