"""The records that a menu is made in."""

from typing import Annotated

from sbg_env._engine.data.board import MAX_MODELS
from sbg_env._engine.data.plan import Blocker, Command, Place
from sbg_env._jit.records import Byte, Long, Record, Rows
from sbg_env._menu.actions import ACTIONS, GOALS, HEADINGS

NEAREST_FRIENDS = 7
NEAREST_ENEMIES = 8
FEW = 32  # Up to this many models, it pays to fetch them whole and to rank them by counting.


class Choice(Record):
    """One order on the menu, and what its plan comes to."""

    command: Command
    end: Place
    fall: float
    tested: bool


class LegResults(Record):
    """What a full leg along each heading of the fan comes to."""

    distance: Annotated[Rows[float], HEADINGS]
    cost: Annotated[Rows[float], HEADINGS]
    rise: Annotated[Rows[float], HEADINGS]  # Of the face that stops it; less than 0 for a drop.
    stopped_by: Annotated[Rows[Blocker], HEADINGS]  # On a plain one, any model is a `FRIEND`.


class Fan(Record):
    """What lies along each heading. The last three are sets of the things that it may meet."""

    legs: Annotated[Rows[float], HEADINGS]  # How far it is clear, if it is plain.
    halt: Annotated[Rows[float], HEADINGS]  # Where a model stops it.
    edge: Annotated[Rows[float], HEADINGS]
    doubt: Annotated[Rows[float], HEADINGS]  # Where it may first meet anything else.
    faces: Annotated[Rows[Long], HEADINGS]
    models: Annotated[Rows[Long], HEADINGS]
    areas: Annotated[Rows[Long], HEADINGS]


class Nearest(Record):
    """One entry in a list of models, goals or waypoints, nearest first."""

    index: int
    squared: float  # Its distance, squared.


class MenuScratch(Record, whole_lines=True):
    """One model's menu, and what is nearest to it."""

    # Vectors come first, where each begins a line of the cache.
    fan: Fan
    leg_results: LegResults
    order: Annotated[Rows[int], FEW]
    measured: Annotated[Rows[int], MAX_MODELS]
    squares: Annotated[Rows[float], MAX_MODELS]  # The distance to each of those.
    offered: Annotated[Rows[Byte], ACTIONS]
    friend_count: int
    enemy_count: int
    goal_count: int
    ladder_count: int
    doorway_count: int
    friends: Annotated[Rows[Nearest], NEAREST_FRIENDS]
    enemies: Annotated[Rows[Nearest], NEAREST_ENEMIES]
    goals: Annotated[Rows[Nearest], GOALS]
    ladders: Annotated[Rows[Nearest], 2]
    doorways: Annotated[Rows[Nearest], 2]
    choices: Annotated[Rows[Choice], ACTIONS]
