"""The data that choices are made from: a level's route maps, and scratch space."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from sbg_env._engine.data.board import MAX_MARKERS, MAX_MODELS
from sbg_env._engine.data.plan import Blocker, Command, Place, Verb
from sbg_env._engine.data.state import Status
from sbg_env._jit.decorators import inlined
from sbg_env._jit.records import Byte, Long, Record, Rows, Short
from sbg_env._menu.actions import ACTIONS, GOALS, HEADINGS

MAX_WAYPOINTS = 4000
NEAREST_FRIENDS = 7
NEAREST_ENEMIES = 8
HORIZONS = 4
FEW = 32  # Up to this many models, it pays to fetch them whole and to rank them by counting.


class Waypoint(Record):
    """A place where a base fits. Some are the start of a way across a face or through a doorway."""

    x: float
    y: float
    z: float
    first_link: int
    link_count: Short
    landing: Short  # The waypoint on the other side, or `NOBODY`.
    verb: Annotated[Verb, np.int8]
    ladder: bool
    doorway: bool


class Hop(Record):
    """A waypoint to make for, and a cost in `COST_UNIT`s."""

    cost: Annotated[int, np.uint16]
    to: Short


class RouteMap(Record):
    """The routes of one kind of model. For each goal it has a hop from every waypoint, and
    one from every point of a coarse grid, so that a route's cost can be looked up anywhere."""

    per_inch: float  # Grid points.
    goals: int
    columns: int
    rows: int
    first_waypoint: int
    waypoint_count: int
    aimed_count: int  # Ladders and doorways are among this many first waypoints.
    first_hop: int
    first_link: int


class RouteMaps(NamedTuple):
    """A level's route maps, as Python holds them."""

    maps: Any
    waypoints: Any
    hops: Any


class Choice(Record):
    command: Command
    end: Place
    fall: float
    tested: bool


class LegResults(Record):
    """What a full leg along each heading of the fan comes to."""

    distance: Annotated[Rows[float], HEADINGS]
    cost: Annotated[Rows[float], HEADINGS]
    rise: Annotated[Rows[float], HEADINGS]  # Of the face that stops it; less than 0 for a drop.
    stopped_by: Annotated[
        Rows[Blocker], HEADINGS
    ]  # On a plain one, any model or zone is a `FRIEND`.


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
    index: int
    squared: float  # Its distance, squared.


class Tally(Record, whole_lines=True):
    """One side's numbers: at each marker, and over the whole table."""

    on: Annotated[Rows[int], MAX_MARKERS]  # The models that count there,
    near: Annotated[Rows[int], MAX_MARKERS]  # the others that are a Move from it,
    coming: Annotated[Rows[int], MAX_MARKERS]  # and those of the others that have yet to move.
    pull: Annotated[Rows[float], MAX_MARKERS]  # For the shaped reward.
    models: Annotated[Rows[int], len(Status)]
    to_move: int


class Ends(Record, whole_lines=True):
    """Where the offered actions end, and what is there: columns, for loops to vectorise."""

    x: Annotated[Rows[float], ACTIONS]
    y: Annotated[Rows[float], ACTIONS]
    z: Annotated[Rows[float], ACTIONS]
    standing: Annotated[Rows[Long], ACTIONS]  # Not on a face.
    hop: Annotated[Rows[Long], ACTIONS]
    squared: Annotated[Rows[float], ACTIONS]  # The distance to its waypoint, or the nearest enemy.
    cost: Annotated[Rows[float], ACTIONS]  # To one goal,
    gain: Annotated[Rows[float], ACTIONS]  # and how much less that is than the model's own.
    route: Annotated[Rows[float], ACTIONS]  # The least cost to any goal,
    goal: Annotated[Rows[Long], ACTIONS]  # and which that is.
    threats: Annotated[Rows[Long], ACTIONS]
    support: Annotated[Rows[Long], ACTIONS]
    action: Annotated[Rows[int], ACTIONS]


class Front(Record):
    """The tactician's forecast of its lead in models at a marker."""

    lead: Annotated[Rows[float], HORIZONS]


class Share(Record):
    """One model's part in that forecast, if it went to that marker."""

    adds: Annotated[Rows[float], HORIZONS]
    cost: float
    pull: float  # For an enemy, the chance that it goes there.


class Desk(Record):
    """Scratch space for making a choice."""

    # Vectors come first, where each begins a line of the cache.
    fan: Fan
    leg_results: LegResults
    ends: Ends
    tallies: Annotated[Rows[Tally], 2]
    order: Annotated[Rows[int], FEW]
    measured: Annotated[Rows[int], MAX_MODELS]
    squares: Annotated[Rows[float], MAX_MODELS]  # The distance to each of those.
    points: Annotated[Rows[float], HORIZONS]  # What a marker pays at each horizon.
    gains: Annotated[Rows[float], HORIZONS]
    fronts: Annotated[Rows[Front], MAX_MARKERS]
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
    menu: Annotated[Rows[Choice], ACTIONS]
    best: Command
    best_value: float
    weights: Annotated[Rows[float], MAX_MODELS]
    intents: Annotated[Rows[int], MAX_MODELS]
    shares: Annotated[Rows[Share], MAX_MODELS * MAX_MARKERS]
    costs: Annotated[Rows[float], MAX_MODELS * MAX_MARKERS]
    bounds: Annotated[Rows[float], MAX_WAYPOINTS]
    settled: Annotated[Rows[Byte], MAX_WAYPOINTS]
    chase: Annotated[Rows[Hop], MAX_WAYPOINTS]


class Navigator(NamedTuple):
    maps: Rows[RouteMap]
    waypoints: Rows[Waypoint]
    hops: Rows[Hop]
    desk: Desk


NavigatorArrays = tuple[Rows[RouteMap], Rows[Waypoint], Rows[Hop], Rows[Desk]]


@inlined
def navigator_of(arrays: NavigatorArrays) -> Navigator:
    maps, waypoints, hops, desk = arrays
    return Navigator(maps, waypoints, hops, desk[0])
