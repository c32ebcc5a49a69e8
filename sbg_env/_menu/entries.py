"""The menu's door from Python, for one game at a time."""

from typing import Any, NamedTuple

from sbg_env._engine.data.plan import Verdict
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.orders import may_take_orders
from sbg_env._jit.decorators import entry
from sbg_env._jit.records import clone
from sbg_env._menu.menu import fill_menu
from sbg_env._navigation.navigator import Desk, NavigatorArrays, RouteMaps, navigator_of


class Menu(NamedTuple):
    offered: Any  # A flag for each action,
    choices: Any  # and its `Choice`, which means something only if it is offered.


def menu_of(arrays: Arrays, route_maps: RouteMaps, model: int) -> Menu:
    desk = Desk.scratch()
    _fill(arrays, (*route_maps, desk), model)
    return Menu(desk["offered"][0].astype(bool), clone(desk["menu"][0]))


@entry
def _fill(arrays: Arrays, nav_arrays: NavigatorArrays, index: int) -> None:
    table, nav = table_of(arrays), navigator_of(nav_arrays)
    nav.desk.offered[:] = 0
    if may_take_orders(table, table.models[index]) == Verdict.LEGAL:
        fill_menu(table, nav, table.models[index], True)
