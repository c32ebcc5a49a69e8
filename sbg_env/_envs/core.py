"""What the envs share: their keywords, resets, rewards and views of a game."""

import inspect
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Space

from sbg_env._common.checks import check_choice
from sbg_env._common.wording import unknown
from sbg_env._encoding.spaces import ActionKind, checked_actions
from sbg_env._encoding.v1.spaces import ObservationKind
from sbg_env._engine.data.state import NOBODY
from sbg_env._envs.nearest import nearest_action
from sbg_env._game.events import Event
from sbg_env._menu.entries import Menu
from sbg_env._runtime.agents import Agent, as_agent
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.dialogue import models_shown
from sbg_env._runtime.encoders import ENCODERS
from sbg_env._runtime.encoders.overview import Overview
from sbg_env._runtime.keywords import (
    ControlChoice,
    IllegalChoice,
    OrderChoice,
    RewardChoice,
    SideChoice,
    action_kind,
    controls_all,
    is_free,
    listed,
    raises,
    sides_for,
)
from sbg_env._runtime.levels import level_numbers, team_size
from sbg_env._scenario.scenario import ScenarioSource, Task, check_level, open_task, open_tasks
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game, _as_order
from sbg_env.orders import IllegalOrder, Order

RewardFunction = Callable[[Game, Game, str, list[Event]], float]
Scenarios = ScenarioSource | Sequence[ScenarioSource]
Opponents = Agent | str | Sequence[Agent | str]


class HoldsCore:
    """A part of an env. The first release pickled its core under another name."""

    _core: "EnvCore"

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update({"_core" if key == "_session" else key: saved[key] for key in saved})


class ShowsState(HoldsCore):
    """An env with a `state()`, for a central critic."""

    @property
    def state_space(self) -> Box:
        """Of one game's state."""
        return self._core.overview.space

    @property
    def state_fields(self) -> tuple[str, ...]:
        """The name of each number in it."""
        return self._core.overview.fields

    def state(self) -> Any:
        """The whole game, as the learner's side sees it from the middle of the board."""
        return self._core.overviews()[0]


class DrawsGames(ShowsState):
    """An env whose games come from its `np_random`, as Gymnasium's own do."""

    @property
    def np_random(self) -> np.random.Generator:
        return cast(np.random.Generator, super().np_random)  # type: ignore[misc]

    @np_random.setter
    def np_random(self, rng: np.random.Generator) -> None:
        self._np_random: np.random.Generator | None = rng
        self._np_random_seed: int | None = -1
        self._core.draw_seeds(rng)


class EnvCore:
    """A batch of games with an env's keywords applied. Every kind of env holds one."""

    def __init__(
        self,
        size: int,
        threads: int,
        scenario: Scenarios | None = None,
        opponent: Opponents = "pathfinder",
        side: SideChoice = "random",
        actions: ActionKind = "discrete",
        observation: ObservationKind = "flat",
        reward: RewardChoice | RewardFunction = "score",
        levels: str | Iterable[int] = "train",
        order: OrderChoice = "fixed",
        illegal: IllegalChoice = "end",
        version: int | None = None,
        control: ControlChoice = "one",
    ) -> None:
        if scenario is None:
            custom = f"sbg/Custom-v{version or 0}"
            raise ValueError(f"{custom} needs scenario=: a file, a mapping or a built-in name")
        self.observation, self.raises = observation, raises(illegal)
        self.reward = reward if callable(reward) else None
        if self.reward is None:
            check_choice("reward", reward, RewardChoice)
        tasks, version = open_tasks(scenario, version)
        self.actions, team = action_kind(actions, version), 0
        if controls_all(control, version):
            levels = list(levels) if isinstance(levels, Iterator) else levels
            team = team_size(tasks, level_numbers(levels, tasks))
        encoder = ENCODERS[version](size, observation, tasks, team)
        self.batch = batch = Batch(tasks, encoder, threads)
        batch.settings["side"] = _side_code(side, tasks)
        batch.settings["free_order"], batch.settings["shaped"] = is_free(order), reward == "score"
        if self.reward is not None:
            self.trace()
        self._both_seats = False
        self.set_task(opponent, levels, tasks if isinstance(scenario, list | tuple) else tasks[0])
        self._seeded: set[int] = set()
        self._before: dict[int, tuple[Game, list[Event]]] = {}  # Where custom rewards start from.
        self.ready = False  # Whether every slot waits for the learner.
        self.after_run: Callable[[], None] | None = None

    def trace(self) -> None:
        """Keep the events of each slot's last step."""
        self.batch.events = [[] for _ in range(self.batch.size)]

    @property
    def version(self) -> int:
        return self.batch.encoder.version

    def spaces(self) -> tuple[Space[Any], Space[Any]]:
        """One game's, for observations and for actions."""
        encoder = self.batch.encoder
        seen, actions = encoder.observation_space(), encoder.action_space(self.actions)
        return encoder.for_team(seen), encoder.for_team(actions)

    @cached_property
    def overview(self) -> Overview:
        """Sized for the tasks and levels that the env has when it is first asked."""
        return Overview(self.batch.tasks, self.batch.levels)

    def overviews(self) -> Any:
        if not self.ready:
            raise ResetNeeded("there is no game yet; call reset() first")
        return self.batch.overviews(self.overview)

    @property
    def reset_options(self) -> tuple[str, ...]:
        return ("level", "side", "position") if self.version else ("level", "side")

    def set_task(
        self,
        opponent: Opponents | None,
        levels: str | Iterable[int] | None,
        scenario: Scenarios | None,
    ) -> None:
        """All three are checked before any is changed."""
        batch, tasks = self.batch, self.batch.tasks
        opponents = [] if opponent is None else listed("opponent", opponent, self.version)
        agents = list(map(as_agent, opponents))
        if scenario is not None:
            tasks = open_tasks(listed("scenario", scenario, self.version), self.version)[0]
        if scenario is not None or levels is not None:
            asked = self._levels if levels is None else levels
            numbers = level_numbers(asked, tasks)
            self._check_fit(tasks, numbers)
            self._levels: Any = asked if isinstance(asked, str) else numbers
            batch.set_games(tasks, numbers)
        if agents:
            batch.opponents = np.array([batch.seat_for(agent) for agent in agents], np.int32)
            batch.forget_idle_agents()

    def take_both_seats(self) -> None:
        """From the next reset on, the learner decides for its opponent too."""
        self._both_seats = True
        self._check_fit(self.batch.tasks, self.batch.levels)
        self.batch.opponents = np.full(1, codes.LEARNER, np.int32)

    def _check_fit(self, tasks: list[Task], levels: Any) -> None:
        self.batch.encoder.check_room(tasks, levels)
        for task in tasks:
            sides_for(self._side, task)
            if self._both_seats and len(task.sides) == 1:
                cause = f"{task.spec.name!r} has only one side, so two cannot play"
                raise ValueError(f"{cause}; use gymnasium.make")

    @property
    def _side(self) -> str:
        code = int(self.batch.settings["side"][0])
        return "random" if code == codes.RANDOM_SIDE else SIDES[code]

    def prepare_reset(
        self,
        where: list[int],
        seeds: Sequence[int | None],
        fallback: Any,
        options: Mapping[str, Any] | None,
    ) -> None:
        """Seed some slots, and set what their next games must be.

        One that has never had a seed gets `fallback`, plus its index.
        """
        level, side, position = (
            (options or {}).get(name) if name in self.reset_options else None
            for name in ("level", "side", "position")
        )
        slots, tasks, key = self.batch.slots, self.batch.tasks, NOBODY
        if position is not None:
            if level is not None:
                raise ValueError("a position has its own table, so leave out the option 'level'")
            tasks, level = (
                [open_task(position.position() if isinstance(position, Game) else position)],
                0,
            )
            self._check_fit(tasks, level)
            side = side or _side_at(tasks[0], self._side)
        elif level is not None:
            self.batch.encoder.check_room(tasks, check_level(level))
        level = NOBODY if level is None else check_level(level)
        side = codes.RANDOM_SIDE if side is None else _side_code(side, tasks)
        if position is not None:
            key = self.batch.keys_for(tasks)[0]
        for index in where:
            if (seed := seeds[index]) is not None:
                self._seed(index, seed)
            elif index not in self._seeded:
                self._seed(index, fallback + index)
        slots["next_level"][where], slots["next_side"][where] = level, side
        slots["next_task"][where] = key

    def draw_seeds(self, rng: np.random.Generator) -> None:
        for index, seed in enumerate(rng.integers(2**63, size=self.batch.size).tolist()):
            self._seed(index, seed)

    def _seed(self, index: int, seed: int) -> None:
        self.batch.seed(index, seed)
        self._seeded.add(index)

    def run(self, orders: Any, buffers: Any) -> None:
        batch, self._before = self.batch, {}
        if batch.events is not None:
            for index in np.flatnonzero((orders != codes.SKIP) & (orders != codes.SHOW)).tolist():
                if self.reward is not None and orders[index] != codes.RESET:
                    self._before[index] = self._unrewarded(index, batch.events[index])
                batch.events[index] = []
        self.ready = False  # An error from an agent or a reward leaves games in mid-step.
        batch.run(orders, buffers)
        for index in self._before:
            side = batch.reports["side"][index]
            batch.reports["reward"][index] = self._custom_reward(index, side)
        self.ready = True
        if self.after_run is not None:
            self.after_run()

    def other_sides_reward(self, index: int) -> float:
        """What the last step would have paid in the other seat."""
        report = self.batch.reports[index]
        if self.reward is None:
            return 0.0 - float(report["reward"])  # A plain minus would give -0.0.
        return self._custom_reward(index, 1 - report["side"])

    def load_actions(self, orders: Any, actions: Any, batch: tuple[int, ...], skip: Any) -> None:
        """Check a step's actions, and make orders of them. The slots to `skip` are reset."""
        encoder = self.batch.encoder
        actions = checked_actions(self._own_space, actions, encoder.shape(*batch))
        actions = actions if batch else actions[None]
        where: Any = slice(None)
        if self.actions == "text":
            where, free = np.flatnonzero(~skip), bool(self.batch.settings["free_order"][0])
            actions = self.batch.read(encoder, where, actions[where], free, self.raises)
        encoder.load_actions(orders, where, self.actions, actions)
        orders[skip] = codes.RESET
        if self.raises and (masked := encoder.first_masked(orders)):
            index, place, action = masked
            whose = f" in env {index}" if self.batch.size > 1 else ""
            raise IllegalOrder(f"action {action}{whose} is masked for {self.models(index)[place]}")

    @cached_property
    def _own_space(self) -> Space[Any]:
        """Of one model's action."""
        return self.batch.encoder.action_space(self.actions)

    def model(self, index: int) -> str:
        return self.batch.scenario(index)._forces.names[int(self.batch.slots["model"][index])]

    def models(self, index: int) -> list[str | None]:
        """Whom each row of a game's observation is about."""
        game, model = self.batch.game(index), int(self.batch.slots["model"][index])
        shown, names = (
            models_shown(game, model, self.batch.encoder.team),
            game.scenario._forces.names,
        )
        return [None if model == NOBODY else names[model] for model in shown]

    def side(self, index: int) -> str:
        """Whose model the observation is about."""
        return SIDES[int(self.batch.models["side"][index, self.batch.slots["model"][index]])]

    def order_of(self, index: int, action: int, model: str | None = None) -> Order | None:
        action = int(checked_actions(self.batch.encoder.action_space("discrete"), action, ()))
        game, menu = self.menu(index, model)
        return game._order(menu.choices["command"][action]) if menu.offered[action] else None

    def action_of(self, index: int, order: Order | str) -> int | None:
        order = _as_order(order)
        order = Order(self.model(index), "end") if order.model is None else order
        shown = self.batch.encoder.team and order.model in self.models(index)
        game, menu = self.menu(index, order.model if shown else None)
        return nearest_action(game, menu, order, self.batch.encoder.end)

    def menu(self, index: int, model: str | None = None) -> tuple[Game, Menu]:
        """Of one of the models that are shown; by default, of the next to move."""
        game, number = self.batch.game(index), int(self.batch.slots["model"][index])
        if model is not None:
            if model not in (shown := self.models(index)):
                raise ValueError(unknown("model to move", model, filter(None, shown)))
            number = game._index(model, ValueError)
        return game, self.batch.encoder.menu(game, number)

    def _unrewarded(self, index: int, last_events: list[Event]) -> tuple[Game, list[Event]]:
        """Where the next reward starts from. The first also covers what was played in the reset."""
        game, slot = self.batch.game(index), self.batch.slots[index]
        if not slot["fresh"]:
            return game, []
        dealt = Game(game.scenario, int(slot["seed"]))
        return dealt, last_events[len(dealt._opening) :]

    def _custom_reward(self, index: int, side: int) -> float:
        batch, (before, earlier) = self.batch, self._before[index]
        assert self.reward is not None
        assert batch.events is not None
        events = earlier + batch.events[index]
        reward = self.reward(before.copy(), batch.game(index), SIDES[side], events)
        if not isinstance(reward, int | float | np.number | np.bool_) or not math.isfinite(reward):
            raise ValueError(f"the reward function must return a finite number, not {reward!r}")
        return float(reward)


def _side_code(side: Any, tasks: list[Task]) -> int:
    for task in tasks:
        sides_for(side, task)
    return codes.RANDOM_SIDE if side == "random" else SIDES.index(side)


def _side_at(position: Task, asked: str) -> str:
    """The learner's: the one that the env was made with, or else the one that is to move."""
    if len(position.sides) == 1:
        return position.sides[0]
    return asked if asked != "random" else position.spec.to_move or position.spec.priority or asked


KEYWORDS = tuple(inspect.signature(EnvCore).parameters)[2:]  # Those after `size` and `threads`.
