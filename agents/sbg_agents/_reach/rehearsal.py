"""Asks the engine what would happen, and leaves the game as it is."""

from typing import Any

import numpy as np

from sbg_env import Game, Order
from sbg_env._engine import entries
from sbg_env._engine.entries import Stage
from sbg_env._engine.plan import Plan, Verdict
from sbg_env._engine.state import NOBODY, Status, is_ready
from sbg_env._engine.table import Work

_PLAN, _LEGAL = Stage.PLAN.value, Verdict.LEGAL.value


def record_of(game: Game, model: str) -> Any:
    """The engine's own record of a model. Writing to it changes the game."""
    return game._models[game._index(model, ValueError)]


def as_if_to_move(game: Game, model: str) -> Game:
    """A copy in which the model's side is to move. If that side has moved, so has a new turn come
    for this model, with everyone where they stand."""
    game = game.copy()
    state, record = game._state[0], record_of(game, model)
    if state.to_move == record.side:
        return game
    state.to_move, state.active = record.side, NOBODY
    in_play = record.status == Status.TABLE or is_ready(record, state.turn)
    if state.priority == record.side and in_play and not record.engaged:
        record.move_left, record.orders, record.crawled = record.move, 0, 0.0
        record.stood = record.lay = record.entered = record.swam = False
        record.began_x, record.began_y, record.began_z = record.x, record.y, record.z
    game._begin_record([])
    return game


def after(game: Game, order: Order, dice: tuple[int, ...] = ()) -> Game:
    """The game once the order itself is carried out, before the move or the turn passes on."""
    game = game.copy()
    game._run(order, dice, Stage.RESOLVE)
    return game


def verdict_on(game: Game, order: Order) -> Verdict:
    return Verdict(entries.play(game._arrays(), game._command(order), _PLAN))


def plans_toward(game: Game, model: str, verb: str, points: Any) -> Any:
    """The engine's plan for each of the points at which this order may legally be aimed."""
    if len(points) == 0:
        return Plan.zeros(0)
    arrays, command = game._arrays(), game._command(Order(model, verb, (0, 0)))
    # This loop runs a million times, so it moves bytes: NumPy's fields cost more than the engine.
    aim = command.view(np.float64).data
    plan, legal = Work.scratch()["plan"].view(np.uint8).data, bytearray()
    for aim[0], aim[1] in points.tolist():
        if entries.play(arrays, command, _PLAN) == _LEGAL:
            legal += plan
    return np.frombuffer(legal, Plan.dtype)


def points_of(places: Any) -> Any:
    """The x and y of some records, as rows."""
    return np.column_stack([places["x"], places["y"]])
