"""A choice: what one model is told to do, up to the end of its move or its next test.

A hero's declaration is one too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Self

from sbg_env import Event, Game, Order
from sbg_env.game import ModelView
from sbg_env.toolkit.analysis import PlayedOrder, Result, asked_models, history, preview, rehearse


@dataclass(frozen=True, eq=False)
class Choice:
    """It is judged as if its test were passed, so that luck never decides what it is called."""

    model: str
    before: Game
    plays: tuple[PlayedOrder, ...] = ()
    to_follow: frozenset[str] = frozenset()  # The models that went on to move in this turn.

    @property
    def after(self) -> Game:
        """Before the move or the turn passes on."""
        return self.plays[-1].after if self.plays else self.before

    @cached_property
    def start(self) -> ModelView:
        return self.before.model(self.model)

    @cached_property
    def end(self) -> ModelView:
        return self.after.model(self.model)

    @property
    def test(self) -> Event | None:
        return self.plays[-1].test if self.plays else None

    @property
    def targets(self) -> tuple[str, ...]:
        return self.plays[-1].order.targets if self.plays else ()

    @property
    def made(self) -> bool:
        return self.test is not None or self.end.move_left == 0

    def then(self, order: Order) -> Self:
        return replace(self, plays=(*self.plays, rehearse(self.after, order, Result.PASSED)))

    def ended(self) -> Self:
        return self if self.made else self.then(Order(self.model, "end"))

    def undone(self) -> Self:
        return replace(self, plays=())


def choices_in(game: Game, side: str) -> Iterator[Choice]:
    """One side's choices in a played game. A `pass` is a choice to stand still for each model."""
    plays = list(history(game))
    choice: Choice | None = None
    for number, (order, _, now, _) in enumerate(plays):
        interrupted = None
        if choice and order.model != choice.model:  # B2: its move ends when another's begins.
            yield choice.ended()
            interrupted, choice = choice.model, None
        if now.to_move != side:
            continue
        if now.phase != "move":
            yield from [Choice(order.model, now).then(order)] if order.model else ()
        elif order.model is None:
            idle = (name for name in asked_models(now) if name != interrupted)
            yield from (Choice(name, now).ended() for name in idle if _may_end(now, name))
        else:
            choice = (choice or Choice(order.model, now, (), _moved_in(plays[number:]))).then(order)
            if choice.made:
                yield choice
                choice = None


def _may_end(game: Game, model: str) -> bool:
    return preview(game, Order(model, "end")).legal


def _moved_in(later: Sequence[PlayedOrder]) -> frozenset[str]:
    events = (event for played in later for event in played.events)
    this_turn = takewhile(lambda event: event.kind not in ("duel", "turn"), events)
    return frozenset(event.model for event in this_turn if event.model and event.path)
