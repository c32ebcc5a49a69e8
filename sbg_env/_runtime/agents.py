"""Agents: anything with `act`, and two kinds that the loop has a faster way to run."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal, Protocol, runtime_checkable

import numpy as np

from sbg_env._common.checks import check_choice
from sbg_env._common.wording import unknown
from sbg_env._encoding.v0.scratch import ViewScratch
from sbg_env._encoding.v0.spaces import ActionKind, Buffers, ObservationKind, checked_actions
from sbg_env._engine.data.state import NOBODY, Ask
from sbg_env._engine.data.table import Scratch
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.scripts import Script, script_order
from sbg_env._runtime.compiled.v0 import steer
from sbg_env._runtime.encoders import V0Encoder
from sbg_env.game import Game, _as_order
from sbg_env.orders import IllegalOrder, Order

SCRIPTS = {script.name.lower(): script for script in Script}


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


@dataclass(frozen=True)
class PolicyAgent:
    """A batched function from observations to actions."""

    fn: Callable[[Any, Any], Any]
    observation: str
    actions: str

    @property
    def name(self) -> str:
        return str(getattr(self.fn, "__name__", type(self.fn).__name__))

    def decide(self, buffers: Buffers) -> Any:
        """One checked action for each row."""
        with _blaming(self.name):
            chosen = self.fn(buffers.observations(self.observation), buffers.masks.astype(bool))
        try:
            actions = checked_actions(self.actions, chosen, (len(buffers.masks),))
        except ValueError as error:
            raise IllegalOrder(f"the agent {self.name} gave bad actions: {error}") from None
        if self.actions == "discrete":
            masked = actions[buffers.masks[np.arange(len(actions)), actions] == 0]
            if len(masked):
                cause = f"the agent {self.name} chose action {masked[0]}, which is masked"
                raise IllegalOrder(cause)
        return actions

    def act(self, game: Game, rng: np.random.Generator, model: str | None = None) -> Order:
        index = _mover(game, model, int(game._state["decision"]["model"][0]))
        # With facts, the menu has every order in full. The policy may itself use the scratch.
        buffers = V0Encoder(1, with_facts=True).show(game, index)
        commands = ViewScratch.for_thread()["menu"]["choices"]["command"][0].copy()
        action = self.decide(buffers)[0]
        if self.actions == "discrete":
            return game._order(commands[action])
        steer(game._arrays(), index, action.astype(np.float64))
        return game._order(Scratch.for_thread()["plan"]["command"][0])


def scripted(name: str) -> Agent:
    """`"random"`, `"greedy"`, `"pathfinder"` or `"tactician"`."""
    if not isinstance(name, str) or name.lower() not in SCRIPTS:
        others = " (for any other agent, pass sbg_agents.load(name))"
        raise ValueError(unknown("scripted agent", name, SCRIPTS) + others)
    return ScriptedAgent(name.lower())


def policy_agent(
    fn: Callable[[Any, Any], Any],
    observation: ObservationKind = "flat",
    actions: ActionKind = "discrete",
) -> Agent:
    """An agent from a batched `fn(observations, masks) -> actions`.

    Vector envs and `evaluate` call it once for all the games that wait for it.
    """
    if not callable(fn):
        raise TypeError(f"a policy is a function of observations and masks, not {fn!r}")
    observation_kind = check_choice("observation", observation, ObservationKind)
    return PolicyAgent(fn, observation_kind, check_choice("kind of actions", actions, ActionKind))


def as_agent(agent: Agent | str) -> Agent:
    if isinstance(agent, str):
        return scripted(agent)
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
    game._check(Order(model, "end") if model is not None else Order(None, "pass"))
    if game._state["decision"]["kind"][0] != Ask.ORDER:
        raise IllegalOrder(f"{game.to_move} has no model left to move")


def _mover(game: Game, model: str | None, default: int) -> int:
    check_mover(game, model)
    return default if model is None else game._index(model, IllegalOrder)


def kind_of(agent: Agent) -> Literal["script", "policy", "other"]:
    """How it is asked: inside the loop, for many games at once, or for one order at a time."""
    if isinstance(agent, ScriptedAgent):
        return "script"
    return "policy" if isinstance(agent, PolicyAgent) else "other"
