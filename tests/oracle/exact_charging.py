"""L1, with the sight and zones of L2, L3 and S2: legs are tried all round the target.

The best leg lies on the very edge of what is legal, so every leg is judged with some slack. The
engine's must pass leniently, and be no further round than the best that passes strictly.
"""

import math
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from shapely import GeometryCollection, LineString, MultiLineString, Point

from oracle.charging import sees
from oracle.circling import bearing, touching
from oracle.measure import EQUAL, GAP, Ray, less
from oracle.walking import Walk

STRICT, LENIENT = 1e-11, 1e-5
STEP = math.radians(0.5)
TOUCH = 0.1


def bisect(test, false, true, times=24):
    for _ in range(times):
        middle = (false + true) / 2
        false, true = (false, middle) if test(middle) else (middle, true)
    return true


def least_turns(fault, limit):
    """The least angle with no fault, anticlockwise positive: none, one, or two that tie."""

    def legal(turn):
        return not fault(turn, STRICT)

    if legal(0.0):
        return [0.0]
    for low, high in pairwise(np.linspace(0, limit, math.ceil(limit / STEP) + 1).tolist()):
        if found := [bisect(legal, s * low, s * high) for s in (1, -1) if legal(s * high)]:
            return [turn for turn in found if abs(turn) < min(map(abs, found)) + 1e-7]
    return []


def nearly_legal(fault, turn):
    """Slack does not soften a shadow's edge or a corner, but a nudge does."""
    return any(not fault(turn + nudge, LENIENT) for nudge in (0, 2e-5, -2e-5))


def along(ray, xy):
    return (xy[0] - ray.x) * ray.dx + (xy[1] - ray.y) * ray.dy


def miss(ray, xy):
    """How near the ray comes to the point, between its two ends."""
    return math.dist(xy, ray.at(min(max(along(ray, xy), 0), ray.length)))


def chord(ray, xy, radius):
    """The part of the ray that is inside a circle, if any."""
    if miss(ray, xy) >= radius:
        return ()
    middle = along(ray, xy)
    half = math.sqrt(max(0, radius**2 - math.dist(xy, ray.at(middle)) ** 2))
    return max(0, middle - half), min(ray.length, middle + half)


def cuts(ray, lines, start, end):
    """Where this part of the ray meets any of the lines."""
    met = shapely.get_coordinates(ray.line(start, end).intersection(lines))
    return [along(ray, xy) for xy in met.tolist()]


def bumps(ray, me, other, gap, slack):
    """C1: one that starts nearer than `gap` may only come no closer."""
    limit = min(me.radius + other.radius + gap, math.dist(me.xy, other.xy))
    return miss(ray, other.xy) < limit - slack


def off_board(table, xy, radius):
    far = table.board.bounds[2:]
    return any(not radius <= v <= most - radius for v, most in zip(xy, far, strict=True))


def overlaps(shape, parts, radius):
    return any(shape.distance(part) < radius + margin for part, margin in parts)


class Zone:
    """An enemy's zone, as it bears on one mover: D1, L3 and S2."""

    def __init__(self, table, owner, mover, rules):
        self.table, self.owner, self.mover = table, owner, mover
        self.radius = mover.radius + owner.radius + 1
        near = [face for face in table.faces if face.line.distance(owner.centre) < self.radius]
        self.screens = [(face.line, 0) for face in near if self._stops(face, near, rules)]
        for piece in table.solid if rules != "classic" else ():
            high = piece.level is None or not less(piece.level, owner.z + owner.height)
            close = piece.shape.distance(owner.centre) < self.radius + piece.margin
            if close and (high or rules == 2024):
                self.screens.append((piece.shape, piece.margin))
        self.borders = MultiLineString([face.line for face in near] + list(self._shadows()))

    def _stops(self, face, near, rules):
        owner, above = self.owner, face.high - self.owner.z
        if rules == "classic":
            return False
        if not less(above, owner.height):
            return True
        defended = any(
            side.high == face.high
            and less(self.mover.height / 2, side.rise)
            and not less(TOUCH, side.line.distance(owner.centre) - owner.radius)
            for side in near
        )
        return rules == 2024 and less(owner.height / 2, above) and not defended

    def _shadows(self):
        """Every line on which a shelter might end."""
        centre = self.owner.xy
        for shape, margin in self.screens:
            for xy in shapely.get_coordinates(shape).tolist():
                spread = math.asin(margin / math.dist(centre, xy)) if margin else 0
                for angle in {bearing(centre, xy) + spread, bearing(centre, xy) - spread}:
                    yield Ray(*centre, math.cos(angle), math.sin(angle)).line()

    def reaches(self, xy):
        """But for the distance."""
        if self.borders.is_empty:
            return True
        between = LineString([self.owner.xy, xy])
        sheltered = overlaps(between, self.screens, 1e-9)
        return not sheltered and self.owner.zone_reaches(self.table.level(xy))

    def holds(self, xy):
        return less(math.dist(xy, self.owner.xy), self.radius) and self.reaches(xy)

    def entry(self, ray, grow, early):
        """Where the ray next comes in; `early` sooner if not by the rim, as a walker stops (D1)."""
        span = chord(ray, self.owner.xy, self.radius + grow)
        if not span:
            return math.inf
        inside, places = self.holds(ray.at(0)), sorted([*span, *cuts(ray, self.borders, *span)])
        for a, b in pairwise(places):
            if b - a > 1e-7:
                was_inside, inside = inside, self.reaches(ray.at((a + b) / 2))
                if inside and not was_inside:
                    return a if a < span[0] + 1e-7 else max(0, a - early)
        return math.inf


class Charge:
    """Every leg from `me` to `enemy`, named by how far round from the nearest point it ends."""

    def __init__(self, table, me, others, enemy, rules):
        self.table, self.me, self.others, self.enemy = table, me, others, enemy
        self.facing, self.steep = bearing(enemy.xy, me.xy), table.steep(me)
        self.lines = MultiLineString([face.line for face in self.steep])
        self.solid = list(table.wet(table.solid + table.deep))
        owners = [other for other in others if other.side != me.side and other.has_zone]
        self.zones = [Zone(table, owner, me, rules) for owner in owners]
        # A buffer is a polygon, so one is drawn a little outside the true outline and one inside.
        slow = list(table.wet(filter(Walk.slows(me), table.pieces)))
        self.slow = {
            slack: shapely.union_all(
                [part.buffer((me.radius + margin) * scale, quad_segs=96) for part, margin in slow]
                or [GeometryCollection()]
            )
            for slack, scale in ((STRICT, 1 + 1e-4), (LENIENT, 1 - 1e-4))
        }

    def seen(self, began_prone=False):
        """H2 and L2."""
        eye = self.me.height / (2 if began_prone else 1)
        return sees(self.table, replace(self.me, height=eye), self.enemy)

    def best(self):
        reach, apart = self.me.radius + self.enemy.radius, math.dist(self.me.xy, self.enemy.xy)
        return least_turns(self.fault, math.acos(reach / apart) if less(reach, apart) else 0)

    def end(self, turn):
        return tuple(map(float, touching(self.me, self.enemy, self.facing + turn)))

    def turn(self, xy):
        return math.remainder(bearing(self.enemy.xy, xy) - self.facing, math.tau)

    def leg(self, turn):
        (x, y), end = self.me.xy, self.end(turn)
        length = math.dist((x, y), end)
        return length > EQUAL and Ray(x, y, (end[0] - x) / length, (end[1] - y) / length, length)

    def cost(self, ray, slack):
        """C2."""
        slow = ray.line().intersection(self.slow[slack]).length
        return ray.length + slow * (3 if self.me.cavalry else 1)

    def fault(self, turn, slack):
        """What makes this leg illegal, if anything. The quickest tests come first."""
        me, ray, end = self.me, self.leg(turn), self.end(turn)
        if ray:
            radius = me.radius - slack
            if ray.length > me.move_left + slack:
                return "distance"
            if off_board(self.table, end, radius):
                return "edge"
            for other in self.others:
                gap = GAP if other.side != me.side and other is not self.enemy else 0
                if bumps(ray, me, other, gap, slack):
                    return "base"
            line = ray.line()
            if overlaps(line, self.solid, radius):
                return "piece"
            if line.distance(self.lines) < radius and self._stopped_by_face(ray, radius):
                return "face"
            if self._wrong_zone(ray, slack):
                return "zone"
            if self.cost(ray, slack) > me.move_left + slack:
                return "cost"
        return "parted" if LineString([end, self.enemy.xy]).intersects(self.lines) else None

    def _stopped_by_face(self, ray, radius):
        """C1 and C3: the only steep face to pass is a middling one, from above and right over."""
        line, height = ray.line(), self.me.height
        if Point(ray.at(ray.length)).distance(self.lines) < radius:
            return True
        met = [face for face in self.steep if line.distance(face.line) < radius]
        for face in met:
            upward = face.uphill[0] * ray.dx + face.uphill[1] * ray.dy > 0
            if less(height, face.rise) or (upward and line.intersects(face.line)):
                return True
        for face in met:
            t = bisect(
                lambda t, f=face: ray.line(0, t).distance(f.line) < radius, 0, ray.length, 14
            )
            if less(height / 2, abs(face.high - self.table.level(ray.at(t)))):
                return True
        return False

    def _wrong_zone(self, ray, slack):
        """H1 and D3. The rules do not say whether D1's 0.01" counts here, so either may be so."""
        mine, theirs = (0, GAP) if slack == STRICT else (GAP, 0)
        free = ray.length
        for zone in self.zones:
            if zone.owner is self.enemy:
                free = 0 if zone.holds(self.me.xy) else min(free, zone.entry(ray, slack, mine))
        return free > slack and any(
            (zone.holds(self.me.xy) and bumps(ray, self.me, zone.owner, 1, slack))
            or zone.entry(ray, -slack, theirs) < free - slack
            for zone in self.zones
            if zone.owner is not self.enemy
        )
