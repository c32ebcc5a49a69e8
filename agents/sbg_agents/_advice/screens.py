"""What an enemy cannot do in its next move.

To find no route proves nothing. So these claims rest on a region that is sure to hold every place
that the enemy can walk to, since each doubt about it is settled in the enemy's favour.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import shapely

from sbg_agents._advice.rehearsal import record
from sbg_agents._advice.threats import Foe
from sbg_env._engine.barriers import BARRIER_REACH
from sbg_env._engine.surroundings import ZONE, is_low, is_tall
from sbg_env._engine.zones import has_zone
from sbg_env._render.setting import setting_of
from sbg_env._render.shapes import Region

STRIDE = 0.5
SLACK = 0.01

_SIDES = 8  # To a quarter of a circle.
_AROUND = 1 / math.cos(math.pi / (2 * _SIDES))  # So that those sides clear the circle.


class Proviso(NamedTuple):
    """What a claim takes to be in the enemy's way, beside bases and impassable ground."""

    faces: bool = False
    zones: bool = False

    def __str__(self) -> str:
        ways = ["a jump, leap or climb"] * self.faces + ["a charge on the screen"] * self.zones
        return f", short of {' or '.join(ways)}" if ways else ""


_PROVISOS = Proviso(), Proviso(faces=True), Proviso(zones=True), Proviso(True, True)


def kept_from_model(foe: Foe, friend: str) -> Proviso | None:
    """The least that must be granted to say that the enemy cannot charge this model."""
    target = record(foe.game, friend)
    return _kept_from(foe, target.x, target.y, target.radius, max(BARRIER_REACH, ZONE))


def kept_from_marker(foe: Foe, marker: int) -> Proviso | None:
    setting = setting_of(foe.game.scenario)
    return _kept_from(foe, *setting.markers[marker][:2], setting.marker_radius, 0.0)


def _kept_from(foe: Foe, x: float, y: float, radius: float, margin: float) -> Proviso | None:
    """From within `margin`, a charger ignores other zones (H1) and reaches over barriers (K3)."""
    if foe.spare(x, y, radius + margin) < -SLACK:
        return Proviso()

    own, faces = foe.record, setting_of(foe.game.scenario).faces
    middling = [not is_low(face, own.height) and not is_tall(face, own.height) for face in faces]

    def holds(proviso: Proviso) -> bool:
        barriers = proviso.faces and (not own.cavalry or any(middling))
        reach = own.radius + radius + margin * (barriers or proviso.zones) + SLACK
        return bool(_ground(foe, proviso).distance(shapely.Point(x, y)) > reach)

    if own.on_face:
        return None
    provisos = _PROVISOS if holds(_PROVISOS[0]) or holds(_PROVISOS[-1]) else ()
    return next(filter(holds, provisos), None)


def _ground(foe: Foe, proviso: Proviso) -> Region:
    if proviso not in foe.grounds:
        own = foe.record
        start = shapely.Point(own.x, own.y)
        near = start.buffer((own.move_left + own.radius) * _AROUND + SLACK, quad_segs=_SIDES)
        inside = setting_of(foe.game.scenario).area.buffer(SLACK - own.radius)
        free = (near & inside) - shapely.union_all(_hindrances(foe, proviso, near))
        free = min(shapely.get_parts(free), key=start.distance, default=start)
        strides = math.ceil(own.move_left / STRIDE)
        ground: Region = start
        for _ in range(strides):
            stride = own.move_left / strides * _AROUND + SLACK
            ground = ground.buffer(stride, quad_segs=_SIDES).simplify(SLACK / 2) & free
        foe.grounds[proviso] = ground | start
    return foe.grounds[proviso]


def _hindrances(foe: Foe, proviso: Proviso, near: Region) -> list[Region]:
    """Where its centre cannot be. Its own side may move away, and the prone can be jumped."""
    own, setting = foe.record, setting_of(foe.game.scenario)
    faces = [f for f in setting.faces if _line(f).intersects(near)]
    walls = _walls(faces, own.z, own.height)
    steps = shapely.union_all([_line(face) for face in faces if face not in walls])
    solid = [region for piece, region in setting.footprints if piece.kind == "impassable"]
    solid += [_line(face) for face in walls if proviso.faces]
    found = [part.buffer(own.radius - SLACK, _SIDES) for part in solid if part.intersects(near)]
    for view in foe.game.models:
        if view.side != foe.game.to_move and view.status == "table" and not view.prone:
            other, at = record(foe.game, view.name), shapely.Point(view.x, view.y)
            base = at.buffer(own.radius + other.radius - SLACK, _SIDES)
            zone = at.buffer(own.radius + other.radius + ZONE - SLACK, _SIDES)
            # D1 and D3: a zone does not stop one who is on another level, or starts inside it.
            level = steps.is_empty and abs(other.z - own.z) <= other.height
            outside = (
                math.hypot(own.x - other.x, own.y - other.y) >= own.radius + other.radius + ZONE
            )
            found.append(zone if proviso.zones and has_zone(other) and level and outside else base)
    return found


def _walls(faces: Sequence[Any], level: float, height: float) -> list[Any]:
    """A4: the faces that it can neither step up nor, from any level that it can walk to, down."""
    for face in sorted(faces, key=lambda face: face.low):
        if is_low(face, height) and face.low <= level + SLACK:
            level = max(level, face.high)
    steep = (face for face in faces if not is_low(face, height))
    return [face for face in steep if is_tall(face, height) or face.high > level + SLACK]


def _line(face: Any) -> Region:
    return shapely.LineString([(face.ax, face.ay), (face.bx, face.by)])
