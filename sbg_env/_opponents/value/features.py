"""The network's inputs, from one side's point of view. None is a coordinate."""

import math

from sbg_env._engine.data.board import Board, Edge, Edition, Goal
from sbg_env._engine.data.state import EVIL, GOOD, Model, Phase, Status, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.victory import victory_points
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._opponents.strategy import power, sureness, turns_left
from sbg_env._opponents.value.network import GOAL_FEATURES
from sbg_env._opponents.value.summaries import PAIR_FEATURES, STOREY, Summary, clipped

# A marker has these sums over each side's models, and then what follows from both.
ON_UNMOVED, ON_MOVED, ON_ENGAGED, STAYING, DOUBT, HEROES_ON = range(6)
IN_REACH, IN_REACH_SOON, IN_REACH_LATER, MUST_CLIMB, MUST_CLIMB_SOON = range(6, 11)
DRAWN, HEROES_DRAWN, LADDER_TOP, LADDER_FOOT = range(11, 15)
UNMOVED_GAPS, MOVED_GAPS, ENGAGED_GAPS, SIDE_FEATURES = 15, 26, 37, 43
RACE = 24  # Where the game's features of a race to the exits begin.
PAIRS = 45  # Where a model's features of its neighbours begin.


@kernel
def stake_of(table: Table) -> float:
    """About the lead that a sound win has. Leads are measured in these."""
    board, worth = table.board, 0.0
    if board.goal == Goal.HOLD:
        return max(board.marker_count * (board.turns / 3 if board.scored_each_turn else 0.5), 1.0)
    if board.goal == Goal.NONE:
        return max(len(table.models) / 4, 1.0)
    for model in table.models:
        worth += model.worth * (board.exits[model.side] != Edge.NONE)
    return worth / 4 if worth > 0.0 else 1.0


@kernel
def lead_of(table: Table, side: int) -> float:
    """With what hunters are sure to score for the slain. With no goal, it is the lead in force."""
    state, board = table.state, table.board
    lead = state.score[0] - state.score[1]
    for model in table.models[: 0 if board.goal == Goal.HOLD else len(table.models)]:
        if board.goal == Goal.NONE:
            lead += facing(model.side) * power(model) * (model.status <= Status.RESERVE)
        elif model.status == Status.SLAIN and not state.over:
            lead -= facing(model.side) * model.worth * (board.exits[1 - model.side] == Edge.NONE)
    if board.edition != Edition.CLASSIC and not state.over:
        lead += victory_points(table, GOOD) - victory_points(table, EVIL)
    return facing(side) * lead


@kernel
def _spread(out: Rows[float], position: float, weight: float) -> None:
    """Share a weight between the two bins on either side of a position."""
    position = min(max(position, 0.0), len(out) - 1.0001)
    below = int(position)
    out[below] += weight * (below + 1 - position)
    out[below + 1] += weight * (position - below)


@kernel
def write_game(table: Table, side: int, lead: float, stake: float, out: Rows[float]) -> None:
    state, board, left = table.state, table.board, turns_left(table)
    out[:] = 0.0
    out[0], out[1], out[2], out[3] = 1.0, lead / stake, sureness(lead, 0.5), sureness(lead, 2.5)
    out[4], out[5] = state.priority == side, state.decision.side == side
    out[6], out[7] = state.phase <= Phase.FIRST_MOVES, not board.fights
    if board.goal == Goal.HOLD:
        to_win = board.marker_count * (left + 1 if board.scored_each_turn else 1)
        out[8], out[9] = board.scored_each_turn, not board.scored_each_turn
        out[10], out[11] = 2 * min(max(lead / to_win, -1.2), 1.2), 3 / board.marker_count
    elif board.goal == Goal.ESCAPE:
        out[12], out[13] = board.exits[side] != Edge.NONE, board.exits[1 - side] != Edge.NONE
    out[14] = min(math.log(len(table.models) / 12), 2.0) / 2
    out[15] = table.models[0].side == table.models[len(table.models) - 1].side
    out[16] = left / board.turns
    _spread(out[17:RACE], left if left < 4 else 4 + (left - 4) / 3, 1.0)


@kernel
def write_model(table: Table, model: Model, summary: Summary, out: Rows[float]) -> None:
    out[:] = 0.0
    if not summary.in_play:
        return
    board, left, moves = table.board, turns_left(table), model.move_left > 0.0
    out[0], out[1], out[2] = 1.0, not on_table(model), min(summary.late / summary.move, 3.0)
    out[3], out[4], out[5] = model.prone, model.on_face, model.engaged
    out[6], out[7], out[8] = model.charged, moves, min(model.move_left / 6, 2.0)
    out[9], out[10] = moves and model.orders > 0, min((model.move - 6) / 4, 2.0)
    out[11], out[12], out[13] = model.cavalry, min(model.attacks - 1, 3), min(model.wounds - 1, 3)
    out[14], out[15] = min((model.fight - 3) / 2, 2.0), min((model.defence - 4) / 2, 2.0)
    out[16], out[17] = min((model.strength - 3) / 2, 2.0), 2 * (1.0 - summary.wins)
    out[18], out[19], out[20] = 4 * summary.harm, summary.trapped, summary.on_marker
    out[21], out[22], out[23] = summary.holds, summary.depth, model.z > STOREY
    out[24], out[25], out[26] = summary.ladder_top, summary.ladder_foot, min(left, 6) / 4
    out[27], out[28] = left == 0, table.state.phase <= Phase.FIRST_MOVES
    runs = board.goal == Goal.ESCAPE and board.exits[model.side] != Edge.NONE
    out[29], out[30] = summary.worth, board.goal != Goal.HOLD and not runs
    if summary.distance > 0.0:
        turns = (summary.distance + summary.late - model.move_left) / summary.move
        _spread(out[31:38], 2 + 2 * turns if turns < 1 else 4 + (turns - 1) / 3, 1.0)
    if runs:
        spare = summary.spare
        _spread(out[38:45], 1 + 1.5 * spare if spare < 2 else 4 + (spare - 2) / 2, 1.0)
    for feature in range(PAIR_FEATURES if on_table(model) else 0):
        out[PAIRS + feature] = min(summary.pairs[feature], 3.0)


@kernel
def count_at_markers(board: Board, summary: Summary, weight: float, out: Rows[float]) -> None:
    """Add a model to its side's sums, which begin `out`. A weight below 0 takes it away."""
    seen, move = summary.seen, summary.move
    moves, lives = seen.move_left > 0.0, weight * summary.lives
    for goal, marker in enumerate(board.markers[: board.marker_count]):
        sums, stays, pull = out[goal * GOAL_FEATURES :], summary.stays[goal], summary.pulls[goal]
        sums[STAYING] += weight * stays / 2
        sums[DOUBT] += weight * stays * (1.0 - stays)
        sums[DRAWN] += lives * pull / 2
        sums[HEROES_DRAWN] += weight * pull * summary.extra
        sums[LADDER_TOP] += weight * pull * summary.ladder_top
        sums[LADDER_FOOT] += weight * pull * summary.ladder_foot
        if summary.gaps[goal] == 0.0:
            sums[ON_UNMOVED if moves else ON_ENGAGED if seen.engaged else ON_MOVED] += weight / 2
            sums[HEROES_ON] += weight * summary.extra
            continue
        short = (
            summary.gaps[goal]
            + summary.late
            - (max(summary.reach_now, seen.move_left) if summary.flies else seen.move_left)
        )
        now, soon = (
            weight * clipped(0.5 - short) * moves / 2,
            lives * clipped(move + 0.5 - short) / 2,
        )
        climbs = abs(seen.z - marker.z) > STOREY or seen.on_face
        sums[IN_REACH] += now
        sums[IN_REACH_SOON] += soon
        sums[IN_REACH_LATER] += lives * clipped((2 * move + 1 - short) / 2) / 4
        sums[MUST_CLIMB] += now * climbs
        sums[MUST_CLIMB_SOON] += soon * climbs
        inches = short * 6 / move  # As if its Move were the usual one.
        if moves:
            position = (inches + 6) / 2 if inches < 8 else 7 + (inches - 8) / 8
            _spread(sums[UNMOVED_GAPS:MOVED_GAPS], position, weight * pull)
        elif seen.engaged:
            _spread(sums[ENGAGED_GAPS:SIDE_FEATURES], inches / 3.5, lives * pull)
        else:
            position = inches * 0.75 if inches < 8 else 6 + (inches - 8) / 7
            _spread(sums[MOVED_GAPS:ENGAGED_GAPS], position, weight * pull)


@kernel
def finish_goal(board: Board, goal: int, side: int, weight: float, out: Rows[float]) -> None:
    """What follows from both sides' sums, in which a model has this weight."""
    own, enemy, rest = out, out[SIDE_FEATURES:], out[2 * SIDE_FEATURES :]
    if board.goal == Goal.ESCAPE:
        rest[8], rest[9] = goal == side, goal != side
        return
    marker, on = board.markers[goal], 0.0
    for feature in range(STAYING):
        on += 2 * (own[feature] - enemy[feature]) / weight
    lead = 2 * (own[STAYING] - enemy[STAYING]) / weight
    could = lead + 2 * (own[IN_REACH] - enemy[IN_REACH]) / weight
    soon = lead + 2 * (own[IN_REACH_SOON] - enemy[IN_REACH_SOON]) / weight
    variance = max(own[DOUBT] + enemy[DOUBT], 0.0) / weight
    rest[0], rest[1], rest[2] = marker.z > 1.3, 0.1 < marker.z <= 1.3, min(max(on, -1.0), 1.0)
    rest[3] = sureness(lead, math.sqrt(0.12 + 5 * variance))
    rest[4], rest[5] = sureness(could, math.sqrt(0.6 + 5 * variance)), sureness(soon, 2.0)
    rest[6] = (abs(marker.x / board.width - 0.5) + abs(marker.y / board.depth - 0.5)) * 2
    rest[7] = min(board.marker_radius, 6.0) / 3
