"""What the loop's drivers need of an encoding."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, cast

import numpy as np
from gymnasium import spaces

from sbg_env._common.checks import check_choice
from sbg_env._engine.data.table import Scratch
from sbg_env._jit.records import Record, restored
from sbg_env._menu.entries import Menu
from sbg_env._navigation.navigator import RouteScratch
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.compiled.loop import Levels, Loop, Scratches
from sbg_env._runtime.compiled.slots import Level, PoolEntry, Settings, Slot, TaskEntry
from sbg_env._runtime.level_cache import PARTS, parts_of
from sbg_env._scenario.scenario import Task
from sbg_env.game import Game
from sbg_env.orders import Order


class Encoder(ABC):
    """One kind of observation of a batch of games, and the actions that answer it."""

    version: ClassVar[int]
    observations: ClassVar[Any]  # A `Literal` of its kinds.
    offer: ClassVar[type[Record]]
    mask_space: ClassVar[spaces.Space[Any]]
    end: ClassVar[int]  # The action that ends a move. `wait` comes next.

    def __init__(
        self, size: int = 1, observation: str = "flat", tasks: Iterable[Task] = ()
    ) -> None:
        """It makes room to show any game of these tasks."""
        self.observation = check_choice("observation", observation, self.observations)
        self.offers = self.offer.zeros(size)

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved, offers=restored(saved["offers"], self.offer))

    @property
    def masks(self) -> Any:
        return self.offers["mask"]

    def load_actions(self, orders: Any, where: Any, kind: str, actions: Any) -> None:
        """Turn checked actions into the orders of some slots."""
        if kind == "discrete":
            orders[where] = actions
        else:  # The code for that follows the last action.
            orders[where], self.offers["controls"][where] = self.masks.shape[1], actions

    def check_room(self, tasks: Iterable[Task]) -> None:  # noqa: B027
        """Refuse a task that the observation's space could not hold."""

    @staticmethod
    @abstractmethod
    def action_space(kind: str) -> spaces.Space[Any]: ...

    @abstractmethod
    def observation_space(self) -> spaces.Space[Any]: ...

    @abstractmethod
    def fields(self) -> tuple[str, ...] | dict[str, tuple[str, ...]]: ...

    @abstractmethod
    def new_buffers(self, size: int | None = None) -> Any: ...

    @abstractmethod
    def advance(self, loop: Loop, buffers: Any, start: int, stop: int) -> int: ...

    @abstractmethod
    def show(self, game: Game, model: int) -> Any:
        """Buffers of one row: what a model of a lone game is shown."""

    @abstractmethod
    def menu(self, game: Game, model: int) -> Menu:
        """The order behind each discrete action."""

    @abstractmethod
    def steer(self, game: Game, model: int, controls: Any) -> Order:
        """The order behind a continuous action."""


def thread_scratches() -> Scratches:
    return Scratch.for_thread(), RouteScratch.for_thread(), ScriptScratch.for_thread()


def lone_loop(game: Game, model: int, offers: Any) -> Loop:
    """One game as a batch of one, which waits for that model."""
    parts, level, slots = parts_of(game.scenario), Level.zeros(1), Slot.zeros(1)
    level["board"], slots["model"] = game.scenario._layout.board, model
    for name in PARTS:
        level[name] = 0, len(parts[name])
    draws = TaskEntry.zeros(0), PoolEntry.zeros(0), np.zeros(0, np.int32)
    games = Settings.zeros(1), draws, slots, game._state, game._models[None], offers
    levels = cast(Levels, (level, *parts.values()))
    return games, levels, thread_scratches(), cast(Any, np.full(1, codes.SHOW))
