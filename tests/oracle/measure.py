"""Lengths, and where along a straight line a base overlaps things."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Point

EQUAL = 1e-6  # A1
GAP = 0.01  # C1


class Illegal(Exception):
    """The rules forbid the order."""


class KnifeEdge(Exception):
    """The answer turns on rounding, so either is right."""


def less(a, b):
    """A1. Exact contact is judged; only a difference about as big as the tolerance is not."""
    if EQUAL / 10 < b - a < EQUAL * 10:
        raise KnifeEdge("a difference of about 1e-6")
    return b - a > EQUAL


@dataclass(frozen=True)
class Ray:
    x: float
    y: float
    dx: float
    dy: float
    length: float = 14.0  # More than any Move.

    @classmethod
    def toward(cls, start, point):
        apart = math.dist(start, point)
        if not less(0, apart):
            raise Illegal("no heading")
        return cls(*start, (point[0] - start[0]) / apart, (point[1] - start[1]) / apart)

    def at(self, t):
        return self.x + t * self.dx, self.y + t * self.dy

    def line(self, start=0.0, end=None):
        return LineString([self.at(start), self.at(self.length if end is None else end)])

    def spans(self, shapes, reach):
        """For each convex shape that the centre comes within `reach` of: (index, from, to)."""
        line, shapes = self.line(), np.array(shapes, object)
        reach = np.broadcast_to(reach, len(shapes))
        apart = shapely.distance(line, shapes)
        hit = [i for i in range(len(shapes)) if less(apart[i], reach[i])]
        if not hit:
            return []
        nearest = shapely.get_point(shapely.shortest_line(line, shapes[hit]), 0)
        inside = np.tile(shapely.line_locate_point(line, nearest), 2)
        outside = np.repeat([0.0, self.length], len(hit))
        shapes, reach = np.tile(shapes[hit], 2), np.tile(reach[hit], 2)
        for _ in range(36):
            middle = (inside + outside) / 2
            within = shapely.distance(shapely.points(*self.at(middle)), shapes) < reach
            inside, outside = np.where(within, middle, inside), np.where(within, outside, middle)
        return list(zip(hit, outside[: len(hit)], outside[len(hit) :], strict=True))

    def span(self, shape, reach):
        return next((found[1:] for found in self.spans([shape], reach)), None)

    def closes_on(self, point):
        """Does it start by getting any closer to the point?"""
        ahead = self.line().project(point)
        if 1e-7 < ahead < 5e-3:
            raise KnifeEdge("closer by about 1e-6")
        return ahead > 1e-7

    def first_within(self, point, reach):
        """Where it first comes within `reach`. If it already is, it may come no closer."""
        if not less(reach, point.distance(Point(self.at(0)))):
            return 0.0 if self.closes_on(point) else math.inf
        return (self.span(point, reach) or [math.inf])[0]


def merged(spans):
    """Overlapping spans joined up. Two that only touch leave a place between them."""
    joined = []
    for start, end in sorted(spans):
        if joined and less(start, joined[-1][1]):
            joined[-1][1] = max(joined[-1][1], end)
        else:
            joined.append([start, end])
    return joined


def around(spans, t):
    """The joined-up span that `t` is strictly inside, or just `t`."""
    return next(((a, b) for a, b in merged(spans) if less(a, t) and less(t, b)), (t, t))
