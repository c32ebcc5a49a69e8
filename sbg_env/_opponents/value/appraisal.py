"""Values a position, and then others near it for the cost of what has changed."""

import math
from typing import Annotated

from sbg_env._engine.data.board import MAX_MODELS, Edition, Goal
from sbg_env._engine.data.state import GOOD, NOBODY, Model, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.backing import RETREAT
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Long, Record, Rows
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import goal_count, is_goal
from sbg_env._opponents.value.bouts import find_bouts
from sbg_env._opponents.value.editions import (
    GAME_EDITION,
    MODEL_EDITION,
    write_game_edition,
    write_model_edition,
)
from sbg_env._opponents.value.features import (
    RACE,
    SIDE_FEATURES,
    count_at_markers,
    finish_goal,
    lead_of,
    stake_of,
    write_game,
    write_model,
)
from sbg_env._opponents.value.network import (
    GOAL_FEATURES,
    MODEL_FEATURES,
    Activations,
    Weights,
    embed,
    forget,
    forward,
)
from sbg_env._opponents.value.pairs import count_pairs
from sbg_env._opponents.value.race import write_race
from sbg_env._opponents.value.summaries import Summary, has_changed, heroics_of, summarise

MARGIN = 0.08  # What a lead of one stake adds to a score, so that a sure win is still played well.

Value = tuple[float, float]  # A side's expected score, and its expected final lead in stakes.


class Appraisal(Record, whole_lines=True):
    """The position that was last valued, from one side's point of view."""

    net: Activations
    side: int
    stake: float
    weight: float  # Of a model at a marker. It is less in a crowd.
    work: Long  # So far, counted in positions that differ from the last by one model.
    summaries: Annotated[Rows[Summary], MAX_MODELS]


@kernel
def merit(value: Value) -> float:
    return value[0] + MARGIN * value[1]


@kernel
def final_value(table: Table, side: int, draw_score: float) -> Value:
    winner = table.state.winner
    score = draw_score if winner == NOBODY else 1.0 * (winner == side)
    return score, lead_of(table, side) / stake_of(table)


@rare
def appraise(table: Table, nav: Navigator, weights: Weights, view: Appraisal, side: int) -> Value:
    """Any position of a game that is not over. It spoils the table's plan and survey."""
    net, board, count = view.net, table.board, len(table.models)
    goals, goods = goal_count(board), 0
    view.side, view.stake, view.work = side, stake_of(table), view.work + count // 2
    view.weight = min(math.sqrt(4 * max(goals, 3) / count), 1.0)
    for model in table.models:
        summary = view.summaries[model.index]
        summary.stale, summary.placed, summary.in_play = True, False, False
        goods += model.side == GOOD
    net.goal_count, net.model_count = goals, count
    net.starts[side], net.stops[side] = 0, goods  # Good's models come first.
    net.starts[1 - side], net.stops[1 - side] = goods, count
    net.goals[: goals * GOAL_FEATURES] = 0.0
    for goal in range(goals):
        net.goal_shares[goal] = 3 / goals if board.goal == Goal.HOLD else is_goal(board, goal)
    forget(net)
    find_bouts(table, view.summaries[:count])
    return _refresh(table, nav, weights, view)


@rare
def reappraise(table: Table, nav: Navigator, weights: Weights, view: Appraisal) -> Value:
    """As `appraise`, for the same side, in the same phase of the same game."""
    view.work += 1
    summaries, fights_changed = view.summaries[: len(table.models)], False
    edition = table.board.edition != Edition.CLASSIC
    for model in table.models:
        summary = summaries[model.index]
        if has_changed(model, summary.seen) or (
            edition and heroics_of(model) != summary.seen.heroics
        ):
            summary.stale = True
            fights_changed |= edition and (model.spear | model.pike | model.banner)
            fights_changed |= model.engaged | summary.seen.engaged
            _disturb_retreats(model, summaries, edition)
    if fights_changed:
        find_bouts(table, summaries)
    return _refresh(table, nav, weights, view)


@kernel
def _disturb_retreats(model: Model, summaries: Rows[Summary], edition: bool) -> None:
    """A model that comes or goes may shut or open the way by which a fighter would back away."""
    was = summaries[model.index].seen
    for other in summaries:
        if other.seen.engaged:
            x, y, reach = other.seen.x, other.seen.y, other.radius + model.radius + RETREAT
            reach += edition * (2 * other.radius + RETREAT)  # L8: a friend may have to make way.
            before, after = (
                (x - was.x) ** 2 + (y - was.y) ** 2,
                (x - model.x) ** 2 + (y - model.y) ** 2,
            )
            other.stale |= min(before, after) < reach * reach


@rare
def _refresh(table: Table, nav: Navigator, weights: Weights, view: Appraisal) -> Value:
    net, board = view.net, table.board
    for model in table.models:
        if view.summaries[model.index].stale:
            _recount(table, nav, view, model)
    for model in table.models:
        summary = view.summaries[model.index]
        if summary.touched:
            features = net.models[model.index * MODEL_FEATURES :][:MODEL_FEATURES]
            write_model(table, model, summary, features)
            if board.edition != Edition.CLASSIC:
                write_model_edition(table, model, summary, view.stake, features[MODEL_EDITION:])
            embed(weights, net, model.index, model.side != view.side)
            summary.touched = False
    for goal in range(net.goal_count):
        finish_goal(board, goal, view.side, view.weight, net.goals[goal * GOAL_FEATURES :])
    lead = lead_of(table, view.side)
    write_game(table, view.side, lead, view.stake, net.game[:])
    if board.goal == Goal.ESCAPE:
        summaries = view.summaries[: len(table.models)]
        write_race(board, summaries, view.side, lead, view.stake, net.game[RACE:])
    if board.edition != Edition.CLASSIC:
        write_game_edition(table, view.side, view.stake, net.game[GAME_EDITION:])
    score, to_come = forward(weights, net)
    return score, lead / view.stake + to_come


@kernel
def _recount(table: Table, nav: Navigator, view: Appraisal, model: Model) -> None:
    """Take a model out of every sum as it was, and put it in as it is."""
    net, board, count = view.net, table.board, len(table.models)
    summary, others = view.summaries[model.index], view.summaries[:count]
    sums = net.goals[SIDE_FEATURES * (model.side != view.side) :]
    for sign in (-1.0, 1.0):
        counted, summary.placed = summary.placed, False
        if sign > 0.0:
            summarise(table, nav, model, view.stake, summary)
            summary.pairs[:], counted = 0.0, on_table(model)
        if counted:
            count_pairs(board, summary, others, sign)
        if summary.in_play and board.goal == Goal.HOLD:
            count_at_markers(board, summary, sign * view.weight, sums)
    summary.stale, summary.touched, summary.placed = False, True, on_table(model)
    weight = view.weight / 2 if board.goal == Goal.HOLD else 1.0
    for goal in range(net.goal_count):
        net.pulls[goal * count + model.index] = weight * summary.pulls[goal]
    net.pulls[net.goal_count * count + model.index] = 3 / max(count, 8)
