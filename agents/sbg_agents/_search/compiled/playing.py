"""Plays a line: once to write it out in full, and then again and again to score it."""

import numpy as np

from sbg_agents._search.compiled.context import (
    BEFORE_FIGHTS,
    BEFORE_TEST,
    ROOT,
    Line,
    SearchContext,
    restore,
    save,
)
from sbg_env.toolkit.kernels import (
    NOBODY,
    Command,
    Edition,
    Phase,
    Result,
    Script,
    Verb,
    below,
    choose,
    copy_command,
    draw,
    heuristic_value,
    is_queued,
    kernel,
    least_die,
    may_move,
    next_model,
    next_phase,
    plan_macro,
    proceed,
    resolve,
    resolve_as,
    resolve_with,
    seed_game,
    try_simple,
)

FIGHTS = 4  # Fights are cheap beside the moves before them, so each sample rolls them this often.
MARGIN = 0.004  # For a point, to tell apart lines that win or lose alike.
BREVITY = 2e-5  # For an order, so that a plan has none to no purpose.

# What things cost, in simulations: one is a turn's moves, by both sides.
_COST_OF_LINE = 0.25
_COST_OF_FIGHTS = 0.05


@kernel
def _plan_next(context: SearchContext, line: Line, cursor: int) -> int:
    """Plan the line's next legal order, or else the tactician's. Returns how far it has read."""
    table, state = context.table, context.table.state
    busy = state.active != NOBODY and may_move(table.models[state.active])
    mover = state.active if busy else NOBODY
    while cursor < len(line) and (mover == NOBODY or line[cursor].model == mover):
        command, cursor = line[cursor], cursor + 1
        if is_queued(table, table.models[command.model]):
            if _plan(context, command):
                return cursor
            mover = command.model
    choose(table, context.nav, context.job.script, Script.TACTICIAN, mover, table.scratch.plan)
    return cursor


@kernel
def _plan(context: SearchContext, command: Command) -> bool:
    return plan_macro(context.table, context.nav, context.job.script, command, context.job.rng)


@kernel
def write_out(context: SearchContext, sketch: Line, line: Line) -> int:
    """Turn a sketch into a line, and return its length. The table must show the root position.

    A model's orders after a test are those for a flawless result. The other models' are for the
    usual one.
    """
    table, plan = context.table, context.table.scratch.plan
    cursor, length, first_test = 0, 0, NOBODY
    while next_model(table) != NOBODY:
        cursor = _plan_next(context, sketch, cursor)
        copy_command(line[length], plan.command)
        if plan.tested and first_test == NOBODY:
            save(context, BEFORE_TEST)
            first_test = length
        length += 1
        resolve_as(table, plan, Result.FLAWLESS)
        if first_test != NOBODY and not may_move(table.models[table.state.active]):
            length = _rewind(context, line, first_test, length)
            first_test = NOBODY
    context.job.spent += _COST_OF_LINE
    return length


@kernel
def _rewind(context: SearchContext, line: Line, first_test: int, length: int) -> int:
    """Play the end of a model's move again, with its tests merely passed."""
    table, plan = context.table, context.table.scratch.plan
    restore(context, BEFORE_TEST)
    model = table.models[line[first_test].model]
    for command in line[first_test:length]:
        if _plan(context, command):
            resolve_as(table, plan, Result.PASSED)
    if not may_move(model):
        return length
    try_simple(table, model, Verb.END, plan)
    copy_command(line[length], plan.command)
    resolve(table, plan)
    return length + 1


@kernel
def score_sample(context: SearchContext, line: Line, sample: int) -> float:
    """A line's score with one set of dice. Take a line's samples in order, from 0."""
    table, job, (states, models) = context.table, context.job, context.copies
    if sample == 0 or job.replayed:
        restore(context, ROOT)
        _seed(context, sample, 0)
        job.replayed = _play_moves(context, line, sample)
        save(context, BEFORE_FIGHTS)
    fights = False
    for model in models[BEFORE_FIGHTS]:
        fights |= model.engaged
    goes_on = job.to_the_end and states[ROOT].turn < table.board.turns
    rounds, total = FIGHTS if fights and not goes_on else 1, 0.0
    for round_ in range(rounds):
        restore(context, BEFORE_FIGHTS)
        _seed(context, sample, 1 + round_)
        proceed(table)
        job.spent += _COST_OF_FIGHTS
        if job.to_the_end:
            _play_to_the_end(context)
        total += _score(context)
    return total / rounds - BREVITY * _count_orders(line)


@kernel
def _count_orders(line: Line) -> int:
    count = 0
    for command in line:
        count += command.verb != Verb.END
    return count


@kernel
def _seed(context: SearchContext, sample: int, stage: int) -> None:
    seed_game(context.table.state, context.job.seed + np.uint64(sample * (FIGHTS + 1) + stage))


@kernel
def _play_moves(context: SearchContext, line: Line, sample: int) -> bool:
    """The line, and any reply. Returns whether another sample could differ."""
    table, plan = context.table, context.table.scratch.plan
    cursor, tested = 0, table.board.edition != Edition.CLASSIC  # It may take Courage.
    context.job.spent += _COST_OF_LINE
    while True:
        if next_model(table) != NOBODY:
            cursor = _plan_next(context, line, cursor)
            tested |= plan.tested
            die, model = _test_die(context, sample), table.models[plan.command.model]
            fails = plan.tested and die < least_die(model, plan.command.verb, Result.PASSED)
            cursor = len(line) if fails and context.job.adapts else cursor
            resolve_with(table, plan, die)
        elif table.state.phase == Phase.SECOND_MOVES:
            return tested
        else:
            next_phase(table)
            cursor = len(line)
            context.job.spent += 1.0 - _COST_OF_LINE


@kernel
def _test_die(context: SearchContext, sample: int) -> int:
    """In each six samples, the planned order rolls each face once, whatever else the line does."""
    table = context.table
    model, rng = table.models[table.scratch.plan.command.model], context.job.test_rng
    occasion = int(sample) // 6 << 32 | int(model.index) << 8 | int(model.orders)
    rng.state = context.job.seed ^ np.uint64(occasion)
    rng.state = draw(rng)
    return 1 + (sample + below(rng, 6)) % 6


@kernel
def _play_to_the_end(context: SearchContext) -> None:
    table, turn = context.table, context.table.state.turn
    if table.state.over:
        return
    while not table.state.over:
        choose(table, context.nav, context.job.script, Script.TACTICIAN, NOBODY, table.scratch.plan)
        resolve(table, table.scratch.plan)
        proceed(table)
    context.job.spent += 1 + table.state.turn - turn


@kernel
def _score(context: SearchContext) -> float:
    state, job = context.table.state, context.job
    if not state.over:
        return heuristic_value(context.table, context.nav, job.value, job.side)
    result = job.draw_score if state.winner == NOBODY else 1.0 * (state.winner == job.side)
    margin = min(max(state.score[job.side] - state.score[1 - job.side], -5.0), 5.0)
    return result + MARGIN * margin
