"""Agents: anything with `act`, and three kinds that the loop has a faster way to run."""

import hashlib
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal, Protocol, runtime_checkable

import numpy as np

from sbg_env._analysis.positions import asked_models, idle_order
from sbg_env._common.wording import unknown
from sbg_env._encoding.spaces import ActionKind, checked_actions
from sbg_env._encoding.v1.spaces import ObservationKind
from sbg_env._engine.data.state import NOBODY, Ask
from sbg_env._engine.data.table import Scratch
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.scripts import Script, script_order
from sbg_env._opponents.value.network import LAYERS, Weights
from sbg_env._opponents.value.weighing import PlayerScratch
from sbg_env._runtime.compiled.value import value_order
from sbg_env._runtime.dialogue import models_shown, read_reply, texts_for
from sbg_env._runtime.encoders import ENCODERS
from sbg_env._runtime.encoders.base import Encoder
from sbg_env._runtime.keywords import ControlChoice, action_kind, controls_all
from sbg_env._runtime.levels import team_size
from sbg_env._runtime.saved import (
    AGENT_FILE,
    Layers,
    agent_folder,
    is_value_network,
    read_value_network,
)
from sbg_env._scenario import library
from sbg_env._scenario.scenario import Task, check_version
from sbg_env.game import Game, _as_order
from sbg_env.orders import IllegalOrder, Order

SCRIPTS = {script.name.lower(): script for script in Script}
CHAMPION = "champion"
_OTHERS = " (for any other agent, pass sbg_agents.load(name))"


@runtime_checkable
class Agent(Protocol):
    """Anything that gives orders."""

    def act(self, game: Game, rng: np.random.Generator, model: str | None = None) -> Order:
        """An order for the side to move; for `model`, if it is given. `rng` is its only chance."""
        ...


@dataclass(frozen=True)
class ScriptedAgent:
    """A compiled script, by name."""

    name: str

    def act(self, game: Game, rng: np.random.Generator, model: str | None = None) -> Order:
        index, copy = _mover(game, model, NOBODY), game.copy()
        copy._state["script_rng"]["state"] = rng.integers(2**63)
        nav, scratch = game.scenario._route_maps.arrays(), ScriptScratch.for_thread()
        script_order(copy._arrays(), nav, scratch, SCRIPTS[self.name].value, index)
        return game._order(Scratch.for_thread()["plan"]["command"][0])


class ValueAgent:
    """A compiled player that gives the order whose results its network values most."""

    def __init__(self, layers: Layers, name: str) -> None:
        self.name, self.weights = name, Weights.aligned(1)
        for layer in LAYERS:
            self.weights[layer] = layers[layer].ravel()

    @property
    def layers(self) -> Layers:
        return {layer: self.weights[layer].reshape(shape) for layer, shape in LAYERS.items()}

    def act(self, game: Game, rng: np.random.Generator, model: str | None = None) -> Order:
        index, copy = _mover(game, model, NOBODY), game.copy(0)
        nav, scratch = game.scenario._route_maps.arrays(), PlayerScratch.for_thread()
        value_order(copy._arrays(), nav, self.weights, scratch, index)
        return game._order(Scratch.for_thread()["plan"]["command"][0])

    def __reduce__(self) -> tuple[Any, ...]:
        return ValueAgent, (self.layers, self.name)


@cache
def champion() -> ValueAgent:
    return ValueAgent(read_value_network(library.ROOT / "agents" / CHAMPION), CHAMPION)


@dataclass(frozen=True)
class PolicyAgent:
    """A batched function from observations to actions."""

    fn: Callable[[Any, Any], Any]
    observation: str
    actions: str
    version: int = 0
    together: bool = False  # For `control="all"`.
    may_wait: bool = False  # These two are for `evaluate`'s `order` and `illegal`.
    keeps_to_mask: bool = False
    places: int = 0  # The least that its team has, so that a list of tasks shows it one shape.

    @property
    def name(self) -> str:
        return str(getattr(self.fn, "__name__", type(self.fn).__name__))

    @property
    def control(self) -> str:
        return "all" if self.together else "one"

    @property
    def is_strict(self) -> bool:
        """Whether a masked action is an error."""
        return self.keeps_to_mask or self.version == 0

    def masked(self, action: int) -> IllegalOrder:
        return IllegalOrder(f"the agent {self.name} chose action {action}, which is masked")

    def encoder(self, size: int, tasks: Collection[Task], levels: Any) -> Encoder:
        team = max(team_size(tasks, levels), self.places) if self.together else 0
        return ENCODERS[self.version](size, self.observation, tasks, team)

    def decide(self, buffers: Any) -> Any:
        """One checked action for each mask."""
        with _blaming(self.name):
            chosen = self.fn(buffers.observations(self.observation), buffers.masks.astype(bool))
        try:
            space = _action_space(self.version, self.actions)
            return checked_actions(space, chosen, buffers.masks.shape[:-1])
        except ValueError as error:
            raise IllegalOrder(f"the agent {self.name} gave bad actions: {error}") from None

    def act(self, game: Game, rng: np.random.Generator, model: str | None = None) -> Order:
        index = _mover(game, model, int(game._state["decision"]["model"][0]))
        if game.phase == "declare" and model is None:  # As in an env, each hero is asked in turn.
            answers = (self.act(game, rng, hero) for hero in asked_models(game))
            return next((order for order in answers if order.model), Order(None, "pass"))
        encoder = self.encoder(1, [game.scenario._task], game.scenario.level or 0)
        buffers = encoder.show(game, index)
        if self.observation == "text":
            buffers.seen[0] = texts_for(game, index, buffers.masks[0], {})
        own = (0, models_shown(game, index, encoder.team).index(index)) if self.together else 0
        action, mask = self.decide(buffers)[own], buffers.masks[own]
        if self.actions == "continuous":
            return encoder.steer(game, index, action)
        if self.actions == "text":
            action, order, _ = read_reply(game, index, str(action), mask, False)
            if action >= len(mask):
                return order or idle_order(game, game.scenario._forces.names[index])
        if self.is_strict and not mask[action]:
            raise self.masked(action)
        return game._order(encoder.menu(game, index).choices["command"][action])


@cache
def _action_space(version: int, kind: str) -> Any:
    return ENCODERS[version].action_space(kind)


def scripted(name: str) -> Agent:
    """`"random"`, `"greedy"`, `"pathfinder"` or `"tactician"`."""
    if not isinstance(name, str) or name.lower() not in SCRIPTS:
        raise ValueError(unknown("scripted agent", name, SCRIPTS) + _OTHERS)
    return ScriptedAgent(name.lower())


def policy_agent(
    fn: Callable[[Any, Any], Any],
    observation: ObservationKind = "flat",
    actions: ActionKind = "discrete",
    version: int = 0,
    control: ControlChoice = "one",
) -> Agent:
    """An agent from a batched `fn(observations, masks) -> actions`, in the spaces of that version.

    Vector envs and `evaluate` call it once for all the games that wait for it.
    """
    if not callable(fn):
        raise TypeError(f"a policy is a function of observations and masks, not {fn!r}")
    encoder = ENCODERS[check_version(version)](observation=observation)
    kind, together = action_kind(actions, version), controls_all(control, version)
    return PolicyAgent(fn, encoder.observation, kind, encoder.version, together)


def compiled_agent(name_or_path: str | os.PathLike[str]) -> Agent:
    """A script or the champion by its name, or a run of the value learner by its folder."""
    name = str(name_or_path).lower()
    if name in SCRIPTS:
        return ScriptedAgent(name)
    if name == CHAMPION:
        return champion()
    path = os.path.expanduser(name_or_path)  # noqa: PTH111 (pathlib raises for an unknown user)
    folder = agent_folder(Path(path))
    if (folder / AGENT_FILE).is_file() and is_value_network(folder):
        return ValueAgent(read_value_network(folder), folder.resolve().name)
    raise ValueError(unknown("compiled agent", name_or_path, [*SCRIPTS, CHAMPION]) + _OTHERS)


def as_agent(agent: Agent | str) -> Agent:
    if isinstance(agent, str | os.PathLike):
        return compiled_agent(agent)
    if isinstance(agent, type) or not isinstance(agent, Agent):
        kinds = "a script's name or an object with an act method"
        raise TypeError(f"an agent is {kinds}, not {agent!r}")
    return agent


def generator_for(seed: int, side: int) -> np.random.Generator:
    """An agent's own chance in one game. It is hashed, since a generator tells its seed."""
    return np.random.default_rng(list(hashlib.sha256(f"{seed} {side}".encode()).digest()))


def consult(agent: Agent, game: Game, rng: np.random.Generator, model: str | None = None) -> Order:
    """A legal order. The agent sees a copy with other dice, so it can neither peek nor meddle."""
    with _blaming(name_of(agent)):
        copy = game.copy(int(rng.integers(2**63)))
        given = agent.act(copy, rng) if model is None else agent.act(copy, rng, model)
    try:
        order = _as_order(given)
        game._check(order)
        if model is not None and order.model not in (model, None):
            raise IllegalOrder(f"it was asked for an order for {model}")
    except (IllegalOrder, TypeError) as error:
        cause = f"the agent {name_of(agent)} gave the order '{given}': {error}"
        raise IllegalOrder(cause) from None
    return order


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"This came from the agent {name}.")
        raise


def name_of(agent: Agent) -> str:
    return str(getattr(agent, "name", type(agent).__name__))


def check_mover(game: Game, model: str | None) -> None:
    """Raises `IllegalOrder` unless that model, or given `None` some model, may take an order."""
    if model is not None and (game.phase == "move" or model not in asked_models(game)):
        game._check(Order(model, "heroic_move" if game.phase == "declare" else "end"))
    game._check(Order(None, "pass"))
    if game._state["decision"]["kind"][0] == Ask.NOTHING:
        raise IllegalOrder(f"{game.to_move} has no model left to move")


def _mover(game: Game, model: str | None, default: int) -> int:
    check_mover(game, model)
    return default if model is None else game._index(model, IllegalOrder)


def kind_of(agent: Agent) -> Literal["script", "value", "policy", "other"]:
    """How it is asked: inside the loop, for many games at once, or for one order at a time."""
    if isinstance(agent, ScriptedAgent):
        return "script"
    if isinstance(agent, ValueAgent):
        return "value"
    return "policy" if isinstance(agent, PolicyAgent) else "other"
