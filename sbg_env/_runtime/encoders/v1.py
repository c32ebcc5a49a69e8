"""The `-v1` encoding."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space

from sbg_env._encoding.v1 import spaces
from sbg_env._encoding.v1.actions import ACTIONS, END, WAIT
from sbg_env._encoding.v1.encoding import Offer, V1Arrays
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._encoding.v1.spaces import Buffers, Room
from sbg_env._engine.data.board import Ground
from sbg_env._jit.records import clone
from sbg_env._menu.entries import Menu
from sbg_env._runtime.compiled import v1
from sbg_env._runtime.compiled.loop import Loop
from sbg_env._runtime.encoders.base import Encoder, lone_loop
from sbg_env._scenario.scenario import Task
from sbg_env.game import Game
from sbg_env.orders import Order


class V1Encoder(Encoder):
    """The `-v1` observations and actions of a batch of games."""

    version, observations, offer, end = 1, spaces.ObservationKind, Offer, END
    mask_space = Box(0, 1, (ACTIONS,), np.int8)
    action_space = staticmethod(spaces.action_space)

    def __init__(
        self, size: int = 1, observation: str = "flat", tasks: Iterable[Task] = ()
    ) -> None:
        super().__init__(size, observation)
        needs = [Room(), *map(_room_for, tasks)] if spaces.has_tables(observation) else [Room()]
        self._room = Room(*map(max, zip(*needs, strict=True)))

    def check_room(self, tasks: Iterable[Task]) -> None:
        for task in tasks if spaces.has_tables(self.observation) else ():
            for table, rows, needed in zip(Room._fields, self._room, _room_for(task), strict=True):
                if needed > rows:
                    cause = f"{task.spec.name!r} needs {needed} rows of {table}, not {rows}"
                    raise ValueError(f"{cause}; make a new env for it")

    def observation_space(self) -> Space[Any]:
        return spaces.observation_space(self.observation, self._room)

    def fields(self) -> tuple[str, ...] | dict[str, tuple[str, ...]]:
        return spaces.field_names(self.observation)

    def new_buffers(self, size: int | None = None) -> Buffers:
        return Buffers.allocate(size or len(self.offers), self.observation, self._room)

    def advance(self, loop: Loop, buffers: Buffers, start: int, stop: int) -> int:
        arrays = _arrays(self.offers, buffers)
        waiting = v1.advance(loop, arrays, start, stop)
        self._show_more(loop, arrays, buffers.seen, start, stop)
        return waiting

    def show(self, game: Game, model: int) -> Buffers:
        buffers, offers = self.new_buffers(1), Offer.zeros(1)
        loop = lone_loop(game, model, offers)
        arrays = _arrays(offers, buffers)
        v1.show(loop, arrays, model)
        self._show_more(loop, arrays, buffers.seen, 0, 1)
        return buffers

    def menu(self, game: Game, model: int) -> Menu:
        """Masked actions are on it too, since each does something."""
        offered = (np.arange(ACTIONS) < WAIT) & (not game.over)
        return Menu(offered, self._plan(game, model, 0.0)[:ACTIONS])

    def steer(self, game: Game, model: int, controls: Any) -> Order:
        return game._order(self._plan(game, model, controls)["command"][ACTIONS])

    def _plan(self, game: Game, model: int, controls: Any) -> Any:
        buffers, offers, scratch = self.new_buffers(1), Offer.zeros(1), ViewScratch.for_thread()
        offers["controls"] = controls
        if not game.over:
            v1.plan_actions(lone_loop(game, model, offers), _arrays(offers, buffers), model)
        return clone(scratch["menu"]["choices"][0])

    def _show_more(self, loop: Loop, arrays: V1Arrays, seen: Any, start: int, stop: int) -> None:
        if self.observation == "previews":
            rows = seen["actions"]
            v1.show_previews(loop, arrays, rows.reshape(len(rows), -1), start, stop)
        elif self.observation == "planes":
            v1.show_planes(loop, seen.reshape(len(seen), -1), start, stop)


def _arrays(offers: Any, buffers: Buffers) -> V1Arrays:
    return offers, buffers.masks, buffers.flat, buffers.entities, ViewScratch.for_thread()


def _room_for(task: Task) -> Room:
    """A task's other levels may have more terrain than its first."""
    patches = int((task.first._layout.patches["kind"] != Ground.DEPLOYMENT).sum())
    return Room(task.most_models, patches * 3 // 2 if task.spec.generate else patches)
