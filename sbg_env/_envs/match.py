"""One game between two agents, played through `Game` so that it has a record."""

import numpy as np

from sbg_env._envs.agents import Agent, name_of
from sbg_env._scenario.scenario import Scenario
from sbg_env.game import Game
from sbg_env.orders import IllegalOrder


def play_game(scenario: Scenario, good: Agent, evil: Agent, seed: int) -> Game:
    """Each agent sees a copy with other dice, so that it can neither peek nor meddle."""
    game = Game(scenario, seed)
    seats = {
        "good": (good, np.random.default_rng([seed, 0])),
        "evil": (evil, np.random.default_rng([seed, 1])),
    }
    while game.to_move is not None:
        agent, rng = seats[game.to_move]
        order = agent.act(game.copy(int(rng.integers(2**63))), rng)
        try:
            game.play(order)
        except (IllegalOrder, TypeError) as error:
            raise IllegalOrder(
                f"the agent {name_of(agent)} gave the order '{order}': {error}"
            ) from None
    return game
