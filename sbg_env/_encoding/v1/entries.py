"""The actions' door from Python, for one game at a time."""

from typing import Any

import numpy as np

from sbg_env._encoding.v1.actions import ACTIONS, CONTROLS
from sbg_env._encoding.v1.continuous import plan_controls
from sbg_env._encoding.v1.discrete import fill_mask, look_round, plan_discrete
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import entry
from sbg_env._jit.records import Rows, clone
from sbg_env._menu.entries import Menu
from sbg_env._menu.headings import offer
from sbg_env._navigation.landmarks import Landmark
from sbg_env._navigation.navigator import (
    Hop,
    NavigatorArrays,
    RouteMap,
    RouteMaps,
    Waypoint,
    navigator_of,
)

_NO_ROUTES = RouteMaps(RouteMap.zeros(0), Waypoint.zeros(0), Hop.zeros(0))  # No action needs one.


def plan_actions(arrays: Arrays, landmarks: Any, model: int, controls: Any = 0.0) -> Menu:
    """A model's mask, and the order behind every discrete action and then behind the controls."""
    scratch, mask, numbers = (
        ViewScratch.for_thread(),
        np.empty(ACTIONS, np.int8),
        np.empty(CONTROLS),
    )
    numbers[:] = controls
    _plan(arrays, _NO_ROUTES.arrays(), landmarks, scratch, model, numbers, mask)
    return Menu(mask.astype(bool), clone(scratch["menu"]["choices"][0][: ACTIONS + 1]))


@entry
def _plan(
    arrays: Arrays,
    nav: NavigatorArrays,
    landmarks: Rows[Landmark],
    scratches: Rows[ViewScratch],
    index: int,
    controls: Rows[float],
    mask: Rows[int],
) -> None:
    table, scratch = table_of(arrays), scratches[0]
    view, model, plan = (
        (table, navigator_of(nav), landmarks),
        table.models[index],
        table.scratch.plan,
    )
    survey(table, model, model.move_left)
    look_round(view, scratch, model)
    fill_mask(table, scratch, model, False, mask)
    for action in range(ACTIONS):
        plan_discrete(view, scratch, model, action, plan)
        offer(scratch.menu, action, plan)
    plan_controls(table, model, controls, plan)
    offer(scratch.menu, ACTIONS, plan)
