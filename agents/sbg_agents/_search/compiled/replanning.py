"""Improves a line by the value network: a few models at a time think again, seeing all the rest.

Every test is played as passed, and the merit of that luck is taken off again. So a line leads to
one position, and only the fights are rolled.
"""

from typing import Annotated, NamedTuple

from sbg_agents._search.compiled.context import BEFORE_FIGHTS, LIVE, ROOT, Line
from sbg_env.toolkit.kernels import (
    NOBODY,
    Command,
    Copies,
    Player,
    PlayerScratch,
    Record,
    Rng,
    Rows,
    SearchArrays,
    Verdict,
    Weights,
    appraise,
    below,
    copy_command,
    copy_game,
    draw,
    entry,
    fidgets,
    final_value,
    is_queued,
    kernel,
    may_move,
    merit,
    navigator_of,
    next_model,
    on_table,
    plan_best,
    plan_command,
    play_as_passed,
    proceed,
    seed_game,
    table_of,
    toll_of,
    uniform,
)

MOST_FREED = 3
NOISE = 0.012
NEIGHBOURHOOD = 6.0  # Inches of chance in the choice of the models that think again together.
ROLLS = 32
LAST_ROLLS = 256  # Each ends the game, so they are noisier, but need no network.


class Replanning(Record):
    """What a search is asked for, and how far it has got."""

    rng: Rng
    dice: Rng  # The same for every line, so that luck does not choose between them.
    work: int  # Its budget, in the appraisal's units.
    starts_wild: bool  # It forgets the line that it is given, and begins with a noisy one.
    hasty: bool  # It plays no reply, and rolls no fights.
    draw_score: float
    length: int  # Of the best line.
    written: int  # Of the line that is being played.
    discount: float  # That line's luck, and the tolls of its orders.
    freed: Annotated[Rows[int], MOST_FREED]


class _Context(NamedTuple):
    """The player, its job, and its copies of the game."""

    player: Player
    job: Replanning
    copies: Copies


@entry
def replan(
    arrays: SearchArrays,
    weights: Rows[Weights],
    scratch: Rows[PlayerScratch],
    jobs: Rows[Replanning],
    lines: Rows[Line],
) -> float:
    """Complete and improve the first line, in place. Returns its merit."""
    table, job, best, trial = table_of(arrays[0]), jobs[0], lines[0], lines[1]
    player = Player(table, navigator_of(arrays[1]), arrays[0][0], weights[0], scratch[0])
    context, appraisal = _Context(player, job, arrays[2]), scratch[0].appraisal
    stop, most, job.freed[:] = appraisal.work + job.work, -1e9, NOBODY
    player.scratch.style.rng.state = draw(job.rng)
    noise, job.length = NOISE * job.starts_wild, 0 if job.starts_wild else job.length
    while True:
        worth = _play_line(context, best[: job.length], trial, noise)
        if worth > most:
            most, job.length = worth, job.written
            for index in range(job.length):
                copy_command(best[index], trial[index])
        if appraisal.work >= stop:
            break
        _free_some(context, best[: job.length])
        noise = NOISE * uniform(job.rng)
    if job.hasty:
        return most
    job.freed[:] = NOBODY
    _play_line(context, best[: job.length], trial, 0.0)
    return _merit_after_fights(context)


@kernel
def _free_some(context: _Context, line: Line) -> None:
    """One of the line's models, and up to two of its neighbours."""
    job, models = context.job, context.player.table.models
    copy_game(context.copies, LIVE, ROOT)
    job.freed[:] = NOBODY
    job.freed[0] = line[below(job.rng, len(line))].model
    first = models[job.freed[0]]
    for place in range(1, 1 + below(job.rng, MOST_FREED)):
        least = 1e9
        for model in models:
            if model.side == first.side and may_move(model) and not _is_freed(job, model.index):
                distance = abs(model.x - first.x) + abs(model.y - first.y)
                distance += NEIGHBOURHOOD * uniform(job.rng)
                if distance < least:
                    least, job.freed[place] = distance, model.index


@kernel
def _is_freed(job: Replanning, index: int) -> bool:
    found = False
    for freed in job.freed:
        found |= freed == index
    return found


@kernel
def _play_line(context: _Context, line: Line, out: Line, noise: float) -> float:
    """What is still legal of a line, with new orders for the freed models and for any left over.

    The freed ones go last as a rule, since they can then see where all the others stand.
    """
    player, job, table = context.player, context.job, context.player.table
    copy_game(context.copies, LIVE, ROOT)
    job.written, job.discount, player.scratch.style.noise = 0, 0.0, noise
    active = table.state.active
    if active != NOBODY:  # Another's order would end its move.
        if _is_freed(job, active) or len(line) == 0 or line[0].model != active:
            _improvise(context, active, out)
    elif below(job.rng, 4) == 0:
        _improvise_freed(context, out)
    for command in line:
        if not _is_freed(job, command.model):
            _obey(context, command, out)
    _improvise_freed(context, out)
    while next_model(table) != NOBODY:
        plan_best(player, NOBODY)
        _carry_out(context, out)
    player.scratch.style.noise = 0.0
    return _merit(context, table.state.decision.side) - job.discount


@kernel
def _improvise_freed(context: _Context, out: Line) -> None:
    for index in context.job.freed:
        if index != NOBODY and on_table(context.player.table.models[index]):
            _improvise(context, index, out)


@kernel
def _improvise(context: _Context, index: int, out: Line) -> None:
    while is_queued(context.player.table, context.player.table.models[index]):
        plan_best(context.player, index)
        _carry_out(context, out)


@kernel
def _obey(context: _Context, command: Command, out: Line) -> None:
    table, plan = context.player.table, context.player.table.scratch.plan
    legal = plan_command(table, command, plan) == Verdict.LEGAL
    if legal and not fidgets(table.models[command.model], command, plan.end):
        _carry_out(context, out)


@kernel
def _carry_out(context: _Context, out: Line) -> None:
    job, table = context.job, context.player.table
    copy_command(out[job.written], table.scratch.plan.command)
    job.discount += toll_of(table, out[job.written]) + play_as_passed(context.player)
    job.written += 1


@kernel
def _merit(context: _Context, side: int) -> float:
    player = context.player
    if player.table.state.over:
        return merit(final_value(player.table, side, context.job.draw_score))
    return merit(appraise(player.table, player.nav, player.weights, player.scratch.appraisal, side))


@kernel
def _merit_after_fights(context: _Context) -> float:
    """Of the line that was just played, with the network's own moves for the rest of the turn.

    It is the mean of two estimates, whose errors differ: before the fights, and after them. In
    the last turn, the second has no error but the dice's.
    """
    player, job, table = context.player, context.job, context.player.table
    side, turn, discount = table.state.decision.side, table.state.turn, job.discount
    before = _merit(context, side)
    copy_game(context.copies, BEFORE_FIGHTS, LIVE)
    proceed(table)
    while table.state.turn == turn and not table.state.over:
        mover = int(table.state.decision.side)
        while next_model(table) != NOBODY:
            plan_best(player, NOBODY)
            discount += play_as_passed(player) * (1.0 if mover == side else -1.0)
        before = _merit(context, side) if mover == side else 1.0 - _merit(context, mover)
        copy_game(context.copies, BEFORE_FIGHTS, LIVE)
        proceed(table)
    after, is_last = 0.0, turn == table.board.turns
    rolls = LAST_ROLLS if is_last else ROLLS
    for _ in range(rolls):
        copy_game(context.copies, LIVE, BEFORE_FIGHTS)
        seed_game(table.state, draw(job.dice))
        proceed(table)
        after += _merit(context, side) / rolls
    return (after if is_last else (before + after) / 2) - discount
