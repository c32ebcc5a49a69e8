"""What an order would do."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sbg_env._analysis.compiled import Arrival, find_arrivals
from sbg_env._analysis.positions import table_in
from sbg_env._engine import entries
from sbg_env._engine.data.log import Result
from sbg_env._engine.data.plan import Blocker, Verb, Verdict
from sbg_env._engine.data.state import NOBODY
from sbg_env._engine.data.table import Scratch
from sbg_env._engine.entries import Stage
from sbg_env._engine.rules.courage import courage_chance, terror_of
from sbg_env._engine.rules.dice import chances_of_test, die_for
from sbg_env._engine.rules.jumping import rides_off
from sbg_env._game.events import TESTS, Event
from sbg_env._game.refusals import blocker_in_words
from sbg_env._menu.actions import ROUTE
from sbg_env._menu.entries import menu_of
from sbg_env.game import Game
from sbg_env.orders import IllegalOrder, Order

Dice = tuple[int, ...]

RESULTS = "fled", "balked", "failed", "passed", "flawless"  # The worst first.


class Preview(NamedTuple):
    """What the engine says of an order, before any die."""

    verdict: str  # "legal", or why not, such as "unseen" or "engaged".
    fails: float = 0.0  # The chance that its test does.
    in_the_way: str | None = None  # In words, if it is a model, a zone or terrain.
    balks: float = 0.0  # The chance that Terror stops it before that.

    @property
    def legal(self) -> bool:
        return self.verdict == "legal"


class PlayedOrder(NamedTuple):
    """An order, as it was carried out."""

    order: Order
    events: Sequence[Event]
    before: Game
    after: Game

    @property
    def dice(self) -> Dice:
        return tuple(die for event in self.events for die in event.dice)

    @property
    def test(self) -> Event | None:
        """A ladder is climbed with no die, and so is no test."""
        return next((event for event in self.events if event.kind in TESTS and event.dice), None)

    @property
    def result(self) -> str:
        """One of `RESULTS`. An order with no test is passed."""
        told = {(event.kind, event.result) for event in self.events}
        if ("courage", "failed") in told:
            return "fled"
        if ("terror", "failed") in told:
            return "balked"
        return (self.test and self.test.result) or "passed"

    @property
    def path(self) -> list[tuple[float, float, float]]:
        return [point for event in self.events for point in event.path]


def preview(game: Game, order: Order) -> Preview:
    verdict = Verdict(entries.play(game._arrays(), game._command(order), Stage.PLAN.value))
    plan, names = Scratch.for_thread()[0].plan, game.scenario._forces.names
    if verdict == Verdict.LEGAL and order.model and game.phase == "move":
        model = game._models[plan.command.model]
        fails = chances_of_test(model, plan.command.verb)[0] if plan.tested else 0.0
        dreads = terror_of(table_in(game), model, plan) != NOBODY
        return Preview("legal", float(fails), balks=1.0 - courage_chance(model) if dreads else 0.0)
    if verdict in (Verdict.BLOCKED, Verdict.NO_ROOM) and plan.hindrance.blocker > Blocker.EDGE:
        words = blocker_in_words(plan.hindrance, names, decimals=2).rstrip(",")
        return Preview(verdict.name.lower(), in_the_way=words)
    return Preview(verdict.name.lower())


def previews(game: Game, model: str, verb: str, points: Any) -> Any:
    """`Arrival`s for an order aimed at each point: none if it is illegal, two if a pass will do."""
    commands = game._command(Order(model, verb, (0, 0))).repeat(len(points))
    commands["x"], commands["y"] = points.T
    arrivals = Arrival.zeros(2 * len(points))
    return arrivals[: find_arrivals(game.copy()._arrays(), game._models, commands, arrivals)]


def rehearse(game: Game, order: Order, result: Result | int | Dice = Result.PASSED) -> PlayedOrder:
    """The order alone, before the move or the turn passes on. Raises `IllegalOrder`.

    Given all its dice, it rolls them. Otherwise all Courage holds, and any test is merely passed,
    or is flawless, or rolls the one given die.
    """
    copy, dice = game.copy(), result if isinstance(result, tuple) else ()
    if not isinstance(result, tuple) and order.model and order.verb in TESTS:
        model, verb = game._models[game._index(order.model, IllegalOrder)], Verb[order.verb.upper()]
        die = die_for(model, verb, result) if isinstance(result, Result) else result
        dice = () if rides_off(model, verb) else (int(die),)
    stage = Stage.RESOLVE if isinstance(result, tuple) else Stage.SUPPOSE
    return PlayedOrder(order, copy._run(order, dice, stage), game, copy)


def outcomes(game: Game, order: Order) -> list[tuple[float, PlayedOrder]]:
    """As `Game.odds`, but each stops where `rehearse` does."""
    if not (played := rehearse(game, order, ())).dice:
        return [(1.0, played)]
    rolls = game._distinct_rolls(order)
    return [(float(chance), rehearse(game, order, dice)) for chance, dice in rolls]


def history(game: Game) -> Iterator[PlayedOrder]:
    """The game's orders so far, each with all that followed from it."""
    now = Game._resume(game.scenario, *game._start)
    for step in game._steps():
        before, now = now, now.copy()
        now._run(step.order, step.dice, Stage.PROCEED)
        yield PlayedOrder(step.order, step.events, before, now)


def aimed_options(game: Game, model: str) -> list[Order]:
    """Those of `Game.options` that are no mere heading: routes, ladders, doorways and charges."""
    menu = menu_of(game._arrays(), game.scenario._route_maps, game._index(model, KeyError))
    return list(map(game._order, menu.choices["command"][ROUTE:][menu.offered[ROUTE:]]))
