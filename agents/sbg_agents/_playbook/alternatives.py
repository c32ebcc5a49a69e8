"""What else a model could have done: a few dozen different choices, none of them the tactic."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from sbg_agents._playbook.choices import Choice
from sbg_agents._playbook.tactics import Tactic
from sbg_env import Agent, Order, scripted
from sbg_env.toolkit.analysis import aimed_options

MOST = 27
ALIKE = 1.5  # Choices that do the same, and end in one square this wide, count as one.
NEAREST = 6

_GUIDES = scripted("tactician"), scripted("pathfinder")


def alternatives(choice: Choice, tactic: Tactic) -> list[Choice]:
    """The purposeful ones, those that differ least from the choice, and then a spread of others."""
    start, game = choice.undone(), choice.before
    if game.phase != "move":
        return [start.then(Order(None, "pass"))]
    begun = map(start.then, game.options(choice.model))
    aimed = map(start.then, aimed_options(game, choice.model))
    purposeful = [
        start.ended(),
        *(way for guide in _GUIDES for way in _guided(start, guide)),
        *(way for first in aimed for way in _guided(first, _GUIDES[0])),
    ]
    others = sorted((first.ended() for first in begun), key=lambda way: _apart(way, choice))
    seen: set[tuple[Any, ...]] = set()

    def fresh(ways: list[Choice]) -> Iterator[Choice]:
        for way in ways:
            if (gist := _gist(way)) not in seen and not tactic.detect(way):
                seen.add(gist)
                yield way

    found = [*islice(fresh(others), NEAREST), *fresh(purposeful)][:MOST]
    rest = list(fresh(others))
    while rest and len(found) < MOST:
        found.append(max(rest, key=lambda way: min(_apart(way, other) for other in found)))
        rest.remove(found[-1])
    return found


def _guided(choice: Choice, guide: Agent) -> list[Choice]:
    """A script finishes the move. It may also be cut short, in case it ends in the tactic."""
    ways, rng = [choice], np.random.default_rng(0)
    while not ways[-1].made:
        ways.append(ways[-1].then(guide.act(ways[-1].after, rng, choice.model)))
    return [way.ended() for way in ways[::-1]]


def _gist(choice: Choice) -> tuple[Any, ...]:
    end = choice.end
    place = end.x // ALIKE, end.y // ALIKE, round(end.z, 1)
    return *place, end.prone, end.status, choice.targets, choice.test is None


def _apart(choice: Choice, other: Choice) -> float:
    return math.dist(*((way.end.x, way.end.y, way.end.z) for way in (choice, other)))
