"""What the loop's drivers need of an encoding."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar, cast

import numpy as np
from gymnasium import spaces

from sbg_env._common.checks import check_choice
from sbg_env._encoding.spaces import for_places
from sbg_env._encoding.v1.offers import TOGETHER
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

NO_DRAWS: Any = TaskEntry.zeros(0), PoolEntry.zeros(0), np.zeros(0, np.int32)  # With no resets.


class Encoder(ABC):
    """One kind of observation of a batch of games, and the actions that answer it."""

    version: ClassVar[int]
    observations: ClassVar[Any]  # A `Literal` of its kinds.
    offer: ClassVar[type[Record]]
    mask_space: ClassVar[spaces.Space[Any]]
    end: ClassVar[int]  # The action that ends a move. `wait` comes next.

    team = 0  # How many models choose at once, or 0 for one at a time with no axis for them.

    def __init__(
        self, size: int = 1, observation: str = "flat", tasks: Iterable[Task] = (), team: int = 0
    ) -> None:
        """It makes room to show any game of these tasks."""
        self.observation = check_choice("observation", observation, self.observations)
        self.team = team
        self.offers = self.offer.zeros(*self.shape(size))

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved, offers=restored(saved["offers"], self.offer))

    @property
    def masks(self) -> Any:
        return self.offers["mask"]

    def shape(self, *batch: int) -> tuple[int, ...]:
        """Of an array with an item for each model that is shown."""
        return (*batch, self.team) if self.team else batch

    def for_team(self, space: spaces.Space[Any]) -> spaces.Space[Any]:
        """A model's space, as one game has it."""
        return for_places(space, self.team) if self.team else space

    def load_actions(self, orders: Any, where: Any, kind: str, actions: Any) -> None:
        """Turn checked actions, or the codes for replies, into the orders of some slots."""
        if kind == "continuous":  # The code for that follows the last action.
            self.offers["controls"][where], actions = actions, self.masks.shape[-1]
        if self.team:
            self.offers["action"][where], actions = actions, TOGETHER
        orders[where] = actions

    def first_masked(self, orders: Any) -> tuple[int, int, int] | None:
        """The slot, the place in its team and the number of a masked action among these orders."""
        actions, masks = orders[:, None], self.masks.reshape(len(orders), -1, self.masks.shape[-1])
        if self.team:
            asked = (actions == TOGETHER) & self.offers["to_move"]
            actions = np.where(asked, self.offers["action"], codes.SKIP)
        slots, places = ((actions >= 0) & (actions < masks.shape[-1])).nonzero()
        for at in np.flatnonzero(masks[slots, places, actions[slots, places]] == 0)[:1]:
            return int(slots[at]), int(places[at]), int(actions[slots[at], places[at]])
        return None

    @abstractmethod
    def check_room(self, tasks: Iterable[Task], levels: Any) -> None:
        """Refuse a task that the spaces could not hold."""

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
        """Buffers for a batch of one: what a model of a lone game, or its team, is shown."""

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
    games = Settings.zeros(1), NO_DRAWS, slots, game._state, game._models[None], offers.reshape(-1)
    levels = cast(Levels, (level, *parts.values()))
    return games, levels, thread_scratches(), cast(Any, np.full(1, codes.SHOW))
