"""The kinds of feature that a task can scatter, each drawn about its own centre, along x."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from sbg_env._scenario.schema import Feature
from sbg_env._scenario.shapes import Corners

WALL_THICKNESS = 0.4
RUIN_TALL_WALL = 2.5
_MASK = 2**64 - 1


class LevelRng:
    """SplitMix64 in whole numbers, so that a level is the same on every machine, for good."""

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK

    def fraction(self) -> float:
        self._state = bits = (self._state + 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ bits >> 27) * 0x94D049BB133111EB) & _MASK
        return ((bits ^ bits >> 31) >> 11) / 2**53

    def length(self, least: float, most: float) -> float:
        return round(least + (most - least) * self.fraction(), 2)

    def whole(self, least: int, most: int) -> int:
        return least + int((most - least + 1) * self.fraction())

    def chance(self, probability: float) -> bool:
        return self.fraction() < probability


@dataclass
class Part:
    """A piece of terrain, before it is turned and moved into place."""

    keys: dict[str, Any]
    corners: Corners = ()
    radius: float = 0.0  # If it has no corners, it is a circle round the centre.
    ladders: list[tuple[float, float]] = field(default_factory=list)


@dataclass
class Sketch:
    """One feature, with its sizes drawn. A `symmetric` one must look the same after a half turn."""

    feature: Feature
    rng: LevelRng
    symmetric: bool
    length: float
    width: float
    height: float

    def box(self, start: float | None = None, end: float | None = None, pad: float = 0) -> Corners:
        """The feature's rectangle, or the part of it between two values of x."""
        x0 = -self.length / 2 if start is None else start
        x1 = self.length / 2 if end is None else end
        return _rectangle(x0, -self.width / 2 - pad, x1, self.width / 2 + pad)

    def openings(self) -> list[tuple[float, float]]:
        """Where it may be crossed, as stretches of x: one in each equal share of its length."""
        count = self.rng.whole(*self.feature.openings)
        found: list[tuple[float, float]] = []
        for index in range(count):
            if self.symmetric and index >= (count + 1) // 2:
                start, end = found[count - 1 - index]
                found.append((-end, -start))
                continue
            share = self.length / count
            half = min(self.rng.length(*self.feature.opening), share / 2) / 2
            play = 0.0 if self.symmetric and 2 * index + 1 == count else share * 0.4 - half
            middle = share * (index + 0.5) - self.length / 2 + self.rng.length(-play, play)
            found.append((middle - half, middle + half))
        return found

    def between(self, openings: list[tuple[float, float]]) -> list[Corners]:
        ends = [-self.length / 2, *(x for opening in openings for x in opening), self.length / 2]
        return [self.box(start, end) for start, end in zip(ends[::2], ends[1::2], strict=True)]

    def raised(self, height: float) -> dict[str, Any]:
        climbable = self.rng.chance(self.feature.climbable)
        return {
            "kind": "obstacle",
            "name": self.feature.kind,
            "height": height,
            "climbable": climbable,
        }


def _rectangle(x0: float, y0: float, x1: float, y1: float) -> Corners:
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def _lump(sketch: Sketch) -> Corners:
    """An uneven convex quadrilateral."""
    shifts = [sketch.rng.length(-0.3, 0.3) for _ in range(4)]
    a, b, c, d = [*shifts[:2], -shifts[0], -shifts[1]] if sketch.symmetric else shifts
    x, y = sketch.length / 2, sketch.width / 2
    return [(x, a * y), (b * x, y), (-x, c * y), (d * x, -y)]


def _wood(sketch: Sketch) -> list[Part]:
    return [Part({"kind": "difficult", "type": "wood"}, radius=sketch.length / 2)]


def _rocks(sketch: Sketch) -> list[Part]:
    return [Part({"kind": "difficult", "type": "rock"}, _lump(sketch))]


def _crag(sketch: Sketch) -> list[Part]:
    return [Part({"kind": "impassable", "name": "crag"}, _lump(sketch))]


def _wall(sketch: Sketch) -> list[Part]:
    keys = sketch.raised(sketch.height)
    return [Part(keys, corners) for corners in sketch.between(sketch.openings())]


def _thicket(sketch: Sketch) -> list[Part]:
    keys = {"kind": "difficult", "name": "thicket", "type": "wood"}
    return [Part(keys, corners) for corners in sketch.between(sketch.openings())]


def _chasm(sketch: Sketch) -> list[Part]:
    climbable = sketch.rng.chance(sketch.feature.climbable)
    keys = {"kind": "pit", "name": "chasm", "depth": sketch.height, "climbable": climbable}
    bridge = {"kind": "obstacle", "name": "bridge", "height": 0.0}
    bridges = [Part(bridge, sketch.box(*opening, pad=0.4)) for opening in sketch.openings()]
    return [Part(keys, sketch.box()), *bridges]


def _river(sketch: Sketch) -> list[Part]:
    """Deep water, crossed by fords and bridges in turn, counting from the middle."""
    openings = sketch.openings()
    deep = {"kind": "water", "name": "river", "deep": True}
    parts = [Part(deep, corners) for corners in sketch.between(openings)]
    for index, opening in enumerate(openings):
        parts.append(Part({"kind": "water", "name": "ford"}, sketch.box(*opening)))
        if abs(2 * index + 1 - len(openings)) // 2 % 2 == 0:
            keys = {"kind": "obstacle", "name": "bridge", "height": 0.2}
            parts[-1] = Part(keys, sketch.box(*opening, pad=0.4))
    return parts


def _platform(sketch: Sketch) -> list[Part]:
    """The first two ladders are on opposite sides, so that no one base can block both."""
    count = sketch.rng.whole(*sketch.feature.ladders)
    count += count % 2 if sketch.symmetric else 0
    x, y = sketch.length / 2, sketch.width / 2
    along, across = (size * sketch.rng.length(-0.4, 0.4) for size in (x, y))
    ladders = [(along, -y), (-along, y), (x, across), (-x, -across)][:count]
    return [Part(sketch.raised(sketch.height), sketch.box(), ladders=ladders)]


def _ruin(sketch: Sketch) -> list[Part]:
    """Four walls, two of them still tall, with doorways in the tall ones first."""
    doors = sketch.rng.whole(*sketch.feature.openings)
    doors += doors % 2 if sketch.symmetric else 0
    x, y, thick = sketch.length / 2, sketch.width / 2, WALL_THICKNESS
    tall, low = sketch.raised(max(RUIN_TALL_WALL, sketch.height)), sketch.raised(sketch.height)
    half = sketch.rng.length(*sketch.feature.opening) / 2
    shift = sketch.rng.length(-0.5, 0.5)
    parts = []
    # The low walls reach into the tall ones, so that rounding leaves no crack between them.
    walls = [
        (tall, x, y, 0),
        (tall, x, y, 2),
        (low, y - thick / 2, x, 1),
        (low, y - thick / 2, x, 3),
    ]
    for index, (keys, reach, out, quarters) in enumerate(walls):
        middle = shift * max(reach - half - 2 * thick, 0)
        has_door = index < doors and reach - half > thick
        spans = [(-reach, middle - half), (middle + half, reach)] if has_door else [(-reach, reach)]
        inset = 0.05 * (quarters % 2)
        for start, end in spans:
            corners = _rectangle(start, inset - out, end, inset + thick - out)
            parts.append(Part(keys, turn(corners, quarters * math.pi / 2)))
    return parts


def turn(corners: Corners, angle: float) -> Corners:
    cos, sin = math.cos(angle), math.sin(angle)
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in corners]


BUILDERS: dict[str, Callable[[Sketch], list[Part]]] = {
    "wood": _wood,
    "rocks": _rocks,
    "crag": _crag,
    "wall": _wall,
    "thicket": _thicket,
    "chasm": _chasm,
    "river": _river,
    "platform": _platform,
    "ruin": _ruin,
    "clearing": lambda sketch: [],
}
