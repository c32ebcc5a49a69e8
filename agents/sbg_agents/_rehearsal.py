"""Asks the engine what would happen, on copies of a game. Advice, reach and playbooks share it."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from sbg_env import Event, Game, Order
from sbg_env._engine import entries
from sbg_env._engine.data.plan import Plan, Verdict
from sbg_env._engine.data.state import NOBODY, Status, is_ready
from sbg_env._engine.data.table import Scratch, Table
from sbg_env._engine.entries import Stage
from sbg_env._game.events import TESTS

_PLAN, _LEGAL = Stage.PLAN.value, Verdict.LEGAL.value


def record_of(game: Game, model: str) -> Any:
    """The engine's own record of a model. Writing to it changes the game."""
    return game._models[game._index(model, ValueError)]


def table_of(game: Game) -> Table:
    """For calling the engine's kernels as plain Python."""
    state, models, board, faces, patches, work = game._arrays()
    return Table(state[0], models, board[0], faces, patches, work[0])


def enemy_has_moved(game: Game) -> bool:
    return bool(game._state[0].priority != game._state[0].to_move)


def handed_over(game: Game) -> Game:
    """A copy with the other side to move."""
    game = game.copy()
    state = game._state[0]
    state.to_move, state.active = 1 - state.to_move, NOBODY
    return game


def refresh(record: Any) -> None:
    """Give a model a new turn's move."""
    record.move_left, record.orders, record.crawled = record.move, 0, 0.0
    record.stood = record.lay = record.entered = record.swam = False
    record.began_x, record.began_y, record.began_z = record.x, record.y, record.z


def as_if_to_move(game: Game, model: str) -> Game:
    """A copy in which the model's side is to move. If that side has moved, so has a new turn come
    for this model, with everyone where they stand."""
    if record_of(game, model).side == game._state[0].to_move:
        return game.copy()
    next_turn, game = enemy_has_moved(game), handed_over(game)
    record = record_of(game, model)
    in_play = record.status == Status.TABLE or is_ready(record, game.turn)
    if next_turn and in_play and not record.engaged:
        refresh(record)
    game._begin_record([])
    return game


def charge(model: str, target: str) -> Order:
    return Order(model, "charge", targets=(target,))


def rehearse(game: Game, order: Order, dice: tuple[int, ...] = ()) -> tuple[Game, list[Event]]:
    """The game once the order itself is carried out, before the move or the turn passes on."""
    game = game.copy()
    return game, game._run(order, dice, Stage.RESOLVE)


def after(game: Game, order: Order, dice: tuple[int, ...] = ()) -> Game:
    return rehearse(game, order, dice)[0]


def first_test(events: Iterable[Event]) -> Event | None:
    """A ladder is climbed with no die, and so is no test."""
    return next((event for event in events if event.kind in TESTS and event.dice), None)


def verdict_on(game: Game, order: Order) -> Verdict:
    return Verdict(entries.play(game._arrays(), game._command(order), _PLAN))


def plans_toward(game: Game, model: str, verb: str, points: Any) -> Any:
    """The engine's plan for each of the points at which this order may legally be aimed."""
    if len(points) == 0:
        return Plan.zeros(0)
    arrays, command = game._arrays(), game._command(Order(model, verb, (0, 0)))
    # This loop runs a million times, so it moves bytes: NumPy's fields cost more than the engine.
    aim = command.view(np.float64).data
    plan, legal = Scratch.scratch()["plan"].view(np.uint8).data, bytearray()
    for aim[0], aim[1] in points.tolist():
        if entries.play(arrays, command, _PLAN) == _LEGAL:
            legal += plan
    return np.frombuffer(legal, Plan.dtype)


def points_of(places: Any) -> Any:
    """The x and y of some records, as rows."""
    return np.column_stack([places["x"], places["y"]])
