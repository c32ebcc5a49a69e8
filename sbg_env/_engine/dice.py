"""Chance. The generator is SplitMix64, kept in the game's own state."""

import numpy as np

from sbg_env._engine.jit import kernel
from sbg_env._engine.log import Happening, Result, note_side
from sbg_env._engine.state import NOBODY, Model, State, Stream
from sbg_env._engine.table import Table

_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX_A = np.uint64(0xBF58476D1CE4E5B9)
_MIX_B = np.uint64(0x94D049BB133111EB)


@kernel
def draw(stream: Stream) -> np.uint64:
    stream.state += _STEP
    bits = stream.state
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_A
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_B
    return bits ^ (bits >> np.uint64(31))


@kernel
def uniform(stream: Stream) -> float:
    return float(draw(stream) >> np.uint64(11)) * 2.0**-53


@kernel
def below(stream: Stream, count: int) -> int:
    return int(uniform(stream) * count)


@kernel
def seed_game(state: State, seed: np.uint64) -> None:
    state.whim.state = seed
    state.dice.state = draw(state.whim)
    state.whim.state = draw(state.whim)


@kernel
def roll(table: Table) -> int:
    log = table.work.log
    if log.given_used < log.given_count:
        die = log.given[log.given_used]
        log.given_used += 1
    else:
        die = 1 + below(table.state.dice, 6)
    note_side(log, Happening.DIE, NOBODY, float(die))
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
