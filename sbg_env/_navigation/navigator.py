"""The records of a level's route maps."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from sbg_env._engine.data.plan import Verb
from sbg_env._jit.decorators import inlined
from sbg_env._jit.records import Byte, Record, Rows, Short

MAX_WAYPOINTS = 4000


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

    def arrays(self) -> "NavigatorArrays":
        return *self, RouteScratch.for_thread()


class RouteScratch(Record):
    """For finding a route that no map holds."""

    bounds: Annotated[Rows[float], MAX_WAYPOINTS]
    settled: Annotated[Rows[Byte], MAX_WAYPOINTS]
    chase: Annotated[Rows[Hop], MAX_WAYPOINTS]


class Navigator(NamedTuple):
    """A level's route maps, as compiled code takes them."""

    maps: Rows[RouteMap]
    waypoints: Rows[Waypoint]
    hops: Rows[Hop]
    scratch: RouteScratch


NavigatorArrays = tuple[Rows[RouteMap], Rows[Waypoint], Rows[Hop], Rows[RouteScratch]]


@inlined
def navigator_of(arrays: NavigatorArrays) -> Navigator:
    maps, waypoints, hops, scratch = arrays
    return Navigator(maps, waypoints, hops, scratch[0])
