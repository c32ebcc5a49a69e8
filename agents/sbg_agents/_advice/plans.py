"""What `advise` gives. docs/tactics.md describes each member."""

from dataclasses import dataclass, field
from functools import cached_property

from sbg_agents._advice.moves import Move, end_of, perform
from sbg_agents._advice.result import Step
from sbg_agents._advice.steps import steps_of
from sbg_agents._advice.threats import threats_in
from sbg_env import Game


@dataclass(frozen=True)
class Plan:
    """Reasons take longer to find than the plan did, so they wait until they are asked for."""

    summary: str
    score: float
    interval: tuple[float, float]
    games: int
    _moves: tuple[Move, ...] = field(repr=False)
    _position: Game = field(repr=False, compare=False)

    @cached_property
    def orders(self) -> tuple[Step, ...]:
        return steps_of(self._position, self._moves)

    @cached_property
    def threats(self) -> tuple[tuple[str, str], ...]:
        """Each is an enemy, and a model that it can then charge."""
        return threats_in(self._end)

    @cached_property
    def _end(self) -> Game:
        """Before the reply, and the fights."""
        return end_of(self._position, perform(self._position, self._moves))


@dataclass(frozen=True)
class Comparison(Plan):
    """The best plan that was found, with others beside it."""

    side: str
    opponent: str
    alternatives: tuple[Plan, ...]
    standing_still: Plan
