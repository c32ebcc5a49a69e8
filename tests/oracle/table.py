"""Part A: levels, faces and whether a base fits."""

from dataclasses import dataclass
from itertools import pairwise

import shapely
from shapely import LineString, Point, Polygon, box

from oracle.measure import EQUAL, GAP, KnifeEdge, Ray, less


@dataclass(frozen=True)
class Figure:
    name: str
    side: str
    xy: tuple
    z: float
    radius: float
    height: float
    move_left: float
    began: tuple
    crawled: float = 0.0
    prone: bool = False
    engaged: bool = False
    on_face: bool = False
    in_contact: bool = False  # K3: engaged other than by attackers across a barrier.
    grip: tuple | None = None  # F3: where it took hold of the face.
    cavalry: bool = False
    special: tuple = ()

    @property
    def centre(self):
        return Point(self.xy)

    @property
    def has_zone(self):
        return not (self.prone or self.engaged or self.on_face)

    @property
    def may_defend(self):
        return not (self.prone or self.on_face or self.in_contact)

    def zone_reaches(self, level):
        return self.has_zone and not less(self.height, abs(level - self.z))

    def gap(self, xy, radius):
        return self.centre.distance(Point(xy)) - self.radius - radius


class Piece:
    """`shape` grown by `margin`, so that a circle is exact, unless it forms faces."""

    def __init__(self, data):
        self.data, self.kind, self.margin, self.wet = data, data["kind"], 0.0, None
        if "circle" in data and self.kind in ("obstacle", "pit"):
            self.shape = Point(data["circle"][:2]).buffer(data["circle"][2], quad_segs=32)
        elif "circle" in data:
            self.shape, self.margin = Point(data["circle"][:2]), data["circle"][2]
            self.convex = [self.shape]
        else:
            self.shape = box(*data["rect"]) if "rect" in data else Polygon(data["polygon"])
            self.convex = list(shapely.constrained_delaunay_triangles(self.shape).geoms)
        self.level = -data["depth"] if self.kind == "pit" else data.get("height")


@dataclass(frozen=True)
class Face:
    line: LineString
    low: float
    high: float
    climbable: bool
    uphill: tuple

    @property
    def rise(self):
        return self.high - self.low

    def is_above(self, xy):
        """Is the point on the high side of the face's line?"""
        x, y = self.line.coords[0]
        return (xy[0] - x) * self.uphill[0] + (xy[1] - y) * self.uphill[1] > 0


class Table:
    def __init__(self, scenario):
        self.board = box(0, 0, *scenario["board"])
        self.pieces = [Piece(data) for data in scenario["terrain"]]
        self.relief = self.of_kind("obstacle", "pit")
        self.ladders = [Point(p) for piece in self.relief for p in piece.data.get("ladders", ())]
        self.faces = [face for edge in self._edges() if (face := self._face(edge))]
        self.cover = shapely.union_all([piece.shape for piece in self.of_kind("obstacle")])
        self.solid = self.of_kind("impassable")
        self.deep = [piece for piece in self.of_kind("water") if piece.data.get("deep")]

    def of_kind(self, *kinds):
        return [piece for piece in self.pieces if piece.kind in kinds]

    def _pieces_at(self, xy):
        return [piece for piece in self.relief if shapely.intersects_xy(piece.shape, *xy)]

    def level(self, xy):
        """A2."""
        levels = [(piece.kind, piece.level) for piece in self._pieces_at(xy)]
        tops = [level for kind, level in levels if kind == "obstacle"]
        return max(tops) if tops else min((level for _, level in levels), default=0.0)

    def sure_level(self, xy):
        point = Point(xy)
        if any(piece.shape.exterior.distance(point) < 10 * EQUAL for piece in self.relief):
            x, y = xy
            round_about = [(x + i * 3e-5, y + j * 2e-5) for i in (-1, 1) for j in (-1, 1)]
            if len(levels := set(map(self.level, round_about))) > 1:
                raise KnifeEdge("the centre is on a face")
            return levels.pop()
        return self.level(xy)

    def _edges(self):
        """Every outline, cut wherever another meets it."""
        rings = [piece.shape.exterior for piece in self.relief]
        corners = shapely.points(shapely.get_coordinates(rings))
        for ring in rings:
            for edge in map(LineString, pairwise(ring.coords)):
                meetings = shapely.get_coordinates(shapely.intersection(edge, rings))
                cuts = [*corners[shapely.dwithin(edge, corners, EQUAL)], *map(Point, meetings)]
                for a, b in pairwise(sorted(map(edge.project, cuts))):
                    if b - a > 10 * EQUAL:
                        yield LineString([edge.interpolate(a), edge.interpolate(b)])

    def _face(self, edge):
        """A3."""
        along = Ray.toward(*edge.coords)
        across = Ray(*along.at(edge.length / 2), -along.dy, along.dx)
        below, above = sorted((across.at(2 * EQUAL), across.at(-2 * EQUAL)), key=self.level)
        low, high = self.level(below), self.level(above)
        if low == high:
            return None
        tops = [p for p in self._pieces_at(above) if p.kind == "obstacle" and p.level == high]
        formers = tops or [p for p in self._pieces_at(below) if p.level == low]
        climbable = any(piece.data.get("climbable") for piece in formers)
        sign = 1 if above == across.at(2 * EQUAL) else -1
        return Face(edge, low, high, climbable, (sign * across.dx, sign * across.dy))

    def steep(self, figure):
        """A4: the faces that are middling or tall for it."""
        return [face for face in self.faces if less(figure.height / 2, face.rise)]

    def touched(self, figure, xy):
        point = Point(xy)
        return [f for f in self.steep(figure) if not less(figure.radius, f.line.distance(point))]

    def has_ladder(self, face, xy):
        """F4: does a ladder up to this face's top serve a base at `xy`?"""
        touch = Point(shapely.shortest_line(face.line, Point(xy)).coords[0])
        return any(
            not less(0.5, ladder.distance(touch))
            and any(f.high == face.high and f.line.distance(ladder) < EQUAL for f in self.faces)
            for ladder in self.ladders
        )

    def crossings(self, ray):
        """Where the centre crosses a face: (distance, face, whether upward)."""
        line, found = ray.line(), []
        for face in self.faces:
            if line.distance(face.line) < 10 * EQUAL:
                if line.distance(face.line.boundary) < 10 * EQUAL:
                    raise KnifeEdge("the centre's path meets a corner")
                if line.intersects(face.line):
                    upward = face.uphill[0] * ray.dx + face.uphill[1] * ray.dy > 0
                    found.append((line.project(line.intersection(face.line)), face, upward))
        return sorted(found, key=lambda crossing: crossing[0])

    def profile(self, ray):
        """The ground under the centre's path: (from, to, level)."""
        cuts = [0.0, *(t for t, _, _ in self.crossings(ray)), ray.length]
        return [
            (a, b, self.sure_level(ray.at((a + b) / 2))) for a, b in pairwise(cuts) if less(a, b)
        ]

    def fits(self, figure, xy, others):
        """A5."""
        point, radius = Point(xy), figure.radius
        return self.board.contains(point) and not (
            less(self.board.exterior.distance(point), radius)
            or any(less(other.gap(xy, radius), 0) for other in others)
            or any(less(p.shape.distance(point), radius + p.margin) for p in self.solid)
            or any(less(face.line.distance(point), radius) for face in self.steep(figure))
        )

    def may_land(self, figure, xy, others):
        """E3, F2 and K5."""
        enemies = [other for other in others if other.side != figure.side]
        return (
            self.fits(figure, xy, others)
            and not any(less(enemy.gap(xy, figure.radius), GAP) for enemy in enemies)
            and not any(
                less(shape.distance(Point(xy)), figure.radius + margin)
                for shape, margin in self.wet(self.deep)
            )
        )

    def wet(self, pieces):
        """K5: these pieces as convex (shape, margin), less any water that an obstacle covers."""
        for piece in pieces:
            if piece.kind == "water" and piece.wet is None:
                parts = shapely.constrained_delaunay_triangles(piece.shape - self.cover).geoms
                piece.wet = [part for part in parts if part.area > 1e-9]
            parts = piece.wet if piece.kind == "water" else piece.convex
            yield from ((part, piece.margin) for part in parts)
