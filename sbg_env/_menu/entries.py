"""The menu's door from Python, for one game at a time."""

from typing import Any, NamedTuple

from sbg_env._engine.data.plan import Verdict
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.orders import may_take_orders
from sbg_env._jit.decorators import entry
from sbg_env._jit.records import Rows, clone
from sbg_env._menu.menu import fill_menu
from sbg_env._menu.scratch import MenuScratch
from sbg_env._navigation.navigator import NavigatorArrays, RouteMaps, navigator_of


class Menu(NamedTuple):
    """A copy of one model's menu."""

    offered: Any  # A flag for each action,
    choices: Any  # and its `Choice`, which means something only if it is offered.


def menu_of(arrays: Arrays, maps: RouteMaps, model: int) -> Menu:
    menu = MenuScratch.for_thread()
    _fill(arrays, maps.arrays(), menu, model)
    return Menu(menu["offered"][0].astype(bool), clone(menu["choices"][0]))


@entry
def _fill(arrays: Arrays, nav: NavigatorArrays, menus: Rows[MenuScratch], index: int) -> None:
    table = table_of(arrays)
    menus[0].offered[:] = 0
    if may_take_orders(table, table.models[index]) == Verdict.LEGAL:
        fill_menu(table, navigator_of(nav), menus[0], table.models[index], True)
