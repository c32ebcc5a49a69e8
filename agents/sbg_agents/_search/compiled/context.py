"""What a search works with. A *line* is a side's orders for one Move phase, grouped by model."""

from typing import Annotated, NamedTuple

import numpy as np

from sbg_env.toolkit.kernels import (
    Command,
    Copies,
    Navigator,
    Record,
    Rng,
    Rows,
    ScriptScratch,
    Table,
    ValueScratch,
    copy_game,
    kernel,
)

Line = Rows[Command]

MAX_SAMPLES = 4096

# The rows of the copies of the game. The table shows the live one.
POSITIONS = 4
LIVE, ROOT, BEFORE_TEST, BEFORE_FIGHTS = range(POSITIONS)


class Job(Record):
    """What a search is asked for, how far it has got, and its scratch space."""

    script: ScriptScratch
    value: ValueScratch
    seed: np.uint64  # Every line meets the same dice, so that luck does not choose between them.
    rng: Rng
    test_rng: Rng
    budget: float  # In simulations.
    spent: float
    slack: float  # How much worse a line may be and still be taken, to cross a plateau.
    draw_score: float
    samples: int
    side: int
    length: int  # Of the best line.
    to_the_end: bool  # Play whole games, instead of judging the position after this turn.
    adapts: bool  # After a failed test, the tactician gives the rest of the orders afresh.
    replayed: bool  # The moves before the fights were left to chance, so each sample plays them.
    scores: Annotated[Rows[float], MAX_SAMPLES]  # Of the best line, in each sample.
    trial: Annotated[Rows[float], MAX_SAMPLES]


class SearchContext(NamedTuple):
    """A search's table, routes and job, and its saved copies of the game."""

    table: Table
    nav: Navigator
    job: Job
    copies: Copies


@kernel
def save(context: SearchContext, row: int) -> None:
    copy_game(context.copies, row, LIVE)


@kernel
def restore(context: SearchContext, row: int) -> None:
    copy_game(context.copies, LIVE, row)
