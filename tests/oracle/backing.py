"""L8: backing away, making way, and being driven over a drop or into deep water."""

import math
from dataclasses import dataclass

from shapely import MultiLineString

from oracle.circling import bearing
from oracle.exact_charging import bisect, bumps, least_turns, off_board, overlaps
from oracle.measure import EQUAL, GAP, KnifeEdge, Ray, around, less
from oracle.walking import Walk

LIMIT = math.radians(75)


@dataclass(frozen=True)
class Plunge:
    """Where the text can be read in two ways, a set has both answers."""

    xy: tuple
    swims: set
    falls: set  # The drop, or 0 for no fall.


class Inch:
    """What would hinder one model's inch, on any heading."""

    def __init__(self, table, me, others):
        self.table, self.me, self.others = table, me, others
        self.faces = MultiLineString([face.line for face in table.steep(me)])
        self.solid = list(table.wet(table.solid + table.deep))

    def hindrance(self, heading, slack, but=None):
        me, ray = self.me, Ray(*self.me.xy, math.cos(heading), math.sin(heading), 1.0)
        end, radius = ray.at(1), me.radius - slack
        if off_board(self.table, end, radius):
            return "edge"
        for other in self.others:
            if other is not but and bumps(ray, me, other, 0, slack):
                return "base"
            apart = math.dist(end, other.xy) - me.radius - other.radius
            if other.side != me.side and apart < GAP - slack:
                return "enemy"
        line = ray.line()
        if line.distance(self.faces) < radius:
            return "face"
        return "piece" if overlaps(line, self.solid, radius) else None


class Retreat:
    """One loser's ways out, named by their angle from directly away."""

    def __init__(self, table, me, others, winners):
        self.table, self.me, self.others = table, me, others
        pushes = [Ray.toward(winner.xy, me.xy) for winner in winners]
        away = sum(push.dx for push in pushes), sum(push.dy for push in pushes)
        if math.hypot(*away) < 1e-3:
            raise KnifeEdge("the winners all but cancel out")
        self.away, self.inch = bearing((0, 0), away), Inch(table, me, others)
        self.friends = [
            Inch(table, friend, [me, *(other for other in others if other is not friend)])
            for friend in others
            if friend.side == me.side and not (friend.engaged or friend.on_face)
        ]

    def ray(self, turn, start=None):
        heading = self.away + turn
        return Ray(*(start or self.me.xy), math.cos(heading), math.sin(heading), 1.0)

    def turn(self, xy):
        return math.remainder(bearing(self.me.xy, xy) - self.away, math.tau)

    def free_fault(self, turn, slack):
        """Step 1."""
        return (
            "angle" if abs(turn) > LIMIT + slack else self.inch.hindrance(self.away + turn, slack)
        )

    def yielder(self, turn, slack):
        """Step 2: the friend that would make way, if any."""
        ray, heading = self.ray(turn), self.away + turn
        for friend in self.friends if abs(turn) <= LIMIT + slack else ():
            if (
                bumps(ray, self.me, friend.me, 0, slack)
                and not self.inch.hindrance(heading, slack, but=friend.me)
                and not friend.hindrance(heading, slack)
            ):
                return friend.me
        return None

    def yield_fault(self, turn, slack):
        return None if self.yielder(turn, slack) else "no way"

    def best(self, fault):
        return least_turns(fault, LIMIT)

    def made_way(self, friend, turn):
        """Where the friend ends. One that the loser only brushes past is clear already."""
        ray, end = self.ray(turn, friend.xy), self.ray(turn).at(1)
        reach = self.me.radius + friend.radius
        if not less(math.dist(friend.xy, end), reach):
            return friend.xy
        return ray.at(bisect(lambda t: math.dist(ray.at(t), end) >= reach, 0, 1))

    def plunge(self):
        """Step 3, or None if it is trapped."""
        table, me = self.table, self.me
        walk = Walk(table, me, self.others, self.ray(0).at(1))
        _, far = around(walk.astride, 1.0)
        end = walk.ray.at(far)
        stops = [walk.base_stop(other, 0) for other in self.others]
        if (
            less(1 + 2 * me.radius, far)
            or less(min(walk.terrain_stop(airborne=True), *stops), far)
            or any(less(enemy.gap(end, me.radius), GAP) for enemy in walk.enemies)
        ):
            return None
        rises = [(t, f) for t, _, f in walk.faces if less(t, far) and not walk.from_above(t, f)]
        if any(face.high > walk.level(t) or self._climbs(walk, face) for t, face in rises):
            return None
        if rises:
            raise KnifeEdge("the base passes high over a lower face, which may or may not hinder")

        wet = [(a, b) for a, b in walk.over(table.deep) if less(a, far)]
        was_wet, ends_wet = any(a < EQUAL for a, _ in wet), any(less(far, b) for _, b in wet)
        drop = me.z - walk.level(far)
        tall = sum(f.rise for t, f, _ in walk.crossings if t < far and walk.tall(f))
        falls = {tall, drop if less(me.height, drop) else 0}
        swims = {False} if was_wet else {bool(wet), ends_wet}
        if ends_wet and any(falls):  # L6, if to fall is to be knocked prone.
            swims.add(True)
        return Plunge(end, swims, falls)

    @staticmethod
    def _climbs(walk, face):
        return any(crossed is face and upward for _, crossed, upward in walk.crossings)
