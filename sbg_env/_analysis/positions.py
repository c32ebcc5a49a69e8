"""How a position stands, and others that differ from it a little."""

from typing import Any, cast

from sbg_env._engine.data.state import NOBODY, Model, Phase, Status
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.calls import is_follower
from sbg_env._engine.rules.courage import steadied_by
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.rules.queue import is_asked
from sbg_env._engine.rules.shooting import may_shoot, pick_target
from sbg_env._engine.rules.turn import ask, give_moves, renew_move
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game
from sbg_env.orders import Order


def model_of(game: Game, model: str) -> Model:
    """The engine's own record of a model, read-only."""
    models = game._models.view()
    models.flags.writeable = False
    return cast(Model, models[game._index(model, ValueError)])


def on_the_table(game: Game) -> Any:
    """Copies of the records of the models on the table. Each `index` is into `Game.models`."""
    return game._models[game._models["status"] == Status.TABLE]


def table_in(game: Game) -> Table:
    """For calling the engine's kernels as plain Python."""
    state, models, board, faces, patches, scratch = game._arrays()
    return Table(state[0], models, board[0], faces, patches, scratch[0])


def asked_models(game: Game) -> list[str]:
    """Those that the next decision could be about."""
    table, names = table_in(game), game.scenario._forces.names
    return [names[model.index] for model in table.models if is_asked(table, model)]


def movers(game: Game) -> list[str]:
    """The models of the side to move that still may."""
    models, names = game._models, game.scenario._forces.names
    may_move = (models["side"] == game._state["decision"]["side"]) & (models["move_left"] > 0)
    return [names[index] for index in may_move.nonzero()[0]]


def idle_order(game: Game, model: str) -> Order:
    """What a model that is asked may always do."""
    return Order(model, "end") if game.phase == "move" else Order(None, "pass")


def follows(game: Game, model: str) -> bool:
    """N7: it must end its orders near a hero."""
    return bool(is_follower(table_in(game), model_of(game, model)))


def stage_of(game: Game) -> tuple[int, int, int]:
    """It stays the same through one side's moves, its Heroic Moves, or a question before them."""
    state = game._state[0]
    return int(state.turn), int(state.phase), int(state.decision.side)


def is_calling(game: Game) -> bool:
    """N5 and N7: only a hero and its followers may move."""
    return bool(game._state["calling"][0] or game._state["phase"][0] == Phase.HEROIC_MOVES)


def can_shoot(game: Game, model: str) -> bool:
    """Q1, if its move ended here."""
    own = model_of(game, model)
    return bool(own.bow_range and may_shoot(table_in(game), own))


def target_of(game: Game, model: str) -> str | None:
    """Q3: whom it would shoot at, if nobody else moved."""
    index = pick_target(table_in(game), model_of(game, model)) if can_shoot(game, model) else NOBODY
    return None if index == NOBODY else game.scenario._forces.names[index]


def steadier_of(game: Game, model: str) -> str | None:
    """O4: the hero who would spare it a Courage test."""
    index = steadied_by(table_in(game), model_of(game, model))
    return None if index == NOBODY else game.scenario._forces.names[index]


def enemy_has_moved(game: Game) -> bool:
    return bool(game._state["phase"][0] == Phase.SECOND_MOVES)


def markers_of(game: Game, model: str) -> list[int]:
    """J3: the markers at which a model counts."""
    board, own = game.scenario._layout.board[0], model_of(game, model)
    return [n for n in range(board.marker_count) if counts(board, board.markers[n], own)]


def as_if_to_move(game: Game, side: str, only: str | None = None) -> Game:
    """A copy with this side to move. If it has moved, a new turn has come for it, or for one of
    its models `only`, with everyone where they stand."""
    held_up = game._state["calling"][0] and only and not model_of(game, only).called
    moving = game.phase in ("move", None) and not held_up
    if side == SIDES[game._state["decision"]["side"][0]] and moving:
        return game.copy()
    names = [only] if only else [model.name for model in game.models if model.side == side]
    has_moved = enemy_has_moved(game) and side != game.to_move
    game = with_new_move(game, *names * has_moved)
    table = table_in(game)
    give_moves(table.state, SIDES.index(side))
    table.state.active = NOBODY
    return _restarted(game)


def with_new_move(game: Game, *models: str) -> Game:
    """A copy in which these have a new turn's move, unless they are engaged."""
    game = game.copy()
    for model in (game._models[game._index(name, ValueError)] for name in models):
        if not model.engaged:
            renew_move(model, game.turn)
    return _restarted(game)


def edited(game: Game, model: str, **fields: Any) -> Game:
    """A copy with other values in one model's record. Nothing checks that they make sense."""
    game = game.copy()
    for field, value in fields.items():
        game._models[field][game._index(model, ValueError)] = (
            Status[value.upper()] if field == "status" else value
        )
    return _restarted(game)


def _restarted(game: Game) -> Game:
    """No orders lead to such a position, so its record begins here."""
    ask(table_in(game))
    game._begin_record([])
    return game
