"""`advise`."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from sbg_agents._advice.moves import Move, moves_of, orders_of
from sbg_agents._advice.plans import Comparison, Plan
from sbg_agents._advice.steps import with_hopes
from sbg_agents._advice.text import tell
from sbg_agents._advice.tidying import tidied
from sbg_agents._advice.variety import different, roles_in, summary
from sbg_agents._search import find_plans, measure
from sbg_agents._search.plans import SKIRMISH_MODELS, SKIRMISH_SIMULATIONS
from sbg_env import Game

OPPONENT = "tactician"
ALTERNATIVES = 3

# For the best plan; each other gets about a quarter as many.
SKIRMISH_GAMES, FEWEST_GAMES, MOST_GAMES = 2000, 100, 4000
SKIRMISH_TURNS = 6


@dataclass(frozen=True)
class Advice(Comparison):
    """What `advise` gives. `str` tells it in words."""

    def __str__(self) -> str:
        return tell(self).plain


class _Trial(NamedTuple):
    """A plan's moves, and how they scored."""

    moves: list[Move]
    score: float
    interval: tuple[float, float]
    games: int


def advise(game: Game, simulations: int | None = None, seed: int = 0) -> Advice:
    """The best plan that a search finds for the whole Move phase of the side to move.

    `simulations` is the search's budget. The game does not change, and its dice are not seen.
    """
    if not isinstance(game, Game):
        raise TypeError(f"advise takes a Game, not {type(game).__name__}")
    if game.to_move is None:
        raise ValueError("the game is over, so there is nothing to advise")
    game = game.copy(seed)
    while game.phase in ("priority", "declare"):  # The advice is for the moves.
        game.play("pass")
    found = [moves_of(game, orders) for orders in find_plans(game, simulations, seed)]
    ideas = different(game, found)
    games, seeds = _games_for(game, simulations), np.random.default_rng(seed)
    fewer = max(games // 4, FEWEST_GAMES // 2)

    def tried(moves: list[Move], count: int) -> _Trial:
        score, interval = measure(game, orders_of(moves), count, int(seeds.integers(2**62)))
        return _Trial(moves, score, interval, count)

    rivals = {FEWEST_GAMES: ALTERNATIVES - 1, MOST_GAMES: 2 * ALTERNATIVES}.get(games, ALTERNATIVES)
    ideas = islice(ideas, 1 + rivals)
    first, *others = (tried(tidied(game, moves), fewer) for moves in ideas)
    still = tried(moves_of(game, []), fewer)
    # The search's choice stands unless it is plainly beaten. Either way it is measured afresh.
    rival = max([*others, still], key=lambda trial: trial.score)
    chosen = rival if rival.interval[0] > first.score else first
    best, roles = tried(chosen.moves, games), roles_in(game, chosen.moves)
    rest = sorted((t for t in (first, *others) if t is not chosen), key=lambda t: -t.score)
    return Advice(
        **vars(_plan(game, best, summary(roles))),
        side=game.to_move or "",
        opponent=OPPONENT,
        alternatives=tuple(
            _plan(game, trial, summary(roles_in(game, trial.moves), roles))
            for trial in rest[:ALTERNATIVES]
        ),
        standing_still=_plan(game, still, "nobody moves"),
    )


def _games_for(game: Game, simulations: int | None) -> int:
    """A few seconds' worth. Larger armies have larger tables, so the cost climbs steeply."""
    models = sum(model.status in ("table", "reserve") for model in game.models)
    cost = (models / SKIRMISH_MODELS) ** 3 * (game.scenario.turns - game.turn + 1) / SKIRMISH_TURNS
    share = min(simulations / SKIRMISH_SIMULATIONS, 1.0) if simulations else 1.0
    games = SKIRMISH_GAMES * share / cost
    return int(min(max(round(games, -2), FEWEST_GAMES), MOST_GAMES))


def _plan(game: Game, trial: _Trial, gist: str) -> Plan:
    return Plan(gist, *trial[1:], tuple(with_hopes(game, trial.moves)), game)
