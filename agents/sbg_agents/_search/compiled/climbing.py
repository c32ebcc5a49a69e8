"""Hill climbing over whole lines: change the best at random, and race the change against it."""

import math

from sbg_agents._search.compiled.context import ROOT, Job, Line, SearchContext, restore
from sbg_agents._search.compiled.playing import score_sample, write_out
from sbg_agents._search.compiled.sketching import vary
from sbg_env.toolkit.kernels import (
    Rows,
    SearchArrays,
    copy_command,
    entry,
    kernel,
    navigator_of,
    table_of,
)

PATIENCE = 0.5  # How far a rival may fall behind, in standard errors of the best line's score.


@entry
def climb(arrays: SearchArrays, jobs: Rows[Job], lines: Rows[Line]) -> None:
    """Improve the first of three lines until the budget is spent, and leave its scores."""
    context = SearchContext(table_of(arrays[0]), navigator_of(arrays[1]), jobs[0], arrays[2])
    job, best, sketch, rival = jobs[0], lines[0], lines[1], lines[2]
    job.spent = 0.0
    restore(context, ROOT)
    _adopt(job, rival[: write_out(context, best[: job.length], rival)], best)
    for sample in range(job.samples):
        job.scores[sample] = score_sample(context, best[: job.length], sample)
    while job.spent < job.budget:
        restore(context, ROOT)
        length = vary(context, best[: job.length], sketch)
        line = rival[: write_out(context, sketch[:length], rival)]
        if _differ(line, best[: job.length]) and _wins_race(context, line):
            _adopt(job, line, best)
            for sample in range(job.samples):
                job.scores[sample] = job.trial[sample]


@kernel
def _adopt(job: Job, line: Line, best: Line) -> None:
    job.length = len(line)
    for index, command in enumerate(line):
        copy_command(best[index], command)


@kernel
def _differ(line: Line, other: Line) -> bool:
    if len(line) != len(other):
        return True
    for index, a in enumerate(line):
        b = other[index]
        if a.model != b.model or a.verb != b.verb or a.has_point != b.has_point:
            return True
        if a.target != b.target or a.second_target != b.second_target:
            return True
        if a.has_point and (a.x != b.x or a.y != b.y):
            return True
    return False


@kernel
def _wins_race(context: SearchContext, line: Line) -> bool:
    """Most changes are for the worse, and show it within a sample or two."""
    job = context.job
    total, squares = 0.0, 0.0
    for score in job.scores[: job.samples]:
        total, squares = total + score, squares + score * score
    spread = math.sqrt(max(squares / job.samples - (total / job.samples) ** 2, 0.0))
    lead, swing = 0.0, 0.0
    for sample in range(job.samples):
        job.trial[sample] = score_sample(context, line, sample)
        gain = job.trial[sample] - job.scores[sample] + job.slack
        lead, swing = lead + gain, swing + gain * gain
        steadily_worse = sample >= 2 and lead < -1.5 * math.sqrt(swing)
        if steadily_worse or lead < -PATIENCE * spread * math.sqrt(sample + 1.0):
            return False
    return lead > 0.0
