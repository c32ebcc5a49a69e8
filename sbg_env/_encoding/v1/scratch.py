"""The records that an observation is made in."""

from typing import Annotated

from sbg_env._encoding.tallies import Tally
from sbg_env._encoding.v1.actions import COMPASS, LANDMARKS, MARKERS
from sbg_env._engine.data.board import MAX_FACES
from sbg_env._engine.data.state import Model
from sbg_env._jit.records import Long, Record, Rows
from sbg_env._menu.scratch import MenuScratch
from sbg_env._navigation.landmarks import LandmarkKind

RAYS = COMPASS + MARKERS + 2 * LANDMARKS  # Openings and ladders have one, but not corners.


class Rays(Record, whole_lines=True):
    """Thin lines from a model's centre: columns, for loops to vectorise."""

    dx: Annotated[Rows[float], RAYS]
    dy: Annotated[Rows[float], RAYS]
    length: Annotated[Rows[float], RAYS]
    up: Annotated[Rows[float], RAYS]  # The distance to the first steep face up,
    down: Annotated[Rows[float], RAYS]  # and to the first tall face down.
    up_face: Annotated[Rows[Long], RAYS]
    down_face: Annotated[Rows[Long], RAYS]
    impassable: Annotated[Rows[float], RAYS]
    water: Annotated[Rows[float], RAYS]
    stop: Annotated[Rows[float], RAYS]  # The least of those four.
    rough: Annotated[Rows[float], RAYS]  # How much of it there is.
    enter: Annotated[Rows[float], RAYS]  # Where it meets one patch.
    leave: Annotated[Rows[float], RAYS]


class ViewScratch(Record):
    """What is nearest to the model that is shown, and the counts that go with it."""

    rays: Rays
    tallies: Annotated[Rows[Tally], 2]
    menu: MenuScratch
    centre: Model  # A viewpoint that is no model of the game.
    landmarks: Annotated[Rows[int], len(LandmarkKind) * LANDMARKS]  # `NOBODY` where there is none.
    steep: Annotated[Rows[int], MAX_FACES + 1]
