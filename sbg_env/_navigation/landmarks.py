"""The places on a table that a detour may need. They are facts of its shape, and hold no route."""

from enum import IntEnum

from sbg_env._jit.records import Record


class LandmarkKind(IntEnum):
    """A level lists its landmarks in this order."""

    OPENING = 0  # A gate, doorway, bridge, ford or path.
    LADDER = 1
    CORNER = 2  # Or the end of a thin wall.


class Landmark(Record):
    """A point, and a direction: through an opening, to a ladder's foot, or out from a corner."""

    x: float
    y: float
    dx: float
    dy: float
    half_width: float
    half_length: float  # Of an opening.
    low: float  # The levels at a ladder's foot and top.
    high: float
    kind: LandmarkKind
