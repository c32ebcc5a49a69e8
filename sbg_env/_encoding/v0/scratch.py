"""The records that an observation is made in."""

from typing import Annotated

from sbg_env._encoding.tallies import Tally
from sbg_env._jit.records import Long, Record, Rows
from sbg_env._menu.actions import ACTIONS
from sbg_env._menu.scratch import MenuScratch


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


class ViewScratch(Record):
    """The menu of the model that is shown, and the counts that go with it."""

    menu: MenuScratch
    ends: Ends
    tallies: Annotated[Rows[Tally], 2]
