"""What a position is worth to a side: by the value network, and by rolling the rest of the turn."""

import numpy as np

from sbg_agents._search.compiled.context import LIVE, ROOT
from sbg_env.toolkit.kernels import (
    NOBODY,
    Player,
    PlayerScratch,
    Record,
    Rows,
    ScriptScratch,
    SearchArrays,
    Weights,
    appraise,
    choose,
    copy_game,
    entry,
    final_value,
    kernel,
    navigator_of,
    plan_best,
    proceed,
    resolve,
    seed_game,
    table_of,
)


class Valuing(Record):
    """Whose score is wanted, and who plays any later turns."""

    scripts: ScriptScratch
    draw_score: float
    side: int
    enemy_script: int  # Or `NOBODY`, for the network.


@entry
def value_position(
    arrays: SearchArrays,
    weights: Rows[Weights],
    scratch: Rows[PlayerScratch],
    jobs: Rows[Valuing],
    seeds: Rows[np.uint64],
    scores: Rows[float],
) -> float:
    """Returns the network's estimate. Each score is one roll of all up to the next decision.

    As in `replan`, that is judged by the mean of the estimates before and after.
    """
    table, job = table_of(arrays[0]), jobs[0]
    player = Player(table, navigator_of(arrays[1]), arrays[0][0], weights[0], scratch[0])
    mover = job.side if table.state.over else int(table.state.decision.side)
    before = _score(player, job, mover)
    before = before if mover == job.side else 1.0 - before
    for index, seed in enumerate(seeds):
        copy_game(arrays[2], LIVE, ROOT)
        seed_game(table.state, seed)
        proceed(table)
        after = _score(player, job, job.side)
        scores[index] = after if table.state.over else (before + after) / 2
    return before


@entry
def play_to_the_end(
    arrays: SearchArrays,
    weights: Rows[Weights],
    scratch: Rows[PlayerScratch],
    jobs: Rows[Valuing],
    seeds: Rows[np.uint64],
    scores: Rows[float],
) -> None:
    """Each score is the result of one game."""
    table, job = table_of(arrays[0]), jobs[0]
    player = Player(table, navigator_of(arrays[1]), arrays[0][0], weights[0], scratch[0])
    for index, seed in enumerate(seeds):
        copy_game(arrays[2], LIVE, ROOT)
        seed_game(table.state, seed)
        proceed(table)
        while not table.state.over:
            if table.state.decision.side == job.side or job.enemy_script == NOBODY:
                plan_best(player, NOBODY)
            else:
                choose(table, player.nav, job.scripts, job.enemy_script, NOBODY, table.scratch.plan)
            resolve(table, table.scratch.plan)
            proceed(table)
        scores[index] = final_value(table, job.side, job.draw_score)[0]


@kernel
def _score(player: Player, job: Valuing, side: int) -> float:
    table = player.table
    if table.state.over:
        return final_value(table, side, job.draw_score)[0]
    return appraise(table, player.nav, player.weights, player.scratch.appraisal, side)[0]
