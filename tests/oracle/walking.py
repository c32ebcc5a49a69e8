"""Parts C and D: legs, what they cost, and control zones."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from shapely import LineString, Point

from oracle.measure import GAP, Illegal, Ray, around, less, merged

OPEN_TO = {"wood": "woodland_creature", "rock": "mountain_dweller"}


@dataclass(frozen=True)
class Result:
    xy: tuple
    z: float
    move_left: float
    prone: bool = False
    on_face: bool = False
    engaged: bool = False
    hits: int = 0


class Walk:
    """Everything that a figure would meet along one heading."""

    def __init__(self, table, me, others, point):
        self.table, self.me, self.others = table, me, others
        self.ray = ray = Ray.toward(me.xy, point)
        self.enemies = [other for other in others if other.side != me.side]
        steep = table.steep(me)
        spans = ray.spans([face.line for face in steep], me.radius)
        self.faces = sorted(((a, b, steep[i]) for i, a, b in spans), key=lambda met: met[0])
        self.astride = [(a, b) for a, b, _ in self.faces]

    @cached_property
    def crossings(self):
        return self.table.crossings(self.ray)

    @cached_property
    def profile(self):
        return self.table.profile(self.ray)

    @cached_property
    def slow(self):
        return merged(self.over(filter(self.slows(self.me), self.table.pieces)))

    @staticmethod
    def slows(me):
        """C2, K5 and K6: a test of whether a piece is difficult for this figure."""

        def test(piece):
            if piece.kind == "water":
                return not piece.data.get("deep") and not me.cavalry
            open_to = OPEN_TO.get(piece.data.get("type"))
            return piece.kind == "difficult" and open_to not in me.special

        return test

    def over(self, pieces):
        """The spans in which the base overlaps these pieces."""
        parts = list(self.table.wet(pieces))
        reach = [self.me.radius + margin for _, margin in parts]
        return [(a, b) for _, a, b in self.ray.spans([shape for shape, _ in parts], reach)]

    def level(self, t):
        return self.table.sure_level(self.ray.at(t))

    def cost(self, t):
        """C2 and H4."""
        extra = 0 if self.me.prone else 3 if self.me.cavalry else 1
        return t + extra * sum(max(0, min(b, t) - a) for a, b in self.slow)

    def paid_for(self):
        me = self.me
        budget = min(me.move_left, 1 - me.crawled) if me.prone else me.move_left
        low, high = 0.0, budget
        for _ in range(40):
            middle = (low + high) / 2
            low, high = (middle, high) if self.cost(middle) <= budget else (low, middle)
        return high

    def from_above(self, start, face):
        climbs = any(crossed is face and upward for _, crossed, upward in self.crossings)
        return not climbs and not less(self.me.height / 2, abs(face.high - self.level(start)))

    def tall(self, face):
        return less(self.me.height, face.rise)

    def test_faces(self):
        """Where the base first touches each face that needs a test."""
        return [(a, f) for a, _, f in self.faces if self.tall(f) or not self.from_above(a, f)]

    def terrain_stop(self, airborne=False):
        """The board's edge, an impassable piece or deep water."""
        edges = [*map(LineString, pairwise(self.table.board.exterior.coords))]
        spans = [span[1:] for span in self.ray.spans(edges, self.me.radius)]
        spans += self.over(self.table.solid + ([] if airborne else self.table.deep))
        return min((a for a, _ in spans), default=math.inf)

    def base_stop(self, other, gap=None):
        if gap is None:
            gap = GAP if other.side != self.me.side else 0
        return self.ray.first_within(other.centre, self.me.radius + other.radius + gap)

    def zone_span(self, enemy):
        return self.ray.span(enemy.centre, self.me.radius + enemy.radius + 1)

    def starts_in_zone(self, enemy):
        return enemy.zone_reaches(self.me.z) and less(enemy.gap(self.me.xy, self.me.radius), 1)

    def zone_entry(self, enemy):
        """Where it next comes into the zone, and whether by changing level."""
        span, inside = enemy.has_zone and self.zone_span(enemy), self.starts_in_zone(enemy)
        for a, b, level in self.profile if span else ():
            if not enemy.zone_reaches(level):
                inside = False
            elif not inside and less(span[0], b) and less(a, span[1]):
                return max(a, span[0]), less(span[0], a)
        return math.inf, False

    def zone_stop(self, enemy):
        """D2 and D3."""
        if self.starts_in_zone(enemy) and self.ray.closes_on(enemy.centre):
            return 0.0
        entry, by_level = self.zone_entry(enemy)
        return max(0.0, entry - GAP) if by_level else entry

    def other_stop(self, but=None):
        """The first stop of C1 that is not a face, the point or the end of the Move."""
        stops = [self.base_stop(other) for other in self.others if other is not but]
        return min(self.terrain_stop(), *stops, *map(self.zone_stop, self.enemies), math.inf)

    def face_stop(self):
        return min((t for t, _ in self.test_faces()), default=math.inf)

    def arrive(self, t, but=None):
        """E1: the walk up to a test must get there."""
        if t > self.ray.length or less(self.me.move_left, self.cost(t)):
            raise Illegal("nothing within its Move")
        if less(min(self.other_stop(but), self.face_stop()), t):
            raise Illegal("stopped first")
        if around(self.astride, t) != (t, t):
            raise Illegal("astride a face at the near side")


def check_zones_across(me, enemies, ray, length, levels):
    """E5: the way across obeys D3, and does not go through a zone and out again."""
    for enemy in enemies:
        if not any(map(enemy.zone_reaches, levels)):
            continue
        if less(enemy.gap(ray.at(0), me.radius), 1) and enemy.zone_reaches(levels[0]):
            if ray.closes_on(enemy.centre):
                raise Illegal("deeper into a zone")
        elif less(
            ray.line(0, length).distance(enemy.centre), me.radius + enemy.radius + 1
        ) and not less(enemy.gap(ray.at(length), me.radius), 1):
            raise Illegal("through a zone")


def move(table, me, others, point):
    """C1 and C3."""
    walk = Walk(table, me, others, point)
    stop = min(me.centre.distance(Point(point)), walk.paid_for())
    stop, _ = around(walk.astride, min(stop, walk.other_stop(), walk.face_stop()))
    if not less(0, stop):
        raise Illegal("goes nowhere")
    return Result(walk.ray.at(stop), walk.level(stop), me.move_left - walk.cost(stop), me.prone)
