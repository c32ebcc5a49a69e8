"""The `-v1` encoding."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space

from sbg_env._encoding.v1 import spaces
from sbg_env._encoding.v1.actions import ACTIONS, END, WAIT
from sbg_env._encoding.v1.encoding import V1Arrays
from sbg_env._encoding.v1.entries import plan_actions
from sbg_env._encoding.v1.offers import CONTINUOUS, Offer
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._encoding.v1.spaces import Buffers, Room
from sbg_env._engine.data.board import Ground
from sbg_env._menu.entries import Menu
from sbg_env._menu.scratch import Choice
from sbg_env._runtime.compiled import v1
from sbg_env._runtime.compiled.loop import Loop
from sbg_env._runtime.encoders.base import Encoder, lone_loop
from sbg_env._runtime.levels import team_size
from sbg_env._scenario.scenario import Task
from sbg_env.game import Game
from sbg_env.orders import Order


class V1Encoder(Encoder):
    """The `-v1` observations and actions of a batch of games."""

    version, observations, offer, end = 1, spaces.ObservationKind, Offer, END
    mask_space = Box(0, 1, (ACTIONS,), np.int8)
    action_space = staticmethod(spaces.action_space)

    def __init__(
        self, size: int = 1, observation: str = "flat", tasks: Iterable[Task] = (), team: int = 0
    ) -> None:
        super().__init__(size, observation, team=team)
        needs = [Room(), *map(_room_for, tasks)] if spaces.has_tables(observation) else [Room()]
        self._room = Room(*map(max, zip(*needs, strict=True)))

    def check_room(self, tasks: Iterable[Task], levels: Any) -> None:
        for task in tasks:
            needs = [("models a side", self.team, team_size([task], levels))] if self.team else []
            if spaces.has_tables(self.observation):
                tables = (f"rows of {table}" for table in Room._fields)
                needs += zip(tables, self._room, _room_for(task), strict=True)
            for what, room, needed in needs:
                if needed > room:
                    cause = f"{task.spec.name!r} needs {needed} {what}, not {room}"
                    raise ValueError(f"{cause}; make a new env for it")

    def observation_space(self) -> Space[Any]:
        return spaces.observation_space(self.observation, self._room)

    def fields(self) -> tuple[str, ...] | dict[str, tuple[str, ...]]:
        return spaces.field_names(self.observation)

    def new_buffers(self, size: int | None = None) -> Buffers:
        return Buffers.allocate(self.shape(size or len(self.offers)), self.observation, self._room)

    def advance(self, loop: Loop, buffers: Buffers, start: int, stop: int) -> int:
        arrays = self._arrays(loop, buffers)
        waiting = v1.advance(loop, arrays, start, stop)
        self._show_more(loop, arrays, buffers.seen, start, stop)
        return waiting

    def show(self, game: Game, model: int) -> Buffers:
        buffers, loop = self.new_buffers(1), lone_loop(game, model, Offer.zeros(*self.shape(1)))
        arrays = self._arrays(loop, buffers)
        v1.show(loop, arrays, model)
        self._show_more(loop, arrays, buffers.seen, 0, 1)
        return buffers

    def menu(self, game: Game, model: int) -> Menu:
        """Masked actions are on it too, since each does something."""
        if game.over or (game.phase == "move" and game._models["move_left"][model] == 0):
            return Menu(np.zeros(ACTIONS, bool), Choice.zeros(ACTIONS))
        mask, choices = plan_actions(game._arrays(), game.scenario._landmarks, model)
        return Menu((np.arange(ACTIONS) < WAIT) | mask, choices[:ACTIONS])

    def steer(self, game: Game, model: int, controls: Any) -> Order:
        choices = plan_actions(game._arrays(), game.scenario._landmarks, model, controls).choices
        return game._order(choices["command"][CONTINUOUS])

    def _arrays(self, loop: Loop, buffers: Buffers) -> V1Arrays:
        masks, scratch = buffers.masks.reshape(-1, ACTIONS), ViewScratch.for_thread()
        return loop[0][-1], masks, buffers.flat, buffers.entities, scratch, self.team

    def _show_more(self, loop: Loop, arrays: V1Arrays, seen: Any, start: int, stop: int) -> None:
        if not (rows := len(arrays[0])):
            return
        if self.observation == "previews":
            v1.show_previews(loop, arrays, seen["actions"].reshape(rows, -1), start, stop)
        elif self.observation == "planes":
            v1.show_planes(loop, self.team, seen.reshape(rows, -1), start, stop)


def terrain_rows(task: Task, level: int = 0) -> int:
    """A task's other levels may have more terrain than this one."""
    patches = int((task.remembered_level(level)._layout.patches["kind"] < Ground.DEPLOYMENT).sum())
    return patches * 3 // 2 if task.spec.generate else patches


def _room_for(task: Task) -> Room:
    return Room(task.most_models, terrain_rows(task))
