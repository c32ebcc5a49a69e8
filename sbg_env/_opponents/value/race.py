"""The game's features where there are exits: how the race to them is likely to end."""

import math

from sbg_env._engine.data.board import Board, Edge
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._opponents.strategy import sureness
from sbg_env._opponents.value.pairs import HEADED_OFF, OUTRUN, THREAT_NOW
from sbg_env._opponents.value.summaries import Summary, clipped

ESTIMATES = 3  # Of each runner's chance to escape, from hopeful to wary.
# The first four have a feature for each estimate. The last two have a hopeful one and a wary one.
LEADS, DOUBTS, SHARPLY_SURE, BROADLY_SURE, ENEMY_RUNNERS, OWN_RUNNERS = 0, 3, 6, 9, 12, 14


@kernel
def write_race(
    board: Board, summaries: Rows[Summary], side: int, lead: float, stake: float, out: Rows[float]
) -> None:
    """`out` must begin as zeros."""
    for summary in summaries:
        if summary.in_play and board.exits[summary.side] != Edge.NONE:
            hunted = board.exits[1 - summary.side] == Edge.NONE
            _add_runner(summary, summary.side == side, hunted, out)
    for estimate in range(ESTIMATES):
        final, doubt = lead / stake + out[LEADS + estimate], math.sqrt(out[DOUBTS + estimate])
        out[LEADS + estimate], out[DOUBTS + estimate] = final / 2, doubt
        out[SHARPLY_SURE + estimate] = sureness(final, math.sqrt((1.5 / stake) ** 2 + 2 * doubt**2))
        out[BROADLY_SURE + estimate] = sureness(final, 0.5 + doubt)


@kernel
def _add_runner(runner: Summary, is_own: bool, hunted: bool, out: Rows[float]) -> None:
    """If it is `hunted`, the enemy scores its worth unless it escapes."""
    worth, pairs = runner.worth if is_own else -runner.worth, runner.pairs
    delay = 0.5 * runner.seen.engaged + min(pairs[THREAT_NOW], 1.0) + pairs[HEADED_OFF] / 2
    for estimate in range(ESTIMATES):
        in_time = clipped((runner.spare - estimate * delay / 2 + 0.15) / (0.15 + estimate))
        chance = clipped(runner.lives * in_time / (1.0 + estimate * pairs[OUTRUN] / 2))
        out[LEADS + estimate] += worth * (chance - hunted * (1.0 - chance))
        out[DOUBTS + estimate] += (worth * (1 + hunted)) ** 2 * chance * (1.0 - chance)
        if estimate != 1:
            runners = OWN_RUNNERS if is_own else ENEMY_RUNNERS
            out[runners + estimate // 2] += runner.worth * chance / 4
