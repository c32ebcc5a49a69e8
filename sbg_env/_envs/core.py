"""What the envs share: their keywords, resets, rewards and views of a game."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, cast

import numpy as np

from sbg_env._common.checks import check_choice
from sbg_env._encoding.v0.spaces import ActionKind, Buffers, ObservationKind, checked_actions
from sbg_env._envs.nearest import nearest_action
from sbg_env._game.events import Event
from sbg_env._menu.actions import ACTIONS
from sbg_env._menu.entries import Menu, menu_of
from sbg_env._runtime.agents import Agent
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.encoders import V0Encoder
from sbg_env._scenario.scenario import ScenarioSource, check_level, open_task
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game, _as_order
from sbg_env.orders import IllegalOrder, Order

RewardFunction = Callable[[Game, Game, str, list[Event]], float]
RewardChoice = Literal["score", "win"]
OrderChoice = Literal["fixed", "free"]
IllegalChoice = Literal["end", "raise"]
SideChoice = Literal["random", "good", "evil"]


class HoldsCore:
    """A part of an env. The first release pickled its core under another name."""

    _core: "EnvCore"

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update({"_core" if key == "_session" else key: saved[key] for key in saved})


class DrawsGames(HoldsCore):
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
        scenario: ScenarioSource | None = None,
        opponent: Agent | str = "pathfinder",
        side: SideChoice = "random",
        actions: ActionKind = "discrete",
        observation: ObservationKind = "flat",
        reward: RewardChoice | RewardFunction = "score",
        levels: str | Iterable[int] = "train",
        order: OrderChoice = "fixed",
        illegal: IllegalChoice = "end",
    ) -> None:
        if scenario is None:
            raise ValueError("sbg/Custom-v0 needs scenario=: a file, a mapping or a built-in name")
        self.actions = check_choice("kind of actions", actions, ActionKind)
        self.observation = check_choice("observation", observation, ObservationKind)
        check_choice("order", order, OrderChoice)
        check_choice("way to treat illegal actions", illegal, IllegalChoice)
        self.raises = illegal == "raise"
        self.reward = reward if callable(reward) else None
        if self.reward is None:
            check_choice("reward", reward, RewardChoice)
        encoder = V0Encoder(size, with_facts=observation == "entities")
        self.batch = batch = Batch(open_task(scenario), encoder, threads)
        batch.settings["side"] = self._side_code(side)
        batch.settings["free_order"], batch.settings["shaped"] = order == "free", reward == "score"
        if self.reward is not None:
            self.trace()
        self.set_task(opponent, levels)
        self._seeded: set[int] = set()
        self._before: dict[int, tuple[Game, list[Event]]] = {}  # Where custom rewards start from.
        self.ready = False  # Whether every slot waits for the learner.
        self.after_run: Callable[[], None] | None = None

    def trace(self) -> None:
        """Keep the events of each slot's last step."""
        self.batch.events = [[] for _ in range(self.batch.size)]

    def set_task(self, opponent: Agent | str | None, levels: str | Iterable[int] | None) -> None:
        seat = None if opponent is None else self.batch.seat_for(opponent)
        if levels is not None:
            self.batch.set_levels(levels)
        if seat is not None:
            self.batch.settings["opponent"] = seat
            self.batch.forget_idle_agents()

    def take_both_seats(self) -> None:
        """From the next reset on, the learner decides for its opponent too."""
        if len(self.batch.task.sides) == 1:
            name = self.batch.task.spec.name
            raise ValueError(f"{name!r} has only one side, so two cannot play; use gymnasium.make")
        self.batch.settings["opponent"] = codes.LEARNER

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
        level, side = (options or {}).get("level"), (options or {}).get("side")
        level = -1 if level is None else check_level(level)
        side = codes.RANDOM_SIDE if side is None else self._side_code(side)
        slots = self.batch.slots
        for index in where:
            if (seed := seeds[index]) is not None:
                self._seed(index, seed)
            elif index not in self._seeded:
                self._seed(index, fallback + index)
        slots["next_level"][where], slots["next_side"][where] = level, side

    def draw_seeds(self, rng: np.random.Generator) -> None:
        for index, seed in enumerate(rng.integers(2**63, size=self.batch.size).tolist()):
            self._seed(index, seed)

    def _seed(self, index: int, seed: int) -> None:
        spread = np.random.SeedSequence(seed).generate_state(1, np.uint64)
        self.batch.slots["rng"]["state"][index] = spread[0]
        self._seeded.add(index)

    def run(self, orders: Any, buffers: Buffers) -> None:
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

    def refuse_masked(self, orders: Any) -> None:
        acting = np.flatnonzero((orders >= 0) & (orders < ACTIONS))
        for index in acting[self.batch.encoder.masks[acting, orders[acting]] == 0][:1]:
            whose = f" in env {index}" if self.batch.size > 1 else ""
            raise IllegalOrder(f"action {orders[index]}{whose} is masked for {self.model(index)}")

    def model(self, index: int) -> str:
        return self.batch.task.names[int(self.batch.slots["model"][index])]

    def side(self, index: int) -> str:
        """Whose model the observation is about."""
        return SIDES[self.batch.task.roster[int(self.batch.slots["model"][index])].side]

    def order_of(self, index: int, action: int) -> Order | None:
        action = int(checked_actions("discrete", action, ()))
        game, menu = self.menu(index)
        return game._order(menu.choices["command"][action]) if menu.offered[action] else None

    def action_of(self, index: int, order: Order | str) -> int | None:
        order = _as_order(order)
        game, menu = self.menu(index)
        order = Order(self.model(index), "end") if order.model is None else order
        return nearest_action(game, menu, order)

    def menu(self, index: int) -> tuple[Game, Menu]:
        game, model = self.batch.game(index), int(self.batch.slots["model"][index])
        return game, menu_of(game._arrays(), game.scenario._route_maps, model)

    def _side_code(self, side: Any) -> int:
        manned = self.batch.task.sides
        if check_choice("side", side, SideChoice) == "random":
            return codes.RANDOM_SIDE if len(manned) == 2 else SIDES.index(manned[0])
        if side not in manned:
            raise ValueError(f"{side} has no models in {self.batch.task.spec.name!r}")
        return SIDES.index(side)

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


KEYWORDS = tuple(inspect.signature(EnvCore).parameters)[2:]  # Those after `size` and `threads`.
