"""`Game`: the checked door to the engine."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from operator import index
from typing import Any, NamedTuple, Self

import numpy as np

from sbg_env._common.wording import unknown
from sbg_env._engine import entries
from sbg_env._engine.data.plan import Command, Verb, Verdict
from sbg_env._engine.data.state import NOBODY, Phase, Status
from sbg_env._engine.data.table import Scratch
from sbg_env._engine.entries import Stage
from sbg_env._engine.rules.dice import seed_game
from sbg_env._game.events import VERBS, Event, read_log
from sbg_env._game.odds import Rehearsals, Rolls
from sbg_env._game.pickling import restored_games
from sbg_env._game.position import write_position
from sbg_env._game.records import Step, checked_dice, read_record, write_record
from sbg_env._game.refusals import explain
from sbg_env._jit.records import clone
from sbg_env._menu.entries import menu_of
from sbg_env._scenario.editions import POINTS
from sbg_env._scenario.scenario import Scenario, ScenarioSource, load_scenario
from sbg_env._scenario.values import SIDES
from sbg_env.orders import IllegalOrder, Order

__all__ = ["Game", "ModelView", "Outcome"]

_STATUSES = [status.name.lower() for status in Status]
_PHASES = {Phase.PRIORITY: "priority", Phase.DECLARATIONS: "declare"}
_WORDS = "heroic_move", "heroic_march", "strive", "alone"


@dataclass(frozen=True, slots=True)
class ModelView:
    """A model as it stood when it was asked for."""

    name: str
    side: str
    profile: str
    x: float
    y: float
    z: float
    move_left: float
    wounds: int
    prone: bool
    on_face: bool
    engaged: bool
    status: str
    might: int = 0
    will: int = 0
    fate: int = 0

    def __setstate__(self, values: list[Any]) -> None:
        self.__init__(*values)  # type: ignore[misc]  # The first release pickled fewer.


class Outcome(NamedTuple):
    """One distinct result of an order."""

    probability: float
    events: list[Event]
    game: "Game"


class _History(NamedTuple):
    """A linked list, so that copies share their past."""

    step: Step
    before: "_History | None"


class Game:
    """One game. The same scenario, seed and orders always give the same game."""

    __slots__ = ("_history", "_models", "_opening", "_scenario", "_start", "_state")

    def __init__(self, scenario: ScenarioSource, seed: int | None = None) -> None:
        self._scenario = load_scenario(scenario)
        layout = self._scenario._layout
        self._state, self._models = clone(layout.state), clone(layout.models)
        with _Logging(()) as log:
            entries.start(self._arrays(), _as_seed(seed))
        self._begin_record(read_log(log, self._scenario._forces.names))

    @classmethod
    def _resume(cls, scenario: Scenario, state: Any, models: Any) -> Self:
        """A game with a copy of this state. Its record starts here."""
        game = cls.__new__(cls)
        game._scenario, game._state, game._models = scenario, clone(state), clone(models)
        game._begin_record([])
        return game

    def _begin_record(self, opening: list[Event]) -> None:
        self._start = clone(self._state), clone(self._models)
        self._opening = tuple(opening)
        self._history: _History | None = None

    @property
    def scenario(self) -> Scenario:
        return self._scenario

    @property
    def turn(self) -> int:
        return int(self._state["turn"][0])

    @property
    def phase(self) -> str | None:
        """`"priority"`, `"declare"` or `"move"`; `None` once the game is over."""
        return None if self.over else _PHASES.get(self._state["phase"][0], "move")

    @property
    def broken(self) -> dict[str, bool]:
        return dict(zip(SIDES, map(bool, self._state["broken"][0]), strict=True))

    @property
    def to_move(self) -> str | None:
        """The side that must decide; `None` once the game is over."""
        return None if self.over else SIDES[self._state["decision"]["side"][0]]

    @property
    def score(self) -> dict[str, float]:
        return dict(zip(SIDES, self._state["score"][0].tolist(), strict=True))

    @property
    def over(self) -> bool:
        return bool(self._state["over"][0])

    @property
    def winner(self) -> str | None:
        """`None` until the end, and in a draw."""
        side = self._state["winner"][0]
        return None if side == NOBODY else SIDES[side]

    @property
    def models(self) -> tuple[ModelView, ...]:
        """Good's and then Evil's, including those off the table."""
        return tuple(self._views(slice(None)))

    def model(self, name: str) -> ModelView:
        number = self._index(name, KeyError)
        return next(self._views(slice(number, number + 1)))

    def options(self, model: str) -> list[Order]:
        """The orders that the discrete action space offers a model now; none if it may not move."""
        menu = menu_of(self._arrays(), self._scenario._route_maps, self._index(model, KeyError))
        orders = [self._order(command) for command in menu.choices["command"][menu.offered]]
        words = () if self._scenario._spec.is_classic else _WORDS
        return orders + [order for word in words if self._is_legal(order := Order(model, word))]

    def describe(self, model: str | None = None) -> str:
        """The position in words, with the orders and odds of a model, or of the next to move."""
        from sbg_env._text.description import describe  # It asks questions of a `Game`.

        return describe(self, model)

    def play(self, order: Order | str, dice: Iterable[int] = ()) -> list[Event]:
        """Carry out an order, and all that follows without a decision.

        `dice` are the first dice rolled; any more come from the game's generator. An illegal order
        raises `IllegalOrder` and changes nothing.
        """
        order = _as_order(order)
        events = self._run(order, checked_dice(dice), Stage.PROCEED)
        self._history = _History(Step(order, tuple(events)), self._history)
        return events

    def odds(self, order: Order | str) -> list[Outcome]:
        """Each distinct result of the order itself, with its exact probability.

        The games roll fresh dice, so where the order ends the declarations, a side's moves or the
        turn, each is one sample of what follows. This game does not change.
        """
        order = _as_order(order)
        results = self._distinct_rolls(order)
        fresh = np.random.SeedSequence(int(self._state["dice"]["state"][0]))
        games = [self.copy(seed) for seed in fresh.generate_state(len(results), np.uint64).tolist()]
        return [
            Outcome(float(rolls.probability), game.play(order, rolls.dice), game)
            for rolls, game in zip(results, games, strict=True)
        ]

    def copy(self, seed: int | None = None) -> Self:
        """An independent game. With a seed it rolls other dice."""
        game = self.__class__.__new__(self.__class__)
        game._scenario, game._start = self._scenario, self._start
        game._opening, game._history = self._opening, self._history
        game._state, game._models = clone(self._state), clone(self._models)
        if seed is not None:
            with np.errstate(over="ignore"):
                seed_game(game._state[0], _as_seed(seed))
        return game

    def position(self) -> dict[str, Any]:
        """The game as it stands, as a JSON-ready scenario."""
        return write_position(self._scenario, self._state[0], self._models)

    def record(self) -> dict[str, Any]:
        """The starting position and every order since, with its dice and events; JSON-ready."""
        state, models = self._start
        start = write_position(self._scenario, state[0], models)
        return write_record(start, self._opening, self._steps())

    @classmethod
    def replay(cls, record: Mapping[str, Any]) -> Self:
        """Rebuild a game from its record. Raises `ValueError` at the first order that differs."""
        start, opening, steps = read_record(record)
        game = cls(start, seed=0)
        game._opening = opening
        for number, step in enumerate(steps, 1):
            try:
                difference = step.difference(game.play(step.order, step.dice))
            except IllegalOrder as refusal:
                difference = f"it is refused: {refusal}"
            if difference:
                raise ValueError(
                    f"order {number} of the record, '{step.order}', differs: {difference}"
                )
        return game

    def __repr__(self) -> str:
        status = (
            f"{self.to_move} to move" if not self.over else f"won by {self.winner or 'neither'}"
        )
        good, evil = self.score.values()
        return f"<Game {self._scenario.name!r}, turn {self.turn}, {status}, {good:g}-{evil:g}>"

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: Any) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        # A long linked list would overflow pickle's stack.
        return self._scenario, self._state, self._models, self._start, self._opening, self._steps()

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        self._scenario, state, models, start, self._opening, steps = saved
        self._state, self._models = restored_games(state, models)
        self._start = restored_games(*start)
        self._history = None
        for step in steps:
            self._history = _History(step, self._history)

    def _distinct_rolls(self, order: Order) -> list[Rolls]:
        """Ways to roll that leave every model the same count as one."""

        def rehearse(dice: tuple[int, ...]) -> list[Event]:
            return self.copy()._run(order, dice, Stage.RESOLVE)

        results: dict[bytes, Rolls] = {}
        for rolls in Rehearsals(rehearse, self._defence).ways():
            trial = self.copy()
            trial._run(order, rolls.dice, Stage.RESOLVE)
            key = trial._models.tobytes()
            same = results.get(key, rolls._replace(probability=0))
            results[key] = same._replace(probability=same.probability + rolls.probability)
        return list(results.values())

    def _steps(self) -> list[Step]:
        steps, history = [], self._history
        while history is not None:
            steps.append(history.step)
            history = history.before
        return steps[::-1]

    def _arrays(self) -> entries.Arrays:
        layout = self._scenario._layout
        return (
            self._state,
            self._models,
            layout.board,
            layout.faces,
            layout.patches,
            Scratch.for_thread(),
        )

    def _index(self, name: str, error: type[Exception]) -> int:
        indices = self._scenario._forces.indices
        if not isinstance(name, str) or name not in indices:
            raise error(unknown("model", name, indices))
        return indices[name]

    def _defence(self, name: str) -> int:
        return int(self._models["defence"][self._index(name, KeyError)])

    def _views(self, which: slice) -> Iterator[ModelView]:
        fields: tuple[str, ...] = (
            "x",
            "y",
            "z",
            "move_left",
            "wounds",
            "prone",
            "on_face",
            "engaged",
            "status",
        )
        fields += POINTS
        columns = (self._models[field][which].tolist() for field in fields)
        for entry, *values, status, might, will, fate in zip(
            self._scenario._forces.roster[which], *columns, strict=True
        ):
            identity = entry.name, SIDES[entry.side], entry.troops.profile
            yield ModelView(*identity, *values, _STATUSES[status], might, will, fate)  # type: ignore[call-arg]

    def _command(self, order: Order) -> Any:
        model, *targets = (
            NOBODY if name is None else self._index(name, IllegalOrder)
            for name in (order.model, *order.targets, None, None)[:3]
        )
        if targets[0] == targets[1] != NOBODY:
            raise IllegalOrder(f"{order.model} cannot charge {order.targets[0]} twice over")
        x, y = order.point or (0.0, 0.0)
        row = x, y, VERBS.index(order.verb), model, *targets, order.point is not None
        return np.array([row], Command.dtype)

    def _order(self, command: Any) -> Order:
        x, y, verb, model, *targets, has_point = command.tolist()
        names = self._scenario._forces.names
        return Order(
            None if verb in (Verb.PASS, Verb.YIELD) else names[model],
            VERBS[verb],
            (x, y) if has_point else None,
            tuple(names[target] for target in targets if target != NOBODY),
        )

    def _is_legal(self, order: Order) -> bool:
        return entries.play(self._arrays(), self._command(order), Stage.PLAN.value) == Verdict.LEGAL

    def _check(self, order: Order) -> None:
        self._run(order, (), Stage.PLAN)

    def _run(self, order: Order, dice: tuple[int, ...], stage: Stage) -> list[Event]:
        command, arrays, names = self._command(order), self._arrays(), self._scenario._forces.names
        with _Logging(dice) as log:
            verdict = Verdict(entries.play(arrays, command, stage.value))
        if verdict != Verdict.LEGAL:
            model = self._models[command["model"][0]] if order.model else None
            raise IllegalOrder(explain(verdict, order, arrays[-1][0].plan, model, names))
        return read_log(log, names)


class _Logging:
    """Switches this thread's log on, with some dice to roll first."""

    def __init__(self, dice: tuple[int, ...]) -> None:
        self._log, self._dice = Scratch.for_thread()["log"][0], dice

    def __enter__(self) -> Any:
        log = self._log
        log["on"], log["count"], log["given_used"], log["given_count"] = True, 0, 0, len(self._dice)
        if self._dice:
            log["given"][: len(self._dice)] = self._dice
        return log

    def __exit__(self, *error: object) -> None:
        self._log["on"], self._log["given_count"] = False, 0


def _as_order(order: Order | str) -> Order:
    if isinstance(order, str):
        return Order.parse(order)
    if not isinstance(order, Order):
        raise TypeError(f"an order is an Order or its text, not {order!r}")
    return order


def _as_seed(seed: int | None) -> np.uint64:
    if seed is None:
        return np.uint64(secrets.randbits(64))
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise ValueError(f"a seed is a whole number, 0 or more, not {seed!r}")
    return np.uint64(index(seed) % 2**64)
