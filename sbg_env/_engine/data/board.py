"""What stays fixed during a game: the board, its terrain and the goal."""

from enum import IntEnum
from typing import Annotated

from sbg_env._jit.records import Long, Record, Rows, Short

MAX_MODELS = 512
MAX_FACES = 100_000
MAX_PATCHES = 100_000
MAX_MARKERS = 16
STRIPS = 16


class Edition(IntEnum):
    """The rules in force: parts A to K, A to R, or A to S."""

    CLASSIC = 0
    OF_2018 = 1
    OF_2024 = 2


class Edge(IntEnum):
    """An edge of the board."""

    NONE = 0
    NORTH = 1
    EAST = 2
    SOUTH = 3
    WEST = 4


class Goal(IntEnum):
    """J3: what scores points."""

    NONE = 0
    HOLD = 1
    ESCAPE = 2


class Ground(IntEnum):
    """What a patch is a part of."""

    OBSTACLE = 0
    PIT = 1
    IMPASSABLE = 2
    DEEP_WATER = 3
    SHALLOW_WATER = 4
    DIFFICULT = 5
    WOOD = 6
    ROCK = 7
    LADDER = 8
    DEPLOYMENT = 9
    DOORWAY = 10  # Its two corners are the jambs.


class Face(Record):
    """A3: a line where the level changes. The high side is on the left, going from a to b."""

    ax: float
    ay: float
    bx: float
    by: float
    length: float
    low: float
    high: float
    climbable: bool


class Patch(Record):
    """A convex part of a piece: a triangle or quadrilateral, anticlockwise, or a circle."""

    x: float  # The circle itself if there are no corners; otherwise one that holds them all.
    y: float
    radius: float
    level: float  # Of the top, or of a pit's floor. For deployment, the number of the area.
    kind: Ground
    corners: Short
    climbable: bool  # Only for show: the rules ask the faces.
    xs: Annotated[Rows[float], 4]
    ys: Annotated[Rows[float], 4]


class Marker(Record):
    """J3: an objective marker."""

    x: float
    y: float
    z: float


class Runs(Record):
    """A set of runs of faces, and one of patches, as bits."""

    faces: Long
    patches: Long


class Axis(Record):
    """Half of the broad phase. strips.py explains it."""

    per_inch: float
    begun: Annotated[Rows[Runs], STRIPS]
    lasting: Annotated[Rows[Runs], STRIPS]


class Board(Record):
    """The board's size, the game's rules, length and goal, and the index of the terrain."""

    width: float
    depth: float
    turns: int
    edition: Edition
    fights: bool
    goal: Goal
    scored_each_turn: bool
    exits: Annotated[Rows[Edge], 2]
    marker_radius: float
    marker_count: int
    markers: Annotated[Rows[Marker], MAX_MARKERS]
    across: Axis
    up: Axis
    area_runs: Long  # The runs of patches that have more than levels and ladders in them.
    points_for_breaking: Annotated[Rows[float], 2]  # R2: if both sides are Broken, and if one is.
    ends_at_quarter: bool
