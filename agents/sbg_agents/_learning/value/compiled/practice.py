"""Plays one game, and writes down each position with the value that it should have had.

The targets are TD(lambda) returns with the luck taken out: wherever the dice or exploration chose
among positions, the return goes through what was to be expected.
"""

from typing import Annotated

from sbg_env.toolkit.kernels import (
    NOBODY,
    Player,
    PlayerScratch,
    Record,
    Rng,
    Rows,
    Script,
    ScriptScratch,
    SearchArrays,
    Value,
    Weights,
    appraise,
    choose,
    copy_game,
    draw,
    entry,
    final_value,
    kernel,
    navigator_of,
    next_model,
    plan_best,
    proceed,
    resolve,
    seed_game,
    table_of,
    uniform,
    write_sample,
)

COPIES = 3
LIVE, BEFORE_FIGHTS, AFTER_FIGHTS = range(COPIES)
LEARNER, RIVAL = -1, -2  # In a seat that has no script: the first network, or the second.


class Match(Record):
    """How one game is to be played, and its scratch space."""

    script: ScriptScratch
    rng: Rng
    seats: Annotated[Rows[int], 2]
    studied: Annotated[Rows[int], 2]  # Whether each side's positions are written down.
    at_best: Annotated[Rows[int], 2]  # Or as a learner plays: see `Style.direct`.
    exploring: float  # The share of a studied side's orders that have noise, or are random.
    noise: float
    trace_decay: float  # Lambda.
    draw_score: float
    rolls: int  # Of each turn's fights.
    places: int  # A sample has room for this many models a side,
    goals: int  # and this many goals.
    steps: int
    samples: int


class Step(Record):
    """One position in a side's game. Each value is a score and a lead."""

    side: int
    sample: int  # Its row, or `NOBODY`.
    value: Annotated[Rows[float], 2]
    expected: Annotated[Rows[float], 2]  # Before the dice, and without the noise.


Notes = tuple[Rows[Step], Rows[Rows[float]]]  # A sample's last two numbers are its targets.


@entry
def practise(
    arrays: SearchArrays,
    networks: Rows[Weights],
    scratch: Rows[PlayerScratch],
    matches: Rows[Match],
    notes: Notes,
) -> tuple[float, float]:
    """Returns both sides' scores. The notes must have room for every order that the rules allow."""
    table, nav, copies, match = table_of(arrays[0]), navigator_of(arrays[1]), arrays[2], matches[0]
    learner = Player(table, nav, arrays[0][0], networks[0], scratch[0])
    rival = Player(table, nav, arrays[0][0], networks[1], scratch[0])
    match.steps = match.samples = 0
    seed_game(table.state, draw(match.rng))
    while not table.state.over:
        _play_order(learner, rival, match, notes)
        if next_model(table) != NOBODY:
            proceed(table)
            continue
        turn = table.state.turn
        copy_game(copies, BEFORE_FIGHTS, LIVE)
        proceed(table)
        for side in range(2 if table.state.turn != turn or table.state.over else 0):
            if match.studied[side]:
                _note(learner, match, notes, side, _after_fights(learner, match, arrays, side))
    for side in range(2):
        _write_targets(match, notes, side, _value(learner, match, side))
    return _value(learner, match, 0)[0], _value(learner, match, 1)[0]


@kernel
def _play_order(learner: Player, rival: Player, match: Match, notes: Notes) -> None:
    table, side, style = learner.table, learner.table.state.decision.side, learner.scratch.style
    seat, expected = match.seats[side], (-1.0, 0.0)
    explores = match.studied[side] != 0 and uniform(match.rng) < match.exploring
    if seat >= 0:
        script = Script.RANDOM.value if explores else seat
        choose(table, learner.nav, match.script, script, NOBODY, table.scratch.plan)
    else:
        style.noise, style.rng.state = match.noise * explores, draw(match.rng)
        style.direct = match.at_best[side] == 0
        expected = plan_best(learner if seat == LEARNER else rival, NOBODY)
        style.noise, style.direct = 0.0, False
    resolve(table, table.scratch.plan)
    if match.studied[side]:
        _note(learner, match, notes, side, expected)


@kernel
def _value(learner: Player, match: Match, side: int) -> Value:
    if learner.table.state.over:
        return final_value(learner.table, side, match.draw_score)
    return appraise(learner.table, learner.nav, learner.weights, learner.scratch.appraisal, side)


@kernel
def _after_fights(learner: Player, match: Match, arrays: SearchArrays, side: int) -> Value:
    """The mean value of the next turn's start, over other rolls of the fights and of priority."""
    table, copies, score, lead = learner.table, arrays[2], 0.0, 0.0
    copy_game(copies, AFTER_FIGHTS, LIVE)
    for _ in range(match.rolls):
        copy_game(copies, LIVE, BEFORE_FIGHTS)
        seed_game(table.state, draw(match.rng))
        proceed(table)
        value = _value(learner, match, side)
        score, lead = score + value[0] / match.rolls, lead + value[1] / match.rolls
    copy_game(copies, LIVE, AFTER_FIGHTS)
    return score, lead


@kernel
def _note(learner: Player, match: Match, notes: Notes, side: int, expected: Value) -> None:
    """A script's order has no expected value, which a score below 0 says."""
    (steps, samples), value = notes, _value(learner, match, side)
    step = steps[match.steps]
    step.side, step.sample, match.steps = side, NOBODY, match.steps + 1
    step.value[0], step.value[1] = value
    step.expected[0], step.expected[1] = expected if expected[0] >= 0.0 else value
    if match.samples < len(samples) and not learner.table.state.over:
        write_sample(learner.scratch.appraisal, match.places, match.goals, samples[match.samples])
        step.sample, match.samples = match.samples, match.samples + 1


@kernel
def _write_targets(match: Match, notes: Notes, side: int, final: Value) -> None:
    (steps, samples), (score, lead) = notes, final
    for index in range(match.steps - 1, -1, -1):
        step = steps[index]
        if step.side == side:
            if step.sample != NOBODY:
                sample = samples[step.sample]
                sample[len(sample) - 2], sample[len(sample) - 1] = score, lead
            score = step.expected[0] + match.trace_decay * (score - step.value[0])
            lead = step.expected[1] + match.trace_decay * (lead - step.value[1])
