"""A choice: what one model is told to do, up to the end of its move or its next test."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Self

from sbg_agents._rehearsal import first_test, rehearse
from sbg_agents._search.plans import usual_die
from sbg_env import Event, Game, Order
from sbg_env._engine.entries import Stage
from sbg_env._game.records import Step
from sbg_env.game import ModelView


@dataclass(frozen=True, eq=False)
class Choice:
    """It is judged as if its test were passed, so that luck never decides what it is called."""

    model: str
    before: Game
    after: Game  # Before the move or the turn passes on.
    orders: tuple[Order, ...] = ()
    events: tuple[Event, ...] = ()
    to_follow: frozenset[str] = frozenset()  # The models that went on to move in this turn.

    @cached_property
    def start(self) -> ModelView:
        return self.before.model(self.model)

    @cached_property
    def end(self) -> ModelView:
        return self.after.model(self.model)

    @property
    def test(self) -> Event | None:
        return first_test(self.events)

    @property
    def targets(self) -> tuple[str, ...]:
        return self.orders[-1].targets if self.orders else ()

    @property
    def made(self) -> bool:
        return self.test is not None or self.end.move_left == 0

    def then(self, order: Order) -> Self:
        after, events = rehearse(self.after, order, (usual_die(self.after, order),))
        orders = *self.orders, order
        return replace(self, after=after, orders=orders, events=(*self.events, *events))

    def ended(self) -> Self:
        return self if self.made else self.then(Order(self.model, "end"))

    def undone(self) -> Self:
        return replace(self, after=self.before, orders=(), events=())


def choices_in(game: Game, side: str) -> Iterator[Choice]:
    """One side's choices in a played game. A `pass` is a choice to stand still for each model."""
    now, steps = Game._resume(game.scenario, *game._start), game._steps()
    choice: Choice | None = None
    for number, step in enumerate(steps):
        model, interrupted = step.order.model, None
        if choice and model != choice.model:  # B2: its move ends when another's begins.
            yield choice.ended()
            interrupted, choice = choice.model, None
        if now.to_move == side and model is None:
            for idle in now.models:
                if idle.side == side and idle.move_left > 0 and idle.name != interrupted:
                    yield _begun(idle.name, now, []).ended()
        elif now.to_move == side and model is not None:
            choice = (choice or _begun(model, now, steps[number:])).then(step.order)
            if choice.made:
                yield choice
                choice = None
        now._run(step.order, step.dice, Stage.PROCEED)


def _begun(model: str, game: Game, later: Sequence[Step]) -> Choice:
    events = (event for step in later for event in step.events)
    this_turn = takewhile(lambda event: event.kind not in ("duel", "turn"), events)
    movers = frozenset(event.model for event in this_turn if event.model and event.path)
    before = game.copy()
    return Choice(model, before, before, to_follow=movers)
