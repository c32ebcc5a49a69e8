"""A batch of games in the loop, and the two things that the loop comes back to Python for:
building a level, and asking an agent that is not compiled."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any

import numpy as np

from sbg_env._encoding.v0.spaces import Buffers
from sbg_env._engine.data.state import NOBODY, Model, State
from sbg_env._engine.data.table import Scratch
from sbg_env._game.events import Event, read_log
from sbg_env._game.pickling import restored_games
from sbg_env._jit.records import restored
from sbg_env._navigation.navigator import RouteScratch
from sbg_env._opponents.scratch import ScriptScratch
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
from sbg_env._runtime.compiled.slots import Settings, Slot
from sbg_env._runtime.encoders import V0Encoder
from sbg_env._runtime.level_cache import LevelPool
from sbg_env._runtime.levels import level_numbers
from sbg_env._scenario.scenario import Scenario, Task
from sbg_env.game import Game, _Logging


class Batch:
    """The games of one task that the loop plays together, a slot each."""

    def __init__(self, task: Task, encoder: V0Encoder, threads: int = 1) -> None:
        self.task, self.encoder = task, encoder
        self.size = size = len(encoder.offers)
        self.settings, self.slots = Settings.zeros(1), Slot.zeros(size)
        self.slots["next_level"], self.slots["next_side"] = NOBODY, codes.RANDOM_SIDE
        self.states, self.models = State.zeros(size), Model.aligned(size, len(task.names))
        # If this is a list, it collects each slot's events, at the price of a call for each slot.
        self.events: list[list[Event]] | None = None
        self._threads = min(threads, size)
        self._agents: dict[int, Agent] = {}
        self._rngs: dict[tuple[int, int], tuple[int, np.random.Generator]] = {}
        self._levels = level_numbers([0])
        self._connect()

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
            pool = LevelPool(self.task, self._levels, self.slots["level_row"])
            for index in np.flatnonzero(self.slots["games"]).tolist():
                pool.build(int(self.reports["level"][index]), index, NOBODY)
            self._pool = pool
        return self._pool

    def __getstate__(self) -> dict[str, Any]:
        local = ("_pool", "_scenarios", "_workers", "reports")
        return {name: value for name, value in vars(self).items() if name not in local}

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)
        self.settings, self.slots = restored(self.settings, Settings), restored(self.slots, Slot)
        self.states, self.models = restored_games(self.states, self.models)
        self._connect()

    def close(self) -> None:
        if self._workers is not None and self._workers[0] == os.getpid():
            self._workers[1].shutdown()
        if self._pool is not None:
            self._pool.release()
        self._connect()

    def set_levels(self, levels: str | Iterable[int]) -> None:
        self._levels = level_numbers(levels)
        self._pool = None

    def build_all_levels(self) -> None:
        for entry, level in enumerate(self._levels.tolist() if self.task.spec.generate else [0]):
            self._hold_levels().build(level, NOBODY, entry)

    def seat_for(self, player: Agent | str) -> int:
        """The code that puts a player in a seat."""
        agent = as_agent(player)
        if isinstance(agent, ScriptedAgent):
            return SCRIPTS[agent.name].value
        if isinstance(agent, PolicyAgent) and agent.observation == "entities":
            self.encoder.with_facts = True
        seat = min(self._agents, default=codes.AGENT + 1) - 1
        self._agents[seat] = agent
        return seat

    def seat(
        self, levels: Any, seeds: Any, sides: Any, agent: Agent | str, opponent: Agent | str
    ) -> None:
        """Give each slot a level, a seed and the agent's side, with no learner in either seat."""
        self.reports["level"], self.slots["seed"], self.reports["side"] = levels, seeds, sides
        for index, level in enumerate(levels):
            self._hold_levels().build(level, index, NOBODY)
        self.slots["seats"] = self.seat_for(opponent)
        self.slots["seats"][np.arange(self.size), sides] = self.seat_for(agent)

    def forget_idle_agents(self) -> None:
        """So that a long curriculum does not keep every past opponent alive."""
        seated = {*np.unique(self.slots["seats"]).tolist(), int(self.settings["opponent"][0])}
        self._agents = {seat: agent for seat, agent in self._agents.items() if seat in seated}

    def game(self, index: int) -> Game:
        """A copy of one slot's game."""
        scenario = self.task.remembered_level(int(self.reports["level"][index]))
        self._scenarios[index] = scenario
        return Game._resume(scenario, self.states[index : index + 1], self.models[index])

    def onlookers_buffers(self, index: int, side: str) -> Buffers:
        """One row: the table as a side sees it when it has no decision to make."""
        game = self.game(index)
        own = [model for model in game.models if model.side == side]
        onlooker = next((model for model in own if model.status == "table"), own[0])
        game._state["over"] = True  # Of this copy only: a finished game is shown without a menu.
        return self.encoder.show(game, self.task.indices[onlooker.name])

    def run(self, orders: Any, buffers: Buffers) -> None:
        """Give each slot its order, and play on until every one waits for the learner."""
        pool = self._hold_levels()
        while self._advance(pool, orders, buffers):
            orders = np.full(self.size, codes.SKIP)
            unbuilt = self.reports["unbuilt"]
            for index in np.flatnonzero(unbuilt).tolist():
                pool.build(int(self.reports["level"][index]), index, self.slots["pick"][index])
            orders[unbuilt] = codes.DEAL
            for seat, agent in self._agents.items():
                waiting = np.flatnonzero((self.reports["seat"] == seat) & ~unbuilt)
                if len(waiting) and isinstance(agent, PolicyAgent):
                    actions = agent.decide(buffers.take(waiting))
                    self.encoder.load_actions(orders, waiting, agent.actions, actions)
                else:
                    orders[waiting] = [self._ask(agent, int(index)) for index in waiting]

    def _ask(self, agent: Agent, index: int) -> int:
        game, slot = self.game(index), self.slots[index]
        key = index, int(self.states["decision"]["side"][index])
        if key not in self._rngs or self._rngs[key][0] != slot["games"]:
            self._rngs[key] = slot["games"], generator_for(int(slot["seed"]), key[1])
        order = consult(agent, game, self._rngs[key][1])
        self.slots["command"][index] = game._command(order)[0]
        return codes.COMMAND

    def _advance(self, pool: LevelPool, orders: Any, buffers: Buffers) -> int:
        games = self.settings, pool.entries, self.slots, self.states, self.models

        def advance(start: int, stop: int) -> int:
            scratch = Scratch.for_thread(), RouteScratch.for_thread(), ScriptScratch.for_thread()
            loop = (*games, self.encoder.offers), pool.arrays, scratch, orders
            return self.encoder.advance(loop, buffers, start, stop)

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
            events[index] += read_log(log, self.task.names)
        return waiting
