"""A batch of games in the loop, and the two things that the loop comes back to Python for:
building a level, and asking an agent that is not a script."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from sbg_env._engine.data.state import NOBODY, Model, State
from sbg_env._game.events import Event, read_log
from sbg_env._game.pickling import restored_games
from sbg_env._jit.records import restored
from sbg_env._opponents.value.weighing import PlayerScratch
from sbg_env._runtime.agents import (
    SCRIPTS,
    Agent,
    PolicyAgent,
    ScriptedAgent,
    ValueAgent,
    as_agent,
    consult,
    generator_for,
)
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.compiled.loop import Loop
from sbg_env._runtime.compiled.slots import Settings, Slot, TaskEntry
from sbg_env._runtime.compiled.value import play_seat
from sbg_env._runtime.dialogue import Refusals, read_replies, texts_for
from sbg_env._runtime.encoders.base import Encoder, thread_scratches
from sbg_env._runtime.encoders.overview import Overview
from sbg_env._runtime.level_cache import LevelPool
from sbg_env._runtime.levels import level_numbers
from sbg_env._runtime.threads import Threads
from sbg_env._scenario.scenario import Scenario, Task
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game, _Logging
from sbg_env.orders import IllegalOrder

NO_OFFERS = np.zeros(0)  # So that a value network is compiled once, for every encoding.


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
        # By slot and side, with the number of the game that they belong to.
        self._refusals: dict[tuple[int, int], tuple[int, Refusals]] = {}
        self._drawn = TaskEntry.zeros(0)
        self._connect()
        self.set_games(tasks, level_numbers([0]))

    def _connect(self) -> None:
        """Set up what belongs to this process, and so is never pickled."""
        self._pool: LevelPool | None = None
        self._scenarios: dict[int, Scenario] = {}  # Of the slots whose games have been asked for.
        self._workers = Threads(self._threads)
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
        vars(self).update({"_refusals": {}} | saved)
        self.settings, self.slots = restored(self.settings, Settings), restored(self.slots, Slot)
        self._drawn, self.opponents = restored(self._drawn, TaskEntry), np.array(self.opponents)
        self.states, self.models = restored_games(self.states, self.models)
        self._connect()

    def close(self) -> None:
        self._workers.close()
        if self._pool is not None:
            self._pool.release()
        self._connect()

    @property
    def tasks(self) -> list[Task]:
        """Those that a reset draws from."""
        return [self._tasks[key] for key in self._drawn["key"].tolist()]

    @property
    def levels(self) -> Any:
        """The numbers that a reset draws from."""
        return self._levels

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

    def seed(self, index: int, seed: int) -> None:
        """Fix the games that a slot draws."""
        self.slots["rng"]["state"][index] = np.random.SeedSequence(seed).generate_state(
            1, np.uint64
        )[0]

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
        """A batch of one: the table as a side sees it when it has no decision to make."""
        game = self.game(index)
        own = [model for model in game.models if model.side == side]
        onlooker = next((model for model in own if model.status == "table"), own[0])
        model, ended = game.scenario._forces.indices[onlooker.name], game.copy()
        ended._state["over"] = True  # A finished game is shown without a menu.
        buffers = self.encoder.show(ended, model)
        if self.encoder.observation == "text":
            buffers.seen[0] = self._texts(index, game, model, buffers.masks[0])
        return buffers

    def overviews(self, overview: Overview) -> Any:
        pool = self._hold_levels()
        with pool.reading:
            return overview.of(
                self._loop(self.encoder.offers, self.settings, np.zeros(0, np.int64))
            )

    def run(self, orders: Any, buffers: Any) -> None:
        """Give each slot its order, and play on until every one waits for the learner."""
        pool, given = self._hold_levels(), orders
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
                elif len(waiting) and isinstance(agent, ValueAgent):
                    self._let_value_play(agent, seat, waiting)
                    orders[waiting] = codes.SHOW
                else:
                    orders[waiting] = [self._ask(agent, int(index)) for index in waiting]
        if self.encoder.observation == "text":
            self._describe(buffers, np.flatnonzero(given != codes.SKIP))

    def read(self, encoder: Encoder, where: Any, replies: Any, free: bool, strict: bool) -> Any:
        """The actions or codes for some slots' replies. If `strict`, a refusal is raised."""
        actions, refusals = np.zeros((len(where), encoder.team or 1), np.int64), {}
        commands = encoder.offers["command"].reshape(self.size, -1)
        for row, index in enumerate(where.tolist()):
            game, model = self.game(index), int(self.slots["model"][index])
            readings = read_replies(game, model, replies[row], encoder.masks[index], free)
            refused = {place: why for place, (_, _, why) in enumerate(readings) if why}
            if strict and refused:
                whose = f"in env {index}, " if self.size > 1 else ""
                raise IllegalOrder(whose + next(iter(refused.values())))
            refusals[index, self._side_of(index, model)] = int(self.slots["games"][index]), refused
            for place, (actions[row, place], order, _) in enumerate(readings):
                if order is not None:
                    commands[index, place] = game._command(order)[0]
        self._refusals |= refusals
        return actions.reshape(replies.shape)

    def _side_of(self, index: int, model: int) -> int:
        return int(self.models["side"][index, model])

    def _describe(self, buffers: Any, where: Any) -> None:
        for index in where.tolist():
            model, masks = int(self.slots["model"][index]), buffers.masks[index]
            buffers.seen[index] = self._texts(index, self.game(index), model, masks)

    def _texts(self, index: int, game: Game, model: int, masks: Any) -> Any:
        number, refusals = self._refusals.get((index, self._side_of(index, model)), (NOBODY, {}))
        return texts_for(
            game, model, masks, refusals if number == self.slots["games"][index] else {}
        )

    def _let_policy_play(self, agent: PolicyAgent, seat: int, waiting: Any) -> None:
        """It is shown the games in its own encoding, until none of them waits for it."""
        encoder = agent.encoder(self.size, self._tasks.values(), self.reports["level"])
        settings = Settings.zeros(1)
        settings["seat"], settings["free_order"] = seat, agent.may_wait
        orders, buffers = np.full(self.size, codes.SKIP), encoder.new_buffers()
        orders[waiting] = codes.SHOW
        while True:
            self._advance(encoder, settings, orders, buffers)
            orders[waiting] = codes.SKIP
            waiting = waiting[self.reports["seat"][waiting] == seat]
            if len(waiting) == 0:
                return
            if encoder.observation == "text":
                self._describe(buffers, waiting)
            actions = agent.decide(buffers.take(waiting))
            if agent.actions == "text":
                actions = self.read(encoder, waiting, actions, agent.may_wait, agent.keeps_to_mask)
            encoder.load_actions(orders, waiting, agent.actions, actions)
            if agent.is_strict and (masked := encoder.first_masked(orders)):
                raise agent.masked(masked[-1])

    def _let_value_play(self, agent: ValueAgent, seat: int, waiting: Any) -> None:
        settings, orders = Settings.zeros(1), np.full(self.size, codes.SKIP)
        settings["seat"], orders[waiting] = seat, codes.SHOW

        def play(start: int, stop: int) -> int:
            loop = self._loop(NO_OFFERS, settings, orders)
            return play_seat(loop, agent.weights, PlayerScratch.for_thread(), start, stop)

        self._share(play, orders)

    def _ask(self, agent: Agent, index: int) -> int:
        game, slot = self.game(index), self.slots[index]
        key = index, int(self.states["decision"]["side"][index])
        if key not in self._rngs or self._rngs[key][0] != slot["games"]:
            self._rngs[key] = slot["games"], generator_for(int(slot["seed"]), key[1])
        order = consult(agent, game, self._rngs[key][1])
        self.slots["command"][index] = game._command(order)[0]
        return codes.COMMAND

    def _loop(self, offers: Any, settings: Any, orders: Any) -> Loop:
        """For this thread, while it holds the pool's lock."""
        pool = self._hold_levels()
        draws = self._drawn, pool.entries, cast(Any, self.opponents)
        games = settings, draws, self.slots, self.states, self.models, offers.reshape(-1)
        return games, pool.arrays, thread_scratches(), orders

    def _advance(self, encoder: Encoder, settings: Any, orders: Any, buffers: Any) -> int:
        def advance(start: int, stop: int) -> int:
            return encoder.advance(
                self._loop(encoder.offers, settings, orders), buffers, start, stop
            )

        return self._share(advance, orders)

    def _share(self, advance: Callable[[int, int], int], orders: Any) -> int:
        with self._hold_levels().reading:
            if self.events is not None:
                return self._trace(advance, orders, self.events)
            return self._workers.share(self.size, advance)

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
