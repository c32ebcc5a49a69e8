"""One game between two agents, played through `Game` so that it has a record."""

from sbg_env._runtime.agents import Agent, consult, generator_for
from sbg_env._scenario.scenario import Scenario
from sbg_env.game import Game


def play_game(scenario: Scenario, good: Agent, evil: Agent, seed: int) -> Game:
    game = Game(scenario, seed)
    seats = {"good": (good, generator_for(seed, 0)), "evil": (evil, generator_for(seed, 1))}
    while game.to_move is not None:
        agent, rng = seats[game.to_move]
        game.play(consult(agent, game, rng))
    return game
