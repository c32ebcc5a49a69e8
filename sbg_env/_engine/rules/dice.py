"""Dice and tests. The generator is kept in the game's own state."""

import numpy as np

from sbg_env._engine.data.log import EventKind, Result, note_side
from sbg_env._engine.data.plan import Verb
from sbg_env._engine.data.rng import below, draw
from sbg_env._engine.data.state import NOBODY, Model, State
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.might import might_for_test, spend_might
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
    elif log.supposing:
        die = 1
    else:
        die = 1 + below(table.state.dice, 6)
    note_side(log, EventKind.DIE, NOBODY, float(die))
    return die


@kernel
def modified(die: int, modifier: int) -> int:
    return min(max(die + modifier, 1), 6)


@kernel
def take_test(table: Table, model: Model, verb: Verb, modifier: int) -> Result:
    """E1, F1 and K5: a Jump, Leap, Climb or Swim test."""
    die = roll(table)
    if die == 1 and _rolls_again(model, verb):
        die = roll(table)
    model.tested = True
    score = modified(die, _bonus(model, verb) + modifier)
    might = might_for_test(model, score)
    if might > 0:
        spend_might(table, model, might)
    return _result_of(score + might)


@kernel
def _result_of(score: int) -> Result:
    return Result.FAILED if score == 1 else Result.PASSED if score < 6 else Result.FLAWLESS


@kernel
def least_die(model: Model, verb: Verb, result: Result) -> int:
    """The die that a test needs to be passed, or to be flawless; 7 if none will do."""
    if result == Result.FLAWLESS:
        score = 6 - int(model.might) * model.strives
    else:
        score = 1 if model.might > 0 else 2
    return 1 if score <= 1 else min(max(score - _bonus(model, verb), 1), 7)


@kernel
def die_for(model: Model, verb: Verb, result: Result) -> int:
    """A die with which a test is flawless, or failed, or else merely passed, if any die is."""
    if result != Result.PASSED:
        return 6 if result == Result.FLAWLESS else 1
    return min(max(3 - _bonus(model, verb), 1), 6) if verb == Verb.SWIM else 3


@kernel
def chances_of_test(model: Model, verb: Verb) -> tuple[float, float]:
    """The chances that `take_test` fails, and that it is flawless."""
    fails = (least_die(model, verb, Result.PASSED) - 1) / 6
    sixes = 7 - least_die(model, verb, Result.FLAWLESS)
    return (
        (fails / 6, min(sixes * 7 / 36, 1.0)) if _rolls_again(model, verb) else (fails, sixes / 6)
    )


@kernel
def _bonus(model: Model, verb: Verb) -> int:
    """K5 and K6."""
    if verb == Verb.SWIM:
        return int(model.swim) + (1 if model.cavalry else 0)
    return 1 if model.cave_dweller else 0


@kernel
def _rolls_again(model: Model, verb: Verb) -> bool:
    """K6."""
    return model.mountain_dweller and verb != Verb.SWIM
