"""A short list of a model's `-v1` actions, each written as an order with what it comes to."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from sbg_env._analysis.fights import fights
from sbg_env._analysis.orders import PlayedOrder, outcomes, preview, rehearse
from sbg_env._analysis.positions import markers_of, model_of, table_in
from sbg_env._common.wording import percent
from sbg_env._encoding.v1 import actions
from sbg_env._encoding.v1.entries import plan_actions
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._engine.rules.shooting import may_shoot
from sbg_env._game.events import TESTS
from sbg_env.game import Game, ModelView
from sbg_env.orders import IllegalOrder, Order

NEAR = 0.15  # Inches: how far from its action's end a written order may end.
ALIKE = 0.5  # Two orders of a kind that end as near as this count as one.

_COMPASS = "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"


class Group(NamedTuple):
    """Actions of one sort."""

    actions: Sequence[int]
    verbs: tuple[str, ...] | None  # Those that are worth a line; `None` for all.
    most: int
    aim: str = ""


_GROUPS = (
    Group([actions.POSTURE], ("stand",), 1),
    Group(
        [
            *range(actions.CHARGE, actions.CHARGE_ROUND),
            actions.CHARGE_TWO,
            *range(actions.CHARGE_ROUND, actions.CHARGE_TWO),
        ],
        ("charge",),
        6,
    ),
    Group(range(actions.MARKER, actions.OPENING), None, 6, "goal"),
    Group(range(actions.OPENING, actions.LADDER), None, 2, "for an opening"),
    Group(range(actions.LADDER, actions.CORNER), None, 2, "for a ladder"),
    Group(range(actions.CORNER, actions.CHARGE), ("move",), 1, "past a corner"),
    Group(range(actions.BOLD, actions.HALF), TESTS, 2, "heading"),
    Group(range(actions.BOLD, actions.HALF, 4), ("fly",), 4, "heading"),
    Group(range(actions.WALK, actions.BOLD, 4), None, 4, "heading"),
    Group(range(actions.STEP, actions.MARKER, 2), ("crawl",), 4, "heading"),
    Group([actions.STRIVE], ("strive",), 1, "spend Might for a 6 on this turn's tests"),
    Group([actions.ALONE], ("alone",), 1, "call no followers"),
)


class Offered(NamedTuple):
    """One line of the list."""

    action: int
    order: Order
    facts: list[str]


def place(point: Sequence[float]) -> str:
    return "({:g}, {:g})".format(*(round(value, 1) + 0.0 for value in point))


def offers_for(game: Game, model: str) -> Iterator[Offered]:
    """The model must be free to take orders."""
    menu = plan_actions(game._arrays(), game.scenario._landmarks, game._index(model, KeyError))
    goals = ViewScratch.for_thread()["menu"]["goals"]["index"][0].tolist()  # As that ranked them.
    listed: list[PlayedOrder] = []

    def fresh(group: Group) -> Iterator[Offered]:
        for action in group.actions:
            order = game._order(menu.choices["command"][action])
            verb = "crawl" if order.verb == "move" and game.model(model).prone else order.verb
            if menu.offered[action] and verb != "end" and verb in (group.verbs or (verb,)):
                exact = rehearse(game, order)
                if not any(_are_alike(exact, other, ALIKE) for other in listed):
                    listed.append(exact)
                    played = _written_briefly(exact)
                    aim = _aim(
                        game, group, order, goals[(action - actions.MARKER) % actions.MARKERS]
                    )
                    yield Offered(action, played.order, [*aim, *_facts(played)])

    for group in _GROUPS:
        # A test takes the most words, so those that are listed already count toward the limit.
        tests = sum(other.test is not None for other in listed) if group.verbs == TESTS else 0
        yield from islice(fresh(group), max(group.most - tests, 0))
    stays = [f"stays at marker {marker + 1}" for marker in markers_of(game, model)]
    yield Offered(actions.END, Order(model, "end"), stays)


def odds_of(game: Game, order: Order) -> list[str]:
    """Exactly: of its test, or of the duel that it leads to if nobody else moves."""
    if order.verb != "charge" and order.verb not in TESTS:
        return []
    return list(_odds(rehearse(game, order)))


def _mover(played: PlayedOrder) -> ModelView:
    return played.after.model(played.order.model or "")


def _are_alike(one: PlayedOrder, other: PlayedOrder, within: float) -> bool:
    if (one.order.verb, one.order.targets) != (other.order.verb, other.order.targets):
        return False
    a, b = _mover(one), _mover(other)
    near = math.dist((a.x, a.y, a.z), (b.x, b.y, b.z)) <= within
    same_markers = near and markers_of(one.after, a.name) == markers_of(other.after, a.name)
    return a.status == b.status and (a.status == "escaped" or same_markers)


def _written_briefly(exact: PlayedOrder) -> PlayedOrder:
    """With a point in tenths of an inch, or else in hundredths, if one does the same."""
    order, end = exact.order, _mover(exact)
    if order.point is None:
        return exact
    # A better die carries a swimmer further, so its end would not do as its point.
    points = [order.point] if order.verb == "swim" else [(end.x, end.y), order.point]
    for digits, point in product((1, 2), points):
        ways = (
            [round(v * 10**digits + nudge) / 10**digits for nudge in (0, 0.5, -0.5)] for v in point
        )
        for rounded in dict.fromkeys(product(*ways)):
            try:
                played = rehearse(
                    exact.before, replace(order, point=(rounded[0] + 0.0, rounded[1] + 0.0))
                )
            except IllegalOrder:
                continue
            spent = (_mover(played).move_left > 0) == (end.move_left > 0)
            if spent and played.dice == exact.dice and _are_alike(played, exact, NEAR):
                return played
    return exact


def _aim(game: Game, group: Group, order: Order, goal: int) -> list[str]:
    model = game.model(order.model or "")
    if order.verb in ("strive", "alone"):
        return [group.aim]
    if order.point is None or model.status != "table" or model.on_face:
        return []
    if group.aim == "heading":
        angle = math.atan2(order.point[0] - model.x, order.point[1] - model.y)
        return [_COMPASS[round(angle / math.tau * len(_COMPASS)) % len(_COMPASS)]]
    if group.aim == "goal":
        return [f"for marker {goal + 1}" if game.scenario.markers else "for an exit"]
    return [group.aim] if group.aim else []


def _facts(played: PlayedOrder) -> Iterator[str]:
    end, point = _mover(played), played.order.point
    yield from _odds(played)
    if end.status == "escaped":
        yield "leaves the table"
        return
    if point and math.dist(point, (end.x, end.y)) > NEAR:
        yield f"ends at {place((end.x, end.y))}"
    if end.z != played.before.model(end.name).z:
        yield f"{'on the face at' if end.on_face else 'level'} {end.z:.1f}"
    yield from (f"reaches marker {marker + 1}" for marker in markers_of(played.after, end.name))
    if may_shoot(table_in(played.after), model_of(played.after, end.name)):
        yield "may still shoot"
    if end.move_left >= 0.05:
        yield f'{end.move_left:.1f}" left'


def _odds(played: PlayedOrder) -> Iterator[str]:
    name = played.order.model or ""
    if balks := preview(played.before, played.order).balks:
        yield f"{percent(1 - balks)} to brave its Terror"
    if played.test is not None:
        results = outcomes(played.before, played.order)
        passes = sum(chance for chance, way in results if way.test and way.test.result != "failed")
        dies = sum(chance for chance, way in results if _mover(way).status == "slain")
        falls = any(event.kind == "fall" for _, way in results for event in way.events)
        harm = (
            f", else a fall: {percent(dies)} to die" if falls and dies else ", else a fall" * falls
        )
        deed = "stay afloat" if played.order.verb == "swim" else "succeed"
        yield f"{percent(passes)} to {deed}{harm}"
    for fight in fights(played.after) if played.order.verb == "charge" else ():
        if name in fight.friends:
            traps = f", and trap {' and '.join(fight.trapped)}" if fight.trapped else ""
            yield f"{'about ' * (not fight.exact)}{percent(fight.chance)} to win the duel{traps}"
