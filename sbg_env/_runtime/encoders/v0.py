"""The `-v0` encoding."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.spaces import MultiBinary, Space

from sbg_env._encoding.v0 import spaces
from sbg_env._encoding.v0.encoding import Offer
from sbg_env._encoding.v0.scratch import ViewScratch
from sbg_env._encoding.v0.spaces import Buffers
from sbg_env._engine.data.table import Scratch
from sbg_env._menu.actions import ACTIONS, END
from sbg_env._menu.entries import Menu, menu_of
from sbg_env._runtime.compiled import v0
from sbg_env._runtime.compiled.loop import Loop
from sbg_env._runtime.encoders.base import Encoder, lone_loop
from sbg_env._runtime.keywords import needs_version_1
from sbg_env._scenario.scenario import Task, check_classic
from sbg_env.game import Game
from sbg_env.orders import Order


class V0Encoder(Encoder):
    """The `-v0` observations and actions of a batch of games."""

    version, observations, offer, end = 0, spaces.ObservationKind, Offer, END
    mask_space = MultiBinary(ACTIONS)
    action_space = staticmethod(spaces.action_space)

    def __init__(
        self, size: int = 1, observation: str = "flat", tasks: Iterable[Task] = (), team: int = 0
    ) -> None:
        if observation == "text":
            raise ValueError(needs_version_1("observation='text'"))
        super().__init__(size, observation)
        self.check_room(tasks, None)

    def check_room(self, tasks: Iterable[Task], levels: Any) -> None:
        for task in tasks:
            check_classic(task)

    def observation_space(self) -> Space[Any]:
        return spaces.observation_space(self.observation)

    def fields(self) -> tuple[str, ...] | dict[str, tuple[str, ...]]:
        return spaces.field_names(self.observation)

    def new_buffers(self, size: int | None = None) -> Buffers:
        return Buffers.allocate(size or len(self.offers), self.observation == "entities")

    def advance(self, loop: Loop, buffers: Buffers, start: int, stop: int) -> int:
        return v0.advance(loop, (self.offers, *buffers, ViewScratch.for_thread()), start, stop)

    def show(self, game: Game, model: int) -> Buffers:
        buffers, offers = self.new_buffers(1), Offer.zeros(1)
        v0.show(lone_loop(game, model, offers), (offers, *buffers, ViewScratch.for_thread()), model)
        return buffers

    def menu(self, game: Game, model: int) -> Menu:
        return menu_of(game._arrays(), game.scenario._route_maps, model)

    def steer(self, game: Game, model: int, controls: Any) -> Order:
        v0.steer(game._arrays(), model, controls.astype(np.float64))
        return game._order(Scratch.for_thread()["plan"]["command"][0])
