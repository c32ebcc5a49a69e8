"""Plays a line: once to write it out in full, and then again and again to score it."""

import numpy as np

from sbg_agents._search.compiled.context import (
    BEFORE_FIGHTS,
    BEFORE_TEST,
    ROOT,
    Bench,
    Line,
    restore,
    save,
)
from sbg_agents._search.compiled.heuristic import prospects
from sbg_agents._search.compiled.sketching import plan_wish
from sbg_env._engine.data.plan import Verb, Verdict, copy_command
from sbg_env._engine.data.rng import below, draw
from sbg_env._engine.data.state import NOBODY, Model, may_move
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_simple
from sbg_env._engine.rules.dice import seed_game
from sbg_env._engine.rules.orders import plan_command, resolve
from sbg_env._engine.rules.swimming import swim_bonus
from sbg_env._engine.rules.turn import next_model, proceed
from sbg_env._jit.decorators import kernel
from sbg_env._menu.actions import facing
from sbg_env._opponents.scripts import Script, choose

FIGHTS = 4  # Fights are cheap beside the moves before them, so each sample rolls them this often.
MARGIN = 0.004  # For a point, to tell apart lines that win or lose alike.
BREVITY = 2e-5  # For an order, so that a plan has none to no purpose.

# What things cost, in simulations: one is a turn's moves, by both sides.
_COST_OF_LINE = 0.25
_COST_OF_FIGHTS = 0.05
_FLAWLESS = 6


@kernel
def _plan_next(bench: Bench, line: Line, cursor: int) -> int:
    """Plan the line's next legal order, or else the tactician's. Returns how far it has read."""
    table, state = bench.table, bench.table.state
    busy = state.active != NOBODY and may_move(table.models[state.active])
    mover = state.active if busy else NOBODY
    while cursor < len(line) and (mover == NOBODY or line[cursor].model == mover):
        command, cursor = line[cursor], cursor + 1
        model = table.models[command.model]
        if not may_move(model):
            continue
        if command.verb > Verb.PASS:
            if plan_wish(bench, model, command):
                return cursor
        elif plan_command(table, command, table.work.plan) == Verdict.LEGAL:
            return cursor
        mover = command.model
    choose(table, bench.guide, Script.TACTICIAN, mover, table.work.plan)
    return cursor


@kernel
def _resolve_with(table: Table, die: int) -> bool:
    """Returns whether the order rolled the die."""
    log = table.work.log
    log.given[0], log.given_used, log.given_count = die, 0, 1
    resolve(table, table.work.plan)
    log.given_count = 0
    return log.given_used > 0


@kernel
def write_out(bench: Bench, sketch: Line, line: Line) -> int:
    """Turn a sketch into a line, and return its length. The table must show the root position.

    A model's orders after a test are those for a flawless result. The other models' are for the
    usual one.
    """
    table, plan = bench.table, bench.table.work.plan
    cursor, length, first_test = 0, 0, NOBODY
    while next_model(table) != NOBODY:
        cursor = _plan_next(bench, sketch, cursor)
        copy_command(line[length], plan.command)
        if plan.tested and first_test == NOBODY:
            save(bench, BEFORE_TEST)
            first_test = length
        length += 1
        _resolve_with(table, _FLAWLESS)
        if first_test != NOBODY and not may_move(table.models[table.state.active]):
            length = _rewind(bench, line, first_test, length)
            first_test = NOBODY
    bench.job.spent += _COST_OF_LINE
    return length


@kernel
def passing_die(model: Model, swims: bool) -> int:
    """A die with which a test is merely passed."""
    return min(max(3 - swim_bonus(model), 1), 6) if swims else 3


@kernel
def _rewind(bench: Bench, line: Line, first_test: int, length: int) -> int:
    """Play the end of a model's move again, with its tests merely passed."""
    table, plan = bench.table, bench.table.work.plan
    restore(bench, BEFORE_TEST)
    model = table.models[line[first_test].model]
    for command in line[first_test:length]:
        if plan_command(table, command, plan) == Verdict.LEGAL:
            _resolve_with(table, passing_die(model, command.verb == Verb.SWIM))
    if not may_move(model):
        return length
    try_simple(table, model, Verb.END, plan)
    copy_command(line[length], plan.command)
    resolve(table, plan)
    return length + 1


@kernel
def score_sample(bench: Bench, line: Line, sample: int) -> float:
    """A line's score with one set of dice. Take a line's samples in order, from 0."""
    table, job = bench.table, bench.job
    if sample == 0 or job.replayed:
        restore(bench, ROOT)
        _seed(bench, sample, 0)
        job.replayed = _play_moves(bench, line, sample)
        save(bench, BEFORE_FIGHTS)
    fights = False
    for model in bench.models[BEFORE_FIGHTS]:
        fights |= model.engaged
    goes_on = job.to_the_end and bench.states[ROOT].turn < table.board.turns
    rounds, total = FIGHTS if fights and not (goes_on or job.measuring) else 1, 0.0
    for round_ in range(rounds):
        restore(bench, BEFORE_FIGHTS)
        _seed(bench, sample, 1 + round_)
        proceed(table)
        job.spent += _COST_OF_FIGHTS
        if job.to_the_end:
            _play_to_the_end(bench)
        total += _score(bench)
    return total / rounds - (0.0 if job.measuring else BREVITY * _deeds(line))


@kernel
def _deeds(line: Line) -> int:
    count = 0
    for command in line:
        count += command.verb != Verb.END
    return count


@kernel
def _seed(bench: Bench, sample: int, stage: int) -> None:
    seed_game(bench.table.state, bench.job.seed + np.uint64(sample * (FIGHTS + 1) + stage))


@kernel
def _play_moves(bench: Bench, line: Line, sample: int) -> bool:
    """The line, and any reply. Returns whether anyone took a test."""
    table, state = bench.table, bench.table.state
    cursor, tested = 0, False
    bench.job.spent += _COST_OF_LINE
    while True:
        if next_model(table) == NOBODY:
            if state.to_move != state.priority:
                return tested
            state.to_move, state.active, cursor = 1 - state.priority, NOBODY, len(line)
            bench.job.spent += 1.0 - _COST_OF_LINE
            continue
        cursor = _plan_next(bench, line, cursor)
        tested |= _resolve_with(table, _test_die(bench, sample))


@kernel
def _test_die(bench: Bench, sample: int) -> int:
    """In each six samples, the planned order rolls each face once, whatever else the line does."""
    table = bench.table
    model, whim = table.models[table.work.plan.command.model], table.state.whim
    occasion = int(sample) // 6 << 32 | int(model.index) << 8 | int(model.orders)
    whim.state = bench.job.seed ^ np.uint64(occasion)
    whim.state = draw(whim)
    return 1 + (sample + below(whim, 6)) % 6


@kernel
def _play_to_the_end(bench: Bench) -> None:
    table, turn = bench.table, bench.table.state.turn
    if table.state.over:
        return
    while not table.state.over:
        choose(table, bench.guide, Script.TACTICIAN, NOBODY, table.work.plan)
        resolve(table, table.work.plan)
        proceed(table)
    bench.job.spent += 1 + table.state.turn - turn


@kernel
def _score(bench: Bench) -> float:
    state, job = bench.table.state, bench.job
    if not state.over:
        return prospects(bench.table, bench.guide, job.side)
    result = job.draw_score if state.winner == NOBODY else 1.0 * (state.winner == job.side)
    margin = min(max(facing(job.side) * (state.score[0] - state.score[1]), -5.0), 5.0)
    return result + (0.0 if job.measuring else MARGIN * margin)
