"""Guesses a side's score from the position at the start of a turn.

The constants for `hold` are a least-squares fit to how 18,000 positions from Skirmish's training
levels ended, with the tactician playing both sides.
"""

import math
from typing import Annotated

from sbg_env._engine.data.board import MAX_MARKERS, Edge, Edition, Goal
from sbg_env._engine.data.state import EVIL, GOOD, Model, Status, facing, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.rules.victory import victory_points
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record, Rows
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import cost_from_here, route_cost, viewpoint
from sbg_env._opponents.strategy import power, sureness

VETERAN = 0.63  # How much of its greater power a strong model counts for.
WANDER = 1.3  # How many Moves out of its way a model may go, for another marker than its nearest.
RANGE = 2.1  # From this many Moves away, a model has no say in the next turn's points.
INCUMBENT = 0.67  # How much more it has for being there already.
FADING = 0.62  # How fast its say in later turns falls with each Move.
DOUBT_SOON = 1.2  # The lead in models that makes a marker about 70% sure, next turn
DOUBT_LATER = 1.7  # and after it.
MATERIAL = 0.03  # The points that a plain model is worth for each turn left, wherever it is.
DELAYS = 0.2  # The share of its route that a runner should expect to lose to enemies.


class ValueScratch(Record):
    """For each marker: each side's say in it, and one model's distance from it and pull to it."""

    soon: Annotated[Rows[float], MAX_MARKERS]
    later: Annotated[Rows[float], MAX_MARKERS]
    moves: Annotated[Rows[float], MAX_MARKERS]
    pulls: Annotated[Rows[float], MAX_MARKERS]


@kernel
def heuristic_value(table: Table, nav: Navigator, scratch: ValueScratch, side: int) -> float:
    """From 0 to 1."""
    state, board = table.state, table.board
    turns = board.turns - state.turn + 1
    lead, material, doubt = state.score[0] - state.score[1], 0.0, 3.0
    for model in table.models:
        if model.status <= Status.RESERVE:
            material += facing(model.side) * power(model)
    if board.edition != Edition.CLASSIC:
        lead += victory_points(table, GOOD) - victory_points(table, EVIL)
    if board.goal == Goal.HOLD:
        lead += _marker_points(table, nav, scratch, turns)
        doubt = board.marker_count / 3 * (turns if board.scored_each_turn else 2)
    elif board.goal == Goal.ESCAPE:
        lead += _escape_points(table, nav, turns)
        doubt = 1.0 + turns / 2
    lead += material * (1.0 if board.goal == Goal.NONE else MATERIAL * (turns - 0.5))
    return (1.0 + sureness(facing(side) * lead, doubt)) / 2


@kernel
def _moves_to(table: Table, nav: Navigator, model: Model, goal: int, short: float) -> float:
    """How many Moves it takes a model to come within `short` of a goal."""
    if on_table(model):
        cost = cost_from_here(table.board, nav, model, goal)
        cost -= 2 * (model.z - model.grip.foot) if model.on_face else 0.0
        late = 0.5 * model.prone
    else:
        x, y = viewpoint(table, model)
        cost = route_cost(nav, model, goal, x, y)
        late = max(model.arrival_turn - table.state.turn, 0) + 0.5 * (model.arrival_roll > 0)
    return max(cost - short, 0.0) / max(model.move, 1.0) + late


@kernel
def _marker_points(table: Table, nav: Navigator, scratch: ValueScratch, turns: int) -> float:
    """Good's expected lead in the points still to be scored. Models share themselves out."""
    board, markers = table.board, table.board.marker_count
    soon, later, moves, pulls = scratch.soon, scratch.later, scratch.moves, scratch.pulls
    soon[:] = later[:] = 0.0
    for model in table.models:
        if model.status > Status.RESERVE:
            continue
        total = 0.0
        for goal in range(markers):
            there = counts(board, board.markers[goal], model)
            short = math.inf if there else board.marker_radius
            moves[goal] = _moves_to(table, nav, model, goal, short)
            pulls[goal] = 1.0 / (1.0 + moves[goal] / WANDER) ** 3
            total += pulls[goal]
        weight = facing(model.side) * (1.0 + VETERAN * (power(model) - 1.0)) / total
        for goal in range(markers):
            say = max(1.0 - moves[goal] / RANGE, 0.0)
            say += INCUMBENT * counts(board, board.markers[goal], model)
            soon[goal] += weight * pulls[goal] * say
            later[goal] += weight * pulls[goal] / (1.0 + FADING * moves[goal])
    points = 0.0
    for goal in range(markers):
        first, rest = sureness(soon[goal], DOUBT_SOON), sureness(later[goal], DOUBT_LATER)
        if board.scored_each_turn:
            points += first + (turns - 1) * rest
        else:
            points += (first + (turns - 1) * rest) / turns
    return points


@kernel
def _escape_points(table: Table, nav: Navigator, turns: int) -> float:
    """Good's expected lead in the points still to be scored, by runners and their hunters."""
    board, points = table.board, 0.0
    for model in table.models:
        if model.status == Status.ESCAPED:
            continue
        chance = 0.0
        if model.status != Status.SLAIN and board.exits[model.side] != Edge.NONE:
            spare = turns - (1.0 + DELAYS) * _moves_to(table, nav, model, model.side, 0.0)
            chance = 0.9 * (1.0 + sureness(spare, 0.3 * turns)) / 2
        hunted = board.exits[1 - model.side] == Edge.NONE
        points += facing(model.side) * model.worth * (chance - hunted * (1.0 - chance))
    return points
