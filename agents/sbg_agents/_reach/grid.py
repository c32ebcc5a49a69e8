"""The places on the map: a last leg from each stop to the points of a grid, and the landings."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from sbg_agents._routes.landmarks import points_of
from sbg_agents._routes.stops import Stop, same_place
from sbg_env.toolkit.analysis import EPSILON, flight_range, follows, model_of, previews


class Places:
    """Where a model can end its move, as rows of x, y, z and chance; found when first asked for."""

    def __init__(self, stops: Sequence[Stop], spacing: float) -> None:
        self._stops, self.spacing = stops, spacing
        self.game, self.model = stops[0].game, stops[0].model

    @cached_property
    def on_grid(self) -> Any:
        return _grid_places(self._stops, self.spacing)

    @cached_property
    def landings(self) -> Any:
        return _landings(self._stops, self.on_grid, self.spacing)

    def rows(self) -> np.ndarray:
        return np.concatenate([self.on_grid, self.landings])

    @cached_property
    def areas(self) -> dict[float, float]:
        """The square inches at each chance, the likeliest first."""
        chances = sorted(set(self.rows()[:, 3].round(9).tolist()), reverse=True)
        counts = Counter(self.on_grid[:, 3].round(9).tolist())
        return {chance: counts[chance] * self.spacing**2 for chance in chances}


def _grid_places(stops: Sequence[Stop], spacing: float) -> Any:
    """Rows of x, y, z and chance. The likeliest stops go first, and a point is claimed once."""
    width, depth = stops[0].game.scenario.board
    claimed = np.zeros((int(width / spacing) + 1, int(depth / spacing) + 1), bool)
    found = [np.zeros((0, 4))]
    going = _unbeaten([stop for stop in stops if stop.goes_on])
    flights = [(stop, "fly", flight_range(model_of(stop.game, stop.model))) for stop in going]
    legs = [(stop, "move", stop.move_left) for stop in going]
    for stop, verb, length in [flight for flight in flights if flight[2]] + legs:
        at = np.array(stop.at[:2])
        first = np.ceil((at - length - EPSILON) / spacing).clip(0).astype(int)
        last = np.floor((at + length + EPSILON) / spacing).astype(int) + 1
        points = (np.argwhere(~claimed[first[0] : last[0], first[1] : last[1]]) + first) * spacing
        if verb == "move" and not follows(stop.game, stop.model):
            points = _worth_trying(stop, points, spacing)
        plans = previews(stop.game, stop.model, verb, points)
        plans = plans[same_place(plans["end"], plans["command"])]
        aims = points_of(plans["command"])
        claimed[tuple(np.round(aims / spacing).astype(int).T)] = True
        found.append(np.column_stack([aims, plans["end"]["z"], np.full(len(aims), stop.chance)]))
    return np.concatenate(found)


def _landings(stops: Sequence[Stop], on_grid: Any, spacing: float) -> Any:
    """Where the model stands, and where a crossing ends that is the best way to get there."""
    best: dict[tuple[int, int], float] = defaultdict(float)
    for x, y, _, chance in on_grid.tolist():
        best[round(x / spacing), round(y / spacing)] = chance
    start, *others = stops
    standing = start.game.model(start.model).status == "table" and not start.on_face
    rows = [(*start.at, 1.0)] * standing
    for stop in others:
        needs_a_six = stop.die and stop.move_left  # A plain pass lands there too.
        if stop.verb in ("jump", "leap", "climb") and not (stop.on_face or needs_a_six):
            column, row = (round(axis / spacing) for axis in stop.at[:2])
            around = [best[column + i, row + j] for i in (-1, 0, 1) for j in (-1, 0, 1)]
            if stop.chance >= max(around) - EPSILON and stop.chance > best[column, row]:
                rows.append((*stop.at, stop.chance))
    return np.array(rows).reshape(-1, 4)


def _worth_trying(stop: Stop, points: Any, spacing: float) -> Any:
    """Those in range; and if they are many, only those that a fan of full legs comes near."""
    offsets = points - stop.at[:2]
    distances = np.hypot(*offsets.T)
    in_range = distances <= stop.move_left + EPSILON
    count = math.ceil(math.tau * stop.move_left / (3 * spacing)) + 8
    if in_range.sum() <= count:
        return points[in_range]

    def sector(offsets: Any) -> Any:
        return np.arctan2(offsets[:, 1], offsets[:, 0]) * count / math.tau

    angles = np.arange(count) * math.tau / count
    fan = np.column_stack([np.cos(angles), np.sin(angles)]) * stop.move_left + stop.at[:2]
    plans, lengths = previews(stop.game, stop.model, "move", fan), np.zeros(count)
    legs = sector(points_of(plans["command"]) - stop.at[:2]).round().astype(int)
    lengths[legs] = np.hypot(*(points_of(plans["end"]) - stop.at[:2]).T)
    right = np.floor(sector(offsets)).astype(int)
    furthest = np.maximum(lengths[right], lengths[right + 1]) + spacing
    return points[in_range & (distances <= furthest)]


def _unbeaten(stops: list[Stop]) -> list[Stop]:
    """The likeliest first. Of those at one place, only the ones with more Move than any before."""
    most: dict[tuple[object, ...], float] = defaultdict(float)
    kept = []
    for stop in sorted(stops, key=lambda stop: (-round(stop.chance, 9), -stop.move_left)):
        place = stop.verb, stop.prone, *(round(axis, 2) for axis in stop.at)
        if stop.move_left > most[place]:
            most[place] = stop.move_left
            kept.append(stop)
    return kept
