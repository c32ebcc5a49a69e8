"""The points that a route may turn at, and those that a crossing may be aimed at."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sbg_env import Game
from sbg_env.toolkit.analysis import BARRIER_REACH, EPSILON, ZONE, faces_of, model_of, on_the_table
from sbg_env.toolkit.drawing import setting_of

TURN_SPACING = 0.6  # Along faces and the rims of slow ground.
AIM_SPACING = 0.2
MARGIN = 0.02  # Keeps a base clear of things, though its point is rounded to 0.01".
PADDLE = 0.05  # How far into the water a Swim test is taken. Legs do the rest.

_SIDES = 3  # To a quarter of a circle. With more, eight orders would not get round a base.
_AROUND = 1 / math.cos(math.pi / (4 * _SIDES))  # So that those sides clear the circle.
_COMPASS = np.array([(math.sin(a), math.cos(a)) for a in np.arange(8) * math.tau / 8])


class Landmarks:
    """The points that one model's orders are aimed at."""

    def __init__(self, game: Game, name: str) -> None:
        model, setting = model_of(game, name), setting_of(game.scenario)
        self.radius, self.height = float(model.radius), float(model.height)
        self.coarseness = max(1.0, float(model.move_left) / 10)  # Bounds the work.
        self._board = setting.area
        self._area: BaseGeometry = setting.area
        if game.model(name).status == "table":
            self._area &= shapely.Point(model.x, model.y).buffer(model.move_left + 2 * self.radius)

        faces = [face for face in faces_of(game.scenario, self.height) if face.steep]
        self._lines = lines = np.array([face.line for face in faces], object)
        tall = np.array([face.tall for face in faces], bool)
        pieces = setting.footprints
        steep, ladders = self._near(lines), [at for p, _ in pieces for at in p.ladders]
        solid = self._near([region for p, region in pieces if p.kind == "impassable"])
        deep = self._near([region for p, region in pieces if p.deep])
        slow = self._near([region for p, region in pieces if p.kind in ("difficult", "water")])
        others = on_the_table(game)
        others = others[others["index"] != model.index]

        self._others, self._barriers = others, steep | solid | self._board.boundary
        # K3 and F2: what a model may gain without Move, across a barrier or over an edge.
        self.free_reach = 0.0 if steep.is_empty else BARRIER_REACH + 2 * self.radius
        self._turns = self._spread(
            TURN_SPACING,
            *(ring for part in (steep, solid, deep, slow) for ring in self._skirts(part)),
            *self._rings_round(others, model.side),
        )
        prone = others[others["prone"]]
        bodies = shapely.buffer(shapely.points(points_of(prone)), prone["radius"])
        rungs = steep & shapely.MultiPoint(ladders).buffer(0.48)
        self._aims = {
            "jump": self._spread(AIM_SPACING, *lines[~tall], *bodies),
            "leap": self._spread(AIM_SPACING, steep),
            "climb": self._spread(AIM_SPACING, *lines[tall], rungs),
            "swim": self._spread(TURN_SPACING, deep.buffer(self.radius - PADDLE)),
        }

    def turns(self, x: float, y: float, move: float) -> Any:
        return in_range(self._turns, x, y, move)

    def crossings(self, x: float, y: float, move: float) -> Iterator[tuple[str, Any]]:
        """Each verb that may serve from here, with its aims. Some are square on to each face."""
        reach = move + self.radius
        nearest = shapely.get_coordinates(shapely.shortest_line(self._lines, shapely.Point(x, y)))
        square_on = in_range(nearest[::2].round(2), x, y, reach)
        for verb, aims in self._aims.items():
            if len(near := in_range(aims, x, y, reach)):
                yield verb, near if verb == "swim" else np.concatenate([square_on, near])

    def contacts(self, enemy: Any) -> Any:
        """Aims for a charge: the middle and both ends of each free arc round an enemy's base."""
        centre, touch = np.array([enemy.x, enemy.y]), enemy.radius + self.radius
        others = self._others[self._others["index"] != enemy.index]
        offsets, clear = points_of(others) - centre, others["radius"] + self.radius
        apart, bearings = np.hypot(*offsets.T), np.arctan2(offsets[:, 1], offsets[:, 0])
        cosines = (touch**2 + apart**2 - clear**2) / (2 * touch * apart)
        halves, bearings = np.arccos(cosines[cosines < 1].clip(-1)), bearings[cosines < 1]
        ring = shapely.Point(centre).buffer(touch, quad_segs=32).boundary
        near = self._barriers & shapely.Point(centre).buffer(touch + 2 * self.radius)
        cuts = shapely.get_coordinates(ring & near.buffer(self.radius).boundary) - centre
        ends = [*(bearings - halves), *(bearings + halves), *np.arctan2(cuts[:, 1], cuts[:, 0])]
        starts = np.sort(np.mod(ends or [0.0], math.tau))
        spans = np.diff(starts, append=starts[0] + math.tau)
        edge = np.minimum(spans / 4, MARGIN / touch)
        angles = np.concatenate([starts + spans / 2, starts + edge, starts + spans - edge])
        points = centre + touch * np.column_stack([np.cos(angles), np.sin(angles)])
        room = np.linalg.norm(points[:, None] - points_of(others), axis=2) - clear
        return points[room.min(axis=1, initial=0.0) >= -EPSILON]

    def entries(self) -> Any:
        return self._spread(AIM_SPACING, self._board)

    def _near(self, parts: Any) -> BaseGeometry:
        return shapely.union_all(shapely.intersection(np.array(parts, object), self._area))

    def _skirts(self, region: BaseGeometry) -> Iterator[BaseGeometry]:
        """Tight round each corner to save Move, and square to save orders."""
        clear = self.radius + MARGIN
        yield region.buffer(clear * _AROUND, quad_segs=_SIDES).simplify(MARGIN / 2)
        yield region.buffer(clear, join_style="mitre", mitre_limit=2).simplify(MARGIN / 2)

    def _rings_round(self, others: Any, side: int) -> Any:
        """Bases, and zones too: whether a zone counts is for the engine to say."""
        enemies = others[others["side"] != side]
        centres = shapely.points(np.concatenate([points_of(others), points_of(enemies)]))
        radii = np.concatenate([others["radius"], enemies["radius"] + ZONE]) + self.radius + MARGIN
        rings = shapely.buffer(centres, radii * _AROUND, quad_segs=_SIDES)
        # Where two rings all but meet, the way between them is square to the line of their centres.
        return [*rings, *self._gaps(centres, radii)]

    def _gaps(self, centres: Any, radii: Any) -> Iterator[BaseGeometry]:
        at = shapely.get_coordinates(centres)
        apart = np.linalg.norm(at[:, None] - at, axis=2)
        spare = apart - radii[:, None] - radii + 2 * MARGIN
        for a, b in np.argwhere(np.triu((spare > 0) & (spare < 0.3))):
            x, y = (at[b] - at[a]) / apart[a, b]
            middle = at[a] + np.array([x, y]) * (radii[a] - MARGIN + spare[a, b] / 2)
            yield shapely.MultiPoint([middle + np.array([-y, x]) * way for way in (-0.6, 0, 0.6)])

    def _spread(self, spacing: float, *shapes: BaseGeometry) -> Any:
        """The shapes' corners, and points between, as far as they are in range."""
        dense = shapely.segmentize(np.array(shapes, object), spacing * self.coarseness)
        points = np.unique(shapely.get_coordinates(dense).round(2), axis=0)
        return points[shapely.intersects_xy(self._area, *points.T)]


def in_range(points: Any, x: float, y: float, distance: float) -> Any:
    return points[np.hypot(points[:, 0] - x, points[:, 1] - y) <= distance + 1e-6]


def all_round(x: float, y: float) -> Any:
    """Aims for a model that must first climb on, or swim, from where it is."""
    return (_COMPASS * PADDLE + (x, y)).round(2)


def points_of(places: Any) -> Any:
    """The x and y of some records, as rows."""
    return np.column_stack([places["x"], places["y"]])
