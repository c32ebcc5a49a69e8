"""Routes to a chosen point or enemy: the best, and the others that a player might weigh."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
import shapely

from sbg_agents._routes.landmarks import in_range
from sbg_agents._routes.stops import GAIN, Stop, steps_toward
from sbg_env import Order
from sbg_env.toolkit.analysis import EPSILON, is_step, markers_of, model_of, outcomes

Point3 = tuple[float, float, float]

MOST_WAYS = 4
RIM_POINTS = 32
SLACK = 0.5  # The inches that a crossing must gain, on a route that stops short.


@dataclass(frozen=True)
class Route:
    """Orders to give one after another, for as long as the model has Move."""

    orders: tuple[Order, ...]
    chance: float  # That they take it to `end`.
    rolls: tuple[int | None, ...]  # The least die that each order needs, if it is tested.
    stops: tuple[Point3, ...]  # Where each order leaves it.
    crossings: tuple[str, ...]  # Each is a test's verb, "ladder", "fly" or "drop".
    peril: float  # The chance that a fall wounds it, or that it drowns.
    end: Point3
    on_face: bool
    move_left: float
    short: float  # How far `end` is from the point; 0 if that is near enough.
    path: tuple[Point3, ...] = field(repr=False)


def ways_to(
    stops: Sequence[Stop], goal: Point3, within: float, marker: int | None = None
) -> list[Route]:
    """Those that arrive come first, the likeliest ahead; then those that stop short.

    If the goal is a `marker`, it is for the engine to say whether a model counts there.
    """
    height = model_of(stops[0].game, stops[0].model).height

    def short(stop: Stop) -> float:
        if marker is not None:
            gap = math.dist(stop.at[:2], goal[:2]) - within
            counts = gap <= EPSILON and marker in markers_of(stop.game, stop.model)
            return 0.0 if counts else max(gap if gap > 0 else abs(stop.at[2] - goal[2]), GAIN)
        if stop.escapes and stop.aim == goal[:2]:
            return 0.0
        rise = abs(stop.at[2] - goal[2])
        on_its_level = is_step(rise, height) and not stop.on_face
        gap = math.hypot(math.dist(stop.at[:2], goal[:2]), 0.0 if on_its_level else rise)
        return 0.0 if gap <= within + EPSILON and not stop.on_face else max(gap, GAIN)

    def merit(stop: Stop) -> tuple[float, ...]:
        roughly = marker is None and math.dist(stop.at[:2], goal[:2]) > GAIN
        nearness = math.ceil(short(stop) / (5 * GAIN))  # A hair's gain is not worth more orders.
        return nearness, -round(stop.chance, 9), len(stop.trail), roughly, -stop.move_left

    kinds: dict[tuple[tuple[str, ...], float], Stop] = {}
    for stop in sorted(_aimed_at(stops, goal, 0.0 if marker is None else within), key=merit):
        kinds.setdefault((stop.crossings, round(stop.chance, 9)), stop)

    def outdoes(stop: Stop, other: Stop, slack: float = 0.0) -> bool:
        near = short(stop) <= short(other) + slack * bool(short(other))
        return near and stop.chance >= other.chance - EPSILON and stop is not other

    # One kind of crossing never outdoes another: "ladder or face?" is for the player to judge.
    ways = list(kinds.values())
    ways = [w for w in ways if not any(s.as_plain(w) and outdoes(s, w, SLACK) for s in ways)]
    sensible = [w for w in ways if w.crossings or not any(outdoes(s, w) for s in ways)]
    routes = [route_to(stop, short(stop)) for stop in sensible[:MOST_WAYS]]
    return sorted(routes, key=lambda route: (route.short, -round(route.chance, 9), route.peril))


def _aimed_at(stops: Iterable[Stop], goal: Point3, radius: float) -> Iterator[Stop]:
    """Every stop; and from each, a leg toward the point, with or without a crossing first.

    Given a radius, legs also go to the rim of that circle.
    """
    aim = np.array([goal[:2]])
    circle = shapely.Point(goal[:2]).buffer(radius - GAIN, quad_segs=RIM_POINTS // 4)
    rim = shapely.get_coordinates(circle).round(2)
    for stop in stops:
        if stop.before is not None or stop.game.model(stop.model).status == "table":
            yield stop
        if stop.goes_on:
            verbs = "enter", "jump", "leap", "climb", "swim", "fly"
            crossed = [step for verb in verbs for step in steps_toward(stop, verb, aim)]
            yield from crossed
            for start in (stop, *crossed):
                if start.goes_on:
                    yield from steps_toward(start, "move", aim, cut_short=True)
                    near = in_range(rim, *start.at[:2], start.move_left)
                    yield from steps_toward(start, "move", near)


def route_to(stop: Stop, short: float = 0.0) -> Route:
    trail = stop.trail
    return Route(
        orders=tuple(step.order for step in trail),
        chance=stop.chance,
        rolls=tuple(step.die or None for step in trail),
        stops=tuple(step.at for step in trail),
        crossings=stop.crossings,
        peril=sum((_peril(step) for step in trail if step.die or step.verb == "climb"), 0.0),
        end=stop.at,
        on_face=stop.on_face,
        move_left=stop.game.model(stop.model).move_left,
        short=short,
        path=tuple(stop.path),
    )


def _peril(step: Stop) -> float:
    assert step.before is not None
    harms = {("hit", "wounded"), ("swim", "failed")}
    ways = outcomes(step.before.game, step.order)
    harmful = (p for p, way in ways if any((e.kind, e.result) in harms for e in way.events))
    return step.before.chance * sum(harmful)
