"""What `advise` gives. docs/tactics.md describes each member."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from sbg_agents._advice.answers import answer_step
from sbg_agents._advice.hopes import with_hopes
from sbg_agents._advice.moves import FEW_MOVES, Move, end_of, line_of, moves_of, perform
from sbg_agents._advice.outline import Part, groups_of, idea_of, parts_in
from sbg_agents._advice.result import Group, Step, Threat
from sbg_agents._advice.steps import steps_of
from sbg_agents._advice.threats import threats_in
from sbg_agents._search.lookahead import Lookahead, Score
from sbg_agents._search.network import Line, completed
from sbg_env import Game

KEY_MOVES = 5
WORTH_SHARE = 1 / 8  # Of the budget, for the worth of each move in an ending.


@dataclass(frozen=True)
class Plan:
    """Reasons take longer to find than the plan did, so they wait until they are asked for."""

    summary: str
    score: float
    interval: tuple[float, float]
    games: int
    _line: Line = field(repr=False)
    _ahead: Lookahead = field(repr=False, compare=False)

    @classmethod
    def _of(cls, ahead: Lookahead, line: Line, summary: str, score: Score, **more: Any) -> Self:
        return cls(summary, score.mean, score.interval, score.trials, line, ahead, **more)

    @cached_property
    def idea(self) -> str:
        return idea_of(self._position, self._parts) if self._moves else f"{self.summary}."

    @cached_property
    def orders(self) -> tuple[Step, ...]:
        if not self._moves:
            return (answer_step(self._position, self._line[0]),)
        return steps_of(self._ahead, self._moves, self._worths, self._routine)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        return groups_of(self._parts, self._routine)

    @property
    def threats(self) -> tuple[tuple[str, str], ...]:
        """Each is an enemy, and a model that it can then charge with no test on the way."""
        return tuple((t.enemy, t.friend) for t in self._threats if not t.tested)

    @property
    def long_shots(self) -> tuple[tuple[str, str, float], ...]:
        """The charges that need a jump, a leap, a climb or a swim, each with its chance."""
        return tuple((t.enemy, t.friend, t.chance) for t in self._threats if t.tested)

    @property
    def _position(self) -> Game:
        return self._ahead.game

    @cached_property
    def _moves(self) -> list[Move]:
        """None, if the plan is an answer to a question before the moves."""
        game = self._position
        return with_hopes(game, moves_of(game, self._line)) if game.phase == "move" else []

    @cached_property
    def _parts(self) -> list[Part]:
        return parts_in(self._position, perform(self._position, self._moves))

    @cached_property
    def _end(self) -> Game:
        """Before the reply, and the fights."""
        return end_of(self._position, perform(self._position, self._moves))

    @cached_property
    def _threats(self) -> tuple[Threat, ...]:
        return threats_in(self._end) if self._moves else ()

    @cached_property
    def _worths(self) -> dict[str, float]:
        """What the plan would lose if each model stayed where it is."""
        ahead, moves = self._ahead, self._moves

        def merit(still: str | None) -> float:
            line = line_of(ahead.game, (Move(m.model) if m.model == still else m for m in moves))
            if ahead.is_ending:
                return ahead.score(line, share=WORTH_SHARE).mean
            return completed(ahead.game, ahead.network, line)[0]

        whole = merit(None)
        return {move.model: whole - merit(move.model) for move in moves if move.orders}

    @cached_property
    def _routine(self) -> set[str]:
        names = {part.name for part in self._parts}
        if len(names) <= FEW_MOVES:
            return set()
        return names - set(sorted(self._worths, key=self._worths.__getitem__)[-KEY_MOVES:])


@dataclass(frozen=True)
class Comparison(Plan):
    """The best plan that was found, with others beside it."""

    side: str
    opponent: str
    alternatives: tuple[Plan, ...]
    standing_still: Plan
    caution: str


@dataclass(frozen=True)
class Mistake:
    """The order that costs a plan most."""

    order: str
    line: int | None  # In the user's text. A model that it leaves out has none.
    loss: float
    why: str
    instead: tuple[str, ...]


@dataclass(frozen=True)
class Assessment(Plan):
    """The user's own plan, beside the best that was found."""

    best: Comparison
    costliest: Mistake | None
