"""Which moves count on a flawless test."""

from collections.abc import Sequence

from sbg_agents._advice.moves import Move, acts_of, end_of, moves_of, orders_of, perform
from sbg_agents._search.lookahead import Lookahead
from sbg_env import Game
from sbg_env.toolkit.analysis import PlayedOrder, markers_of, movers


def with_hopes(game: Game, moves: Sequence[Move], ahead: Lookahead | None = None) -> list[Move]:
    """Those whose point it is: a charge, an escape or a marker. `ahead` may find such a point."""
    moves = list(moves)
    for n, move in enumerate(moves):
        usual, later = perform(game, [move]), moves[n + 1 :]
        if any(played.test for played in usual):
            hopeful = _gone_on(game, move._replace(hopeful=True), later, ahead)
            best = perform(game, [hopeful])
            if _gains(game, best, move.model) - _gains(game, usual, move.model):
                sequels = (perform(end_of(game, plays), later) for plays in (usual, best))
                if set(acts_of(next(sequels))) <= set(acts_of(next(sequels))):
                    moves[n], usual = hopeful, best
        game = end_of(game, usual)
    return moves


def _gone_on(game: Game, move: Move, later: Sequence[Move], ahead: Lookahead | None) -> Move:
    """If its last order is the test, with the follow-up to a flawless one."""
    plays = [played for played in perform(game, [move]) if played.order.verb != "end"]
    if ahead is None or not plays[-1].test or move.model not in movers(plays[-1].after):
        return move
    line = ahead.follow_up(plays[-1].after, tuple(orders_of(later)), move.model, 1 / 6)
    more = next(m for m in moves_of(plays[-1].after, line) if m.model == move.model)
    return move._replace(orders=(*acts_of(plays), *more.orders))


def _gains(game: Game, plays: Sequence[PlayedOrder], name: str) -> set[object]:
    end = end_of(game, plays)
    model = end.model(name)
    return {*markers_of(end, name), model.status, *["fights"] * model.engaged}
