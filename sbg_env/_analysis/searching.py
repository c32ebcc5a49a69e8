"""A game as compiled search takes it."""

from collections.abc import Iterable
from typing import Any

from sbg_env._analysis.positions import table_in
from sbg_env._engine.data.plan import Command
from sbg_env._engine.data.state import Copies, Model, State
from sbg_env._engine.entries import Arrays
from sbg_env._engine.rules.queue import activate
from sbg_env._jit.records import join
from sbg_env._navigation.navigator import NavigatorArrays
from sbg_env.game import Game
from sbg_env.orders import Order

SearchArrays = tuple[Arrays, NavigatorArrays, Copies]


def arrays_of(game: Game, copies: int, first: str | None = None) -> SearchArrays:
    """For `table_of`, `navigator_of` and `copy_game`, on this thread. The table is copy 0.

    They roll other dice than the game. `first` is a model that must move before any other.
    """
    game = game.copy(0)
    if first is not None:
        activate(table_in(game), game._models[game._index(first, KeyError)])
    states = join([game._state] * copies, State)
    models = join([game._models] * copies, Model).reshape(copies, -1)
    table = states[:1], models[0], *game._arrays()[2:]
    return table, game.scenario._route_maps.arrays(), (states, models)


def commands_of(game: Game, orders: Iterable[Order]) -> Any:
    return join([Command.zeros(0), *map(game._command, orders)], Command)


def orders_in(game: Game, commands: Any) -> tuple[Order, ...]:
    return tuple(map(game._order, commands))
