"""Follows `advise` each turn against the tactician on Skirmish, as a player at the table would.

python benchmarks/advice.py [GAMES [SIMULATIONS]] prints the score that docs/tactics.md gives.
"""

import sys
from collections.abc import Sequence

import numpy as np
from rich.progress import track

from sbg_agents import advise
from sbg_agents._advice.result import Step
from sbg_env import Game, load_scenario, scripted
from sbg_env._runtime.evaluation import Fixture, GameResult, fixtures_for, summarise


def follow(game: Game, steps: Sequence[Step]) -> bool:
    """Play steps on the game's own dice. Returns false if the player must ask again."""
    for step in steps:
        events = game.play(step.order)
        die = next((event.dice[0] for event in events if event.dice), None)
        fallback = next((other for other in step.fallbacks if die in other.rolls), None)
        if fallback is not None:
            if not (follow(game, fallback.orders) and fallback.resumes):
                return False
            others = [s for s in steps[steps.index(step) :] if s.order.model != step.order.model]
            return len(others) == 0 or follow(game, others)
    return True


def play(fixture: Fixture, simulations: int) -> GameResult:
    level, seed, side = fixture
    game, rng = Game(load_scenario("skirmish", level), seed), np.random.default_rng(seed)
    own, other = side, "evil" if side == "good" else "good"
    while not game.over:
        if game.to_move == own:
            follow(game, advise(game, simulations, int(rng.integers(2**32))).orders)
        else:
            game.play(scripted("tactician").act(game, rng))
    result = (game.winner == own) - (game.winner == other)
    return GameResult(level, seed, own, result, game.score[own], game.score[other], game.turn)


def main(games: int = 200, simulations: int = 1000) -> None:
    fixtures = fixtures_for(["good", "evil"], games, "test", seed=0)
    print(summarise([play(fixture, simulations) for fixture in track(fixtures, "Playing")]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
