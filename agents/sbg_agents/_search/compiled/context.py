"""What a search works with. A *line* is a side's orders for one Move phase, grouped by model."""

from typing import Annotated, NamedTuple

import numpy as np

from sbg_env._engine.data.plan import Command
from sbg_env._engine.data.rng import Rng
from sbg_env._engine.data.state import Model, State
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows
from sbg_env._navigation.navigator import Navigator

Line = Rows[Command]

MAX_SAMPLES = 4096

# The rows of the context's positions. The table shows the live one.
POSITIONS = 4
LIVE, ROOT, BEFORE_TEST, BEFORE_FIGHTS = range(POSITIONS)


class Job(Record):
    seed: np.uint64  # Every line meets the same dice, so that luck does not choose between them.
    rng: Rng
    budget: float  # In simulations.
    spent: float
    slack: float  # How much worse a line may be and still be taken, to cross a plateau.
    draw_score: float
    samples: int
    side: int
    length: int  # Of the best line.
    to_the_end: bool  # Play whole games, instead of judging the position after this turn.
    measuring: bool  # Take the line as it is, and give each game's plain result.
    replayed: bool  # The moves before the fights were left to chance, so each sample plays them.
    scores: Annotated[Rows[float], MAX_SAMPLES]  # Of the best line, in each sample.
    trial: Annotated[Rows[float], MAX_SAMPLES]


class SearchContext(NamedTuple):
    table: Table
    nav: Navigator
    job: Job
    states: Rows[State]
    models: Rows[Rows[Model]]


@kernel
def save(context: SearchContext, row: int) -> None:
    _copy(context, row, LIVE)


@kernel
def restore(context: SearchContext, row: int) -> None:
    _copy(context, LIVE, row)


@kernel
def _copy(context: SearchContext, to: int, source: int) -> None:
    context.states[to] = context.states[source]
    models = context.models[to]
    for index, model in enumerate(context.models[source]):
        models[index] = model
