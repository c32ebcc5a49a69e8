"""Dice and tests. The generator is kept in the game's own state."""

import numpy as np

from sbg_env._engine.data.log import EventKind, Result, note_side
from sbg_env._engine.data.rng import below, draw
from sbg_env._engine.data.state import NOBODY, Model, State
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel


@kernel
def seed_game(state: State, seed: np.uint64) -> None:
    state.script_rng.state = seed
    state.dice.state = draw(state.script_rng)
    state.script_rng.state = draw(state.script_rng)


@kernel
def roll(table: Table) -> int:
    log = table.scratch.log
    if log.given_used < log.given_count:
        die = log.given[log.given_used]
        log.given_used += 1
    else:
        die = 1 + below(table.state.dice, 6)
    note_side(log, EventKind.DIE, NOBODY, float(die))
    return die


@kernel
def graded(score: int) -> Result:
    if score <= 1:
        return Result.FAILED
    return Result.PASSED if score <= 5 else Result.FLAWLESS


@kernel
def take_test(table: Table, model: Model) -> Result:
    """E1, F1 and K6: a Jump, Leap or Climb test."""
    die = roll(table)
    if die == 1 and model.mountain_dweller:
        die = roll(table)
    return graded(die + 1 if model.cave_dweller else die)


@kernel
def test_chances(model: Model) -> tuple[float, float]:
    """The chances that `take_test` fails, and that it is flawless."""
    sixes = 2.0 if model.cave_dweller else 1.0
    fails = 0.0 if model.cave_dweller else 1 / 6
    return (fails / 6, sixes * 7 / 36) if model.mountain_dweller else (fails, sixes / 6)
