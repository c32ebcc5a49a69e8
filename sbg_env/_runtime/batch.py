"""A batch of games in the loop, and the two things that the loop comes back to Python for:
building a level, and asking an agent that is not compiled."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, cast

import numpy as np

from sbg_env._engine.data.state import NOBODY, Model, State
from sbg_env._game.events import Event, read_log
from sbg_env._game.pickling import restored_games
from sbg_env._jit.records import restored
from sbg_env._runtime.agents import (
    SCRIPTS,
    Agent,
    PolicyAgent,
    ScriptedAgent,
    as_agent,
    consult,
    generator_for,
)
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.compiled.slots import Settings, Slot, TaskEntry
from sbg_env._runtime.encoders.base import Encoder, thread_scratches
from sbg_env._runtime.level_cache import LevelPool
from sbg_env._runtime.levels import level_numbers
from sbg_env._scenario.scenario import Scenario, Task
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game, _Logging


class Batch:
    """The games that the loop plays together, a slot each."""

    def __init__(self, tasks: list[Task], encoder: Encoder, threads: int = 1) -> None:
        self.encoder, self.size = encoder, len(encoder.offers)
        self.settings, self.slots = Settings.zeros(1), Slot.zeros(self.size)
        self.settings["seat"], self.settings["side"] = codes.LEARNER, codes.RANDOM_SIDE
        self.slots["next_level"] = self.slots["next_task"] = NOBODY
        self.slots["next_side"] = codes.RANDOM_SIDE
        self.states, self.models = State.zeros(self.size), Model.aligned(self.size, 0)
        self.opponents = np.full(1, codes.LEARNER, np.int32)  # The seats that a reset draws from.
        # If this is a list, it collects each slot's events, at the price of a call for each slot.
        self.events: list[list[Event]] | None = None
        self._threads = min(threads, self.size)
        self._tasks: dict[int, Task] = {}  # All that are drawn or being played, by their keys.
        self._agents: dict[int, Agent] = {}
        self._rngs: dict[tuple[int, int], tuple[int, np.random.Generator]] = {}
        self._drawn = TaskEntry.zeros(0)
        self._connect()
        self.set_games(tasks, level_numbers([0]))

    def _connect(self) -> None:
        """Set up what belongs to this process, and so is never pickled."""
        self._pool: LevelPool | None = None
        self._scenarios: dict[int, Scenario] = {}  # Of the slots whose games have been asked for.
        self._workers: tuple[int, ThreadPoolExecutor] | None = None
        self.reports = self.slots["report"]

    def _hold_levels(self) -> LevelPool:
        """A batch that was closed or unpickled builds again the levels that it is playing."""
        if self._pool is None or self._pool.lost:
            self._pool, self.slots["level_row"] = None, codes.UNBUILT
            pool = LevelPool(self.tasks, self._levels, self.slots["level_row"])
            for index in np.flatnonzero(self.slots["games"]).tolist():
                pool.build(self.task_of(index), int(self.reports["level"][index]), index, NOBODY)
            self._pool = pool
        return self._pool

    def __getstate__(self) -> dict[str, Any]:
        local = ("_pool", "_scenarios", "_workers", "reports")
        return {name: value for name, value in vars(self).items() if name not in local}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self.settings, self.slots = restored(self.settings, Settings), restored(self.slots, Slot)
        self._drawn, self.opponents = restored(self._drawn, TaskEntry), np.array(self.opponents)
        self.states, self.models = restored_games(self.states, self.models)
        self._connect()

    def close(self) -> None:
        if self._workers is not None and self._workers[0] == os.getpid():
            self._workers[1].shutdown()
        if self._pool is not None:
            self._pool.release()
        self._connect()

    @property
    def tasks(self) -> list[Task]:
        """Those that a reset draws from."""
        return [self._tasks[key] for key in self._drawn["key"].tolist()]

    def task_of(self, index: int) -> Task:
        return self._tasks[int(self.slots["task"][index])]

    def set_games(self, tasks: list[Task], levels: Any) -> None:
        """What each slot draws from, at its next reset."""
        sides = [
            SIDES.index(task.sides[0]) if len(task.sides) == 1 else codes.RANDOM_SIDE
            for task in tasks
        ]
        self._drawn = np.array(list(zip(self.keys_for(tasks), sides, strict=True)), TaskEntry.dtype)
        self._levels, self._pool = levels, None

    def keys_for(self, tasks: list[Task]) -> list[int]:
        """Take up some tasks, and drop those that are neither drawn nor being played."""
        used = {*self._drawn["key"].tolist(), *self.slots["task"].tolist()}
        self._tasks = {key: task for key, task in self._tasks.items() if key in used}
        first = max(self._tasks, default=NOBODY) + 1
        self._tasks |= dict(enumerate(tasks, first))
        if (most := max(task.most_models for task in tasks)) > self.models.shape[1]:
            models, self.models = self.models.view(np.uint8), Model.aligned(self.size, most)
            self.models.view(np.uint8)[:, : models.shape[1]] = models
        return list(range(first, first + len(tasks)))

    def build_all_levels(self) -> None:
        self._hold_levels().build_all()

    def seat_for(self, player: Agent | str) -> int:
        """The code that puts a player in a seat."""
        agent = as_agent(player)
        if isinstance(agent, ScriptedAgent):
            return SCRIPTS[agent.name].value
        seat = min(self._agents, default=codes.AGENT + 1) - 1
        self._agents[seat] = agent
        return seat

    def seat(
        self, levels: Any, seeds: Any, sides: Any, agent: Agent | str, opponent: Agent | str
    ) -> None:
        """Give each slot a level, a seed and the agent's side, with no learner in either seat."""
        self.reports["level"], self.slots["seed"], self.reports["side"] = levels, seeds, sides
        for index, level in enumerate(levels):
            self._hold_levels().build(self.task_of(index), level, index, NOBODY)
        self.slots["seats"] = self.seat_for(opponent)
        self.slots["seats"][np.arange(self.size), sides] = self.seat_for(agent)

    def forget_idle_agents(self) -> None:
        """So that a long curriculum does not keep every past opponent alive."""
        seated = {*np.unique(self.slots["seats"]).tolist(), *self.opponents.tolist()}
        self._agents = {seat: agent for seat, agent in self._agents.items() if seat in seated}

    def scenario(self, index: int) -> Scenario:
        scenario = self.task_of(index).remembered_level(int(self.reports["level"][index]))
        self._scenarios[index] = scenario
        return scenario

    def game(self, index: int) -> Game:
        """A copy of one slot's game."""
        scenario = self.scenario(index)
        models = self.models[index, : len(scenario._forces.names)]
        return Game._resume(scenario, self.states[index : index + 1], models)

    def onlookers_buffers(self, index: int, side: str) -> Any:
        """One row: the table as a side sees it when it has no decision to make."""
        game = self.game(index)
        own = [model for model in game.models if model.side == side]
        onlooker = next((model for model in own if model.status == "table"), own[0])
        game._state["over"] = True  # Of this copy only: a finished game is shown without a menu.
        return self.encoder.show(game, game.scenario._forces.indices[onlooker.name])

    def run(self, orders: Any, buffers: Any) -> None:
        """Give each slot its order, and play on until every one waits for the learner."""
        pool = self._hold_levels()
        while self._advance(self.encoder, self.settings, orders, buffers):
            orders = np.full(self.size, codes.SKIP)
            unbuilt = self.reports["unbuilt"]
            for index in np.flatnonzero(unbuilt).tolist():
                level, entry = int(self.reports["level"][index]), int(self.slots["pick"][index])
                pool.build(self.task_of(index), level, index, entry)
            orders[unbuilt] = codes.DEAL
            for seat, agent in self._agents.items():
                waiting = np.flatnonzero((self.reports["seat"] == seat) & ~unbuilt)
                if len(waiting) and isinstance(agent, PolicyAgent):
                    self._let_policy_play(agent, seat, waiting)
                    orders[waiting] = codes.SHOW
                else:
                    orders[waiting] = [self._ask(agent, int(index)) for index in waiting]

    def _let_policy_play(self, agent: PolicyAgent, seat: int, waiting: Any) -> None:
        """It is shown the games in its own encoding, until none of them waits for it."""
        encoder, settings = agent.encoder(self.size, self._tasks.values()), Settings.zeros(1)
        settings["seat"], settings["free_order"] = seat, agent.may_wait
        orders, buffers = np.full(self.size, codes.SKIP), encoder.new_buffers()
        orders[waiting] = codes.SHOW
        while True:
            self._advance(encoder, settings, orders, buffers)
            orders[waiting] = codes.SKIP
            waiting = waiting[self.reports["seat"][waiting] == seat]
            if len(waiting) == 0:
                return
            encoder.load_actions(
                orders, waiting, agent.actions, agent.decide(buffers.take(waiting))
            )

    def _ask(self, agent: Agent, index: int) -> int:
        game, slot = self.game(index), self.slots[index]
        key = index, int(self.states["decision"]["side"][index])
        if key not in self._rngs or self._rngs[key][0] != slot["games"]:
            self._rngs[key] = slot["games"], generator_for(int(slot["seed"]), key[1])
        order = consult(agent, game, self._rngs[key][1])
        self.slots["command"][index] = game._command(order)[0]
        return codes.COMMAND

    def _advance(self, encoder: Encoder, settings: Any, orders: Any, buffers: Any) -> int:
        pool = self._hold_levels()
        draws = self._drawn, pool.entries, cast(Any, self.opponents)
        games = settings, draws, self.slots, self.states, self.models, encoder.offers

        def advance(start: int, stop: int) -> int:
            loop = games, pool.arrays, thread_scratches(), orders
            return encoder.advance(loop, buffers, start, stop)

        with pool.reading:
            if self.events is not None:
                return self._trace(advance, orders, self.events)
            return advance(0, self.size) if self._threads == 1 else self._share_out(advance)

    def _share_out(self, advance: Callable[[int, int], int]) -> int:
        if self._workers is None or self._workers[0] != os.getpid():  # No thread survives a fork.
            self._workers = os.getpid(), ThreadPoolExecutor(self._threads - 1, "sbg-env")
        cuts = [self.size * part // self._threads for part in range(self._threads + 1)]
        others = [self._workers[1].submit(advance, *part) for part in pairwise(cuts[1:])]
        return advance(0, cuts[1]) + sum(part.result() for part in others)

    def _trace(
        self, advance: Callable[[int, int], int], orders: Any, events: list[list[Event]]
    ) -> int:
        waiting = 0
        for index in np.flatnonzero(orders != codes.SKIP).tolist():
            with _Logging(()) as log:
                waiting += advance(index, index + 1)
            if log["count"]:
                events[index] += read_log(log, self.scenario(index)._forces.names)
        return waiting
