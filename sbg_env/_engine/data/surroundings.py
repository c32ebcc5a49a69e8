"""The things near one model, as that model sees them."""

from typing import Annotated

from sbg_env._engine.data.board import (
    MAX_FACES,
    MAX_MODELS,
    MAX_PATCHES,
    Edge,
    Edition,
    Face,
    Patch,
)
from sbg_env._engine.data.plan import Blocker
from sbg_env._jit.records import Record, Rows

MAX_ANGLES = 4096


class Neighbour(Record):
    """Another model. Its distances run between centres."""

    dx: float
    dy: float
    z: float
    height: float
    distance: float
    touch: float  # Where the two bases meet.
    clearance: float  # How close a leg may come.
    zone: float  # How far its zone reaches; 0 if it has none that matters to the mover.
    index: int
    enemy: bool
    prone: bool
    holds_mover: bool  # D3: the mover is inside its zone.
    screened: bool  # L3: some of its zone may be sheltered. Valid if the survey is `screened`.


class Span(Record):
    """The stretch of a heading along which the base overlaps something."""

    enter: float
    leave: float
    halt: float  # Where it stops a leg, or `NEVER`.
    crossing: float  # Where the centre crosses it, if it is a face.
    blocker: Blocker
    which: int  # Among the neighbours or the faces.


class Stretch(Record):
    """A part of a heading that is difficult terrain (C2), or of a shot that is in cover (Q2)."""

    enter: float
    leave: float


class Surroundings(Record):
    """Filled by `survey`, and then by `sweep` for one heading at a time."""

    x: float
    y: float
    z: float
    radius: float
    height: float
    reach: float
    width: float
    depth: float
    exit: Edge
    edition: Edition
    rough_cost: float
    astride: bool  # The base overlaps a face.
    in_deep_water: bool
    has_prone: bool  # Some neighbour is prone.
    has_ladder: bool
    near_edge: bool
    screened: bool  # Some neighbour is.
    may_lie: bool  # S5
    neighbour_count: int
    face_count: int
    area_count: int
    ground_count: int
    screen_count: int
    solid_count: int

    dx: float
    dy: float
    halt: float  # Where the first thing stops a leg.
    halted_by: int  # Its span, or `NOBODY` for the board's edge.
    edge: float  # Where the base would reach an edge of the board.
    escape: float  # Where it would reach its exit.
    level_until: float  # How far the ground is known to stay at `z`.
    met: int  # A bit for each kind of `Blocker` among the spans.
    span_count: int
    rough_count: int

    neighbours: Annotated[Rows[Neighbour], MAX_MODELS]
    faces: Annotated[Rows[Face], MAX_FACES]
    areas: Annotated[Rows[Patch], MAX_PATCHES]  # What slows or stops this model.
    grounds: Annotated[Rows[Patch], MAX_PATCHES]  # Obstacles, pits and ladders.
    spans: Annotated[Rows[Span], MAX_FACES + MAX_PATCHES + 2 * MAX_MODELS]
    rough: Annotated[Rows[Stretch], MAX_PATCHES]  # In order, and apart from one another.
    screens: Annotated[Rows[Face], MAX_FACES]  # With `solids`, all that may shelter from a zone.
    solids: Annotated[Rows[Patch], MAX_PATCHES]


class Angles(Record):
    """Where a way may open or shut, as it turns to either side. `angles.py` explains it."""

    x: float  # The point that it turns about,
    y: float
    dx: float  # and the direction that it would rather have.
    dy: float
    limit: float
    step: float  # The widest stretch that one trial may speak for.
    ring_x: float  # Every way ends on this circle.
    ring_y: float
    ring_radius: float
    count: int
    cuts: Annotated[Rows[float], MAX_ANGLES]
