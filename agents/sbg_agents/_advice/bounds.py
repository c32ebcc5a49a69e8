"""What an enemy cannot do in its next move.

To find no route proves nothing. So these claims rest on a region that is sure to hold every place
that the enemy can walk to, since each doubt about it is settled in the enemy's favour.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from sbg_agents._advice.threats import Foe
from sbg_env.toolkit.analysis import BARRIER_REACH, ZONE, faces_of, model_of, zone_keeps_out
from sbg_env.toolkit.drawing import setting_of

STRIDE = 0.5
SLACK = 0.01

_SIDES = 8  # To a quarter of a circle.
_AROUND = 1 / math.cos(math.pi / (2 * _SIDES))  # So that those sides clear the circle.


class Proviso(NamedTuple):
    """What a claim takes to be in the enemy's way, beside bases and impassable ground."""

    zones: bool = False
    faces: bool = False

    def __str__(self) -> str:
        ways = ["jumping, leaping or climbing"] * self.faces + ["charging the screen"] * self.zones
        return f" without {', or '.join(ways)}" if ways else ""


_PROVISOS = Proviso(), Proviso(faces=True), Proviso(zones=True), Proviso(True, True)


class Bounds:
    """What one enemy is kept from.

    Each `kept_from` gives the least that must be granted for the claim, or `None`.
    """

    def __init__(self, foe: Foe) -> None:
        self._game, self._name, self._own = foe.game, foe.name, foe.record
        self._setting = setting_of(foe.game.scenario)
        self._start = shapely.Point(self._own.x, self._own.y)
        reach = self._own.move_left + self._own.radius + BARRIER_REACH
        self._near = self._start.buffer(reach * _AROUND, quad_segs=_SIDES)
        faces = faces_of(foe.game.scenario, self._own.height)
        self._faces = [face for face in faces if face.line.intersects(self._near)]
        self._pieces = [f for f in self._setting.footprints if f.region.intersects(self._near)]
        self._ground = cache(self._find_ground)

    def kept_from_model(self, friend: str) -> Proviso | None:
        """From an inch away, a charger reaches over a barrier (K3) and ignores other zones (H1)."""
        own, target = self._own, model_of(self._game, friend)
        barrier = any(face.steep and not (own.cavalry and face.tall) for face in self._faces)
        return self._kept_from(target.x, target.y, target.radius, barrier * BARRIER_REACH, ZONE)

    def kept_from_marker(self, marker: int) -> Proviso | None:
        x, y, _ = self._setting.markers[marker]
        return self._kept_from(x, y, self._setting.marker_radius, 0.0, 0.0)

    def _kept_from(
        self, x: float, y: float, radius: float, margin: float, zone: float
    ) -> Proviso | None:
        def holds(proviso: Proviso) -> bool:
            reach = self._own.radius + radius + max(margin, zone * proviso.zones) + SLACK
            move = self._own.move_left - max(zone * proviso.zones - margin, 0.0)
            return bool(self._ground(proviso, move).distance(shapely.Point(x, y)) > reach)

        # F2: the step over an edge is free, so a climber may get further than its Move.
        climbs = any(piece.climbable or piece.ladders for piece, _ in self._pieces)
        provisos = [p for p in _PROVISOS if p.faces or not climbs or self._own.cavalry]
        if self._own.on_face or not any(holds(p) for p in provisos if p.faces):
            return None
        return next(filter(holds, provisos))

    def _find_ground(self, proviso: Proviso, move: float) -> BaseGeometry:
        """Spreads from the start by strides, which may cut corners but never fall short."""
        own = self._own
        free = self._near & self._setting.area.buffer(SLACK - own.radius)
        free -= shapely.union_all([*self._hindrances(proviso)])
        free = min(shapely.get_parts(free), key=self._start.distance, default=self._start)
        strides = math.ceil(move / STRIDE)
        ground: BaseGeometry = self._start
        for _ in range(strides):
            stride = move / strides * _AROUND + SLACK
            ground = ground.buffer(stride, quad_segs=_SIDES).simplify(SLACK / 2) & free
        return ground | self._start

    def _hindrances(self, proviso: Proviso) -> Iterator[BaseGeometry]:
        """Where its centre cannot be. Its own side may move away, and the prone can be jumped."""
        own, views = self._own, [m for m in self._game.models if m.status == "table"]
        walls = self._walls() if proviso.faces else []
        for solid in (*walls, *(r for piece, r in self._pieces if piece.kind == "impassable")):
            yield solid.buffer(own.radius - SLACK, quad_segs=_SIDES)

        # D1 and E5: a zone is no bar to one who can change level, or jump into it.
        jumps = not proviso.faces and any(view.prone for view in views)
        on_foot = proviso.zones and len(walls) == len(self._faces) and not jumps
        for view in (m for m in views if m.side != self._game.to_move and not m.prone):
            other, at = model_of(self._game, view.name), shapely.Point(view.x, view.y)
            touch = own.radius + other.radius
            zone = ZONE if on_foot and zone_keeps_out(self._game, view.name, self._name) else 0.0
            yield at.buffer(touch + zone - SLACK, quad_segs=_SIDES)

    def _walls(self) -> list[BaseGeometry]:
        """A4: the faces that it can walk neither up nor, from any level in its reach, down."""
        level = self._own.z
        for face in sorted(self._faces, key=lambda face: face.low):
            if not face.steep and face.low <= level + SLACK:
                level = max(level, face.high)
        return [f.line for f in self._faces if f.steep and (f.tall or f.high > level + SLACK)]
