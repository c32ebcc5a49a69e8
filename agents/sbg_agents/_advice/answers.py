"""The questions before the moves: who has priority (S1), and what the heroes declare (N4)."""

from collections.abc import Iterator

from sbg_agents._advice.result import Step
from sbg_agents._search.chance import ways_of
from sbg_agents._search.lookahead import Lookahead
from sbg_agents._search.network import estimate
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import asked_models, enemy_has_moved, preview

PASS = Order(None, "pass")
MOST_ANSWERS = 2  # Beside `pass`, unless it is an ending.

_TOLD = {
    "heroic_move": ("declares a Heroic Move", "it and its followers move before either side does"),
    "heroic_march": (
        "declares a Heroic March",
        "it and its followers go further, but may not charge",
    ),
    "yield": ("gives priority away", "moves second, and so sees the enemy's moves first"),
    "priority": ("keeps priority", "moves first, and so chooses the charges"),
    "declare": ("declares nothing", "keeps its Might"),
}


def questions_for(game: Game, side: str) -> Iterator[str]:
    """Plays on to a side's moves, and stops at each question of its own for the caller to answer.

    The enemy passes at every question, and has finished if it moves first.
    """
    turn = game.turn
    can_move = any(model.side == side and model.move_left for model in game.models)
    while game.to_move != side or game.phase != "move":
        if enemy_has_moved(game) or not can_move or game.over or game.turn != turn:
            raise ValueError(f"{side.title()} has no model left to move this turn")
        if game.to_move == side:
            yield str(game.phase)
        else:
            game.play(PASS)


def answers_for(ahead: Lookahead) -> list[Order]:
    """`pass`, and the others that the network thinks most of."""
    game, verbs = ahead.game, ("heroic_move", "heroic_march")
    orders = [Order(None, "yield"), *(Order(m, verb) for m in asked_models(game) for verb in verbs)]

    def promise(order: Order) -> float:
        ways = ways_of(game, order)
        return sum(way.chance * estimate(way.game, ahead.network, ahead.side) for way in ways)

    legal = sorted((o for o in orders if preview(game, o).legal), key=promise, reverse=True)
    return [PASS, *legal[: None if ahead.is_ending else MOST_ANSWERS]]


def answer_step(game: Game, order: Order) -> Step:
    words, why = _TOLD[str(game.phase) if order == PASS else order.verb]
    cost = "for a point of Might, " if order.model else ""
    return Step(order, f"{order.model or str(game.to_move).title()} {words}", cost + why)
