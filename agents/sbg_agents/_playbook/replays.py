"""Plays many choices on to the ends of their games, all at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from sbg_agents._playbook.choices import Choice
from sbg_agents._rehearsal import after
from sbg_env import Agent
from sbg_env._engine.data.rng import _STEP
from sbg_env._engine.data.state import NOBODY, Model, State
from sbg_env._jit.records import join
from sbg_env._runtime.batch import Batch
from sbg_env._runtime.compiled import slots as codes
from sbg_env._scenario.scenario import draw_score
from sbg_env._scenario.values import SIDES


class Results(NamedTuple):
    """A row for each choice, and a column for each set of dice; from the chooser's side."""

    scores: Any  # A win is 1 and a draw half; in a drill, only success scores.
    margins: Any  # In points.


def replay(choices: Sequence[Choice], seeds: Any, agent: Agent, opponent: Agent) -> Results:
    """Give each choice's orders, and let the two play on, once for each seed in its row."""
    task, count = choices[0].before.scenario._task, seeds.shape[1]
    batch = Batch(task, seeds.size, with_facts=False)

    def each(values: Any) -> Any:
        return np.repeat(values, count, axis=0)

    games = []  # Only a choice's last order can roll a die, so the loop gives just that one.
    for choice in choices:
        game = choice.before
        for order in choice.orders[:-1]:
            game = after(game, order)
        games.append(game)
    batch.states[:] = each(join([game._state for game in games], State))
    models = join([game._models for game in games], Model).view(np.uint8).reshape(len(games), -1)
    batch.models.view(np.uint8)[:] = each(models)
    commands = [g._command(c.orders[-1])[0] for g, c in zip(games, choices, strict=True)]
    batch.slots["command"] = each(np.array(commands, commands[0].dtype))

    levels = [game.scenario.level or 0 for game in games]
    sides = each([SIDES.index(choice.start.side) for choice in choices])
    batch.reports["level"], batch.reports["side"] = each(levels), sides
    batch.slots["shelf"] = each([batch.row_of(level) for level in levels])
    slots = np.arange(batch.size)
    batch.slots["seats"] = batch.seat_for(opponent)
    batch.slots["seats"][slots, sides] = batch.seat_for(agent)

    # A test takes its die from just before the seed's own, so that later dice stay in step.
    early = each([choice.test is not None for choice in choices]) * _STEP
    batch.slots["seed"], batch.states["dice"]["state"] = seeds.ravel(), seeds.ravel() - early
    batch.states["script_rng"]["state"] = ~seeds.ravel()
    batch.run(np.full(batch.size, codes.COMMAND), batch.new_buffers())

    winners, points = batch.states["winner"], batch.states["score"]
    scores = (winners == sides) + draw_score(task) * (winners == NOBODY)
    margins = points[slots, sides] - points[slots, 1 - sides]
    return Results(scores.reshape(seeds.shape), margins.reshape(seeds.shape))
