"""`States`: a batch of games as a value."""

from collections.abc import Iterable, Sequence
from typing import Any, Self, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sbg_env._common.checks import check_whole
from sbg_env._encoding.spaces import checked_actions
from sbg_env._encoding.v1.spaces import ObservationKind
from sbg_env._engine.data.rng import INCREMENT
from sbg_env._engine.data.state import EVIL, GOOD, NOBODY, Model, State
from sbg_env._engine.data.table import Scratch
from sbg_env._engine.rules.dice import seed_game
from sbg_env._jit.records import clone, join, restored
from sbg_env._runtime.agents import Agent
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled import slots as codes
from sbg_env._runtime.compiled.slots import Settings, Slot
from sbg_env._runtime.encoders.base import NO_DRAWS, thread_scratches
from sbg_env._runtime.encoders.v1 import V1Encoder
from sbg_env._runtime.level_cache import LevelPool
from sbg_env._runtime.levels import level_numbers
from sbg_env._runtime.threads import Threads
from sbg_env._scenario.scenario import Scenario, ScenarioSource, open_tasks
from sbg_env.game import Game
from sbg_env.orders import Order

S = TypeVar("S", bound="States")

_SPACES = {kind: V1Encoder.action_space(kind) for kind in ("discrete", "continuous")}
_UNSEEN = "text"  # The loop writes only the mask for this kind.


class _Tables:
    """The scenarios that some states and all their descendants are played on."""

    def __init__(self, scenarios: list[Scenario], threads: int) -> None:
        self.scenarios, self.threads = scenarios, Threads(check_whole("num_threads", threads, 1))
        self.tasks = list(dict.fromkeys(scenario._task for scenario in scenarios))
        self.counts = np.array([len(scenario._forces.names) for scenario in scenarios])
        if not self.counts.all():
            raise ValueError(f"the scenario {scenarios[self.counts.argmin()].name!r} has no models")
        self.onlookers = np.array([scenario._forces.roster[0].side for scenario in scenarios])
        self._pool: LevelPool | None = None

    def hold(self) -> LevelPool:
        """`in_play` has each scenario's row among the built levels."""
        if self._pool is None or self._pool.lost:
            rows = np.full(len(self.scenarios), codes.UNBUILT)
            pool = LevelPool(self.tasks, level_numbers([0]), rows)
            for index, scenario in enumerate(self.scenarios):
                pool.build(scenario._task, scenario.level or 0, index, NOBODY)
            self._pool = pool
        return self._pool

    def __reduce__(self) -> tuple[Any, ...]:
        return _Tables, (self.scenarios, self.threads.count)


class States:
    """Games with both seats outside. Each method gives new states, and leaves these as they are.

    `States.of` and `States.start` make them.
    """

    def __init__(self, tables: _Tables, table: Any, states: Any, models: Any) -> None:
        self._tables, self._table, self._states = tables, table, states
        self._models = models  # A row of bytes for each game.
        self._masks: Any = None

    @classmethod
    def of(cls, games: Iterable[Game], num_threads: int = 1) -> Self:
        """Copies of these games, dice and all. They may be on any tables."""
        if isinstance(games, Game):
            raise TypeError("States.of takes a list of games, such as [game]")
        if not (games := list(games)):
            raise ValueError("the list of games is empty")
        for game in (game for game in games if not isinstance(game, Game)):
            raise TypeError(f"States are made of games, not {type(game).__name__}")
        keys = [(game.scenario._task, game.scenario.level) for game in games]
        scenarios = {key: game.scenario for key, game in zip(keys, games, strict=True)}
        tables = _Tables(list(scenarios.values()), num_threads)
        models = Model.aligned(len(games), int(tables.counts.max())).view(np.uint8)
        for row, game in zip(models, games, strict=True):
            row[: game._models.nbytes] = game._models.view(np.uint8)
        numbers = {key: number for number, key in enumerate(scenarios)}
        table = np.array([numbers[key] for key in keys])
        return cls(tables, table, join([game._state for game in games], State), models)

    @classmethod
    def start(
        cls,
        task: ScenarioSource | Sequence[ScenarioSource],
        count: int,
        seed: int = 0,
        levels: str | Iterable[int] = "train",
        num_threads: int = 1,
    ) -> Self:
        """New games: those that a vector env of this size deals when it is reset with the seed."""
        count, seed = check_whole("count", count, 1), check_whole("seed", seed, 0)
        tasks, _ = open_tasks(task)
        batch = Batch(tasks, V1Encoder(count))
        batch.set_games(tasks, level_numbers(levels, tasks))
        for index in range(count):
            batch.seed(index, seed + index)
        batch.run(np.full(count, codes.RESET), batch.encoder.new_buffers())
        return cls.of(map(batch.game, range(count)), num_threads)

    def __len__(self) -> int:
        return len(self._states)

    def __repr__(self) -> str:
        return f"<States of {len(self)} games, {self.over.sum()} of them over>"

    @property
    def to_move(self) -> NDArray[np.int64]:
        """0 for Good, 1 for Evil, and -1 where the game is over."""
        return np.where(self.over, NOBODY, self._states["decision"]["side"]).astype(np.int64)

    @property
    def over(self) -> NDArray[np.bool_]:
        return np.array(self._states["over"])

    @property
    def result(self) -> NDArray[np.int64]:
        """1 where Good has won, -1 where Evil has, and otherwise 0."""
        winners = self._states["winner"]
        return np.select([winners == GOOD, winners == EVIL], [1, -1])

    @property
    def score(self) -> NDArray[np.float64]:
        """Good's points and Evil's, a row for each game."""
        return np.array(self._states["score"])

    def games(self) -> list[Game]:
        """A copy of each. Its record starts where it stands."""
        scenarios, counts, models = self._tables.scenarios, self._tables.counts, self._records()
        return [
            Game._resume(
                scenarios[table], self._states[row : row + 1], models[row, : counts[table]]
            )
            for row, table in enumerate(self._table.tolist())
        ]

    def take(self, rows: ArrayLike, seeds: ArrayLike | np.random.Generator | None = None) -> Self:
        """These rows, which may repeat: their numbers, or a flag for each game.

        With `seeds`, they roll other dice, as `Game.copy` does. Give one for each row, one for all,
        or a generator to draw them from.
        """
        chosen = self._checked_rows(rows)
        as_bytes = self._states.view(np.uint8).reshape(len(self), State.dtype.itemsize)
        states = as_bytes.take(chosen, axis=0).view(State.dtype).reshape(-1)
        if seeds is not None:
            seed_game(states.view(np.recarray), _checked_seeds(seeds, len(chosen)))
        return type(self)(
            self._tables, self._table[chosen], states, self._models.take(chosen, axis=0)
        )

    def mask(self) -> NDArray[np.bool_]:
        """Which discrete actions the `-v1` env would offer, a row for each game."""
        if self._masks is None:
            self._show(_UNSEEN)
        return np.array(self._masks, bool)

    def observe(self, kind: ObservationKind = "flat") -> Any:
        """What the `-v1` env would show the side to move. A finished game is shown to Good."""
        if kind == "text":
            return tuple(game.describe() for game in self.games())
        return self._show(kind)

    def step(self, actions: ArrayLike) -> Self:
        """A `-v1` action for each game, discrete or continuous. A finished game stays as it is."""
        kind = "continuous" if np.shape(actions)[1:] > (1,) else "discrete"
        encoder, orders = V1Encoder(len(self), _UNSEEN), np.empty(len(self), np.int64)
        if len(self) or np.size(actions):
            checked = checked_actions(_SPACES[kind], actions, (len(self),))
            encoder.load_actions(orders, slice(None), kind, checked)
        after = type(self)(self._tables, self._table, clone(self._states), self._models.copy())
        after._run(encoder, orders, codes.AGENT)  # Nobody is in that seat, so nothing is shown.
        return after

    def play_out(self, good: Agent | str, evil: Agent | str) -> Self:
        """Each game played to its end. Scripts do so in compiled code; any other agent will do."""
        return play_out_after(self, (), good, evil)

    def __setstate__(self, saved: dict[str, Any]) -> None:
        own = {"_states": restored(saved["_states"], State), "_models": np.array(saved["_models"])}
        vars(self).update(saved | own)

    def _records(self) -> Any:
        return self._models.view(Model.dtype)

    def _checked_rows(self, rows: ArrayLike) -> Any:
        array = np.asarray(rows)
        if array.ndim != 1 or (array.dtype.kind not in "iub" and array.size):
            given = f"{array.dtype.name} of shape {array.shape}"
            raise ValueError(f"rows is a list of whole numbers or of flags, not {given}")
        if array.dtype == bool:
            if len(array) != len(self):
                raise ValueError(f"there are {len(self)} games, but {len(array)} flags")
            return np.flatnonzero(array)
        if len(wrong := array[(array < 0) | (array >= len(self))]):
            raise ValueError(f"a row is from 0 to {len(self) - 1}, not {wrong[0]}")
        return array.astype(np.int64)

    def _show(self, kind: str) -> Any:
        encoder = V1Encoder(len(self), kind, self._tables.tasks)
        buffers = self._run(encoder, np.full(len(self), codes.SHOW), codes.LEARNER)
        self._masks = buffers.masks
        return buffers.seen

    def _run(self, encoder: V1Encoder, orders: Any, seat: int) -> Any:
        """In place. To show a game changes only what its models keep to save work."""
        tables, buffers = self._tables, encoder.new_buffers()
        pool, settings, slots = tables.hold(), Settings.zeros(1), Slot.zeros(len(self))
        settings["seat"], slots["seats"], slots["fresh"] = seat, codes.LEARNER, True
        slots["model_count"] = tables.counts[self._table]
        slots["report"]["side"] = tables.onlookers[self._table]
        games = settings, NO_DRAWS, slots, self._states, self._records(), encoder.offers

        def advance(start: int, stop: int) -> int:
            loop = games, pool.arrays, thread_scratches(), orders
            return encoder.advance(loop, buffers, start, stop)

        with pool.reading:
            slots["level_row"] = pool.in_play[self._table]
            tables.threads.share(len(self), advance)
        return buffers


def play_out_after(states: S, first: Sequence[Order], good: Agent | str, evil: Agent | str) -> S:
    """As `play_out`, after giving each game a `first` order of its own, if there are any.

    That order's test takes its die from before the game's own, so that games with one seed
    roll alike afterwards, whether their first orders have a test or not.
    """
    if len(states) == 0:
        return states
    tables, table, width = states._tables, states._table, states._models.shape[1]
    batch = Batch(tables.tasks, V1Encoder(len(states), "flat"), tables.threads.count)
    batch.states[:], batch.models.view(np.uint8)[:, :width] = states._states, states._models
    keys = {task: key for key, task in enumerate(tables.tasks)}
    batch.slots["task"] = np.array([keys[scenario._task] for scenario in tables.scenarios])[table]
    levels = np.array([scenario.level or 0 for scenario in tables.scenarios])[table]
    batch.seat(levels.tolist(), states._states["dice"]["state"], GOOD, good, evil)
    batch.reports["side"], batch.slots["model_count"] = (
        tables.onlookers[table],
        tables.counts[table],
    )
    for index, order in enumerate(first):
        game = batch.game(index)
        game._check(order)
        batch.slots["command"][index] = game._command(order)[0]
        if Scratch.for_thread()["plan"]["tested"][0]:
            batch.states["dice"]["state"][index : index + 1] -= INCREMENT
    batch.run(
        np.full(len(states), codes.COMMAND if first else codes.SHOW), batch.encoder.new_buffers()
    )
    return type(states)(tables, table, batch.states, batch.models.view(np.uint8)[:, :width].copy())


def _checked_seeds(seeds: Any, count: int) -> Any:
    if isinstance(seeds, np.random.Generator):
        return seeds.integers(2**64, size=count, dtype=np.uint64)
    array = np.asarray(seeds, object if isinstance(seeds, list | tuple) else None)
    if array.shape not in ((), (count,)):
        raise ValueError(f"seeds is one number, or one for each of {count} rows, not {array.shape}")
    if array.dtype.kind not in "iu" or (array < 0).any():
        array = np.array([check_whole("a seed", seed, 0) % 2**64 for seed in array.flat], np.uint64)
    return cast(Any, np.broadcast_to(array.astype(np.uint64), count))
