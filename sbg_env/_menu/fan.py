"""Sweeps the whole fan of headings at once, in loops that the compiler vectorises.

Most headings come to their stop over open, level ground. Those are *plain*, and need nothing more.
For the others, the pass notes which things a full sweep must look at.
"""

from sbg_env._engine.data.board import Edge
from sbg_env._engine.data.surroundings import Surroundings
from sbg_env._engine.space.geometry import (
    NEVER,
    along_and_aside,
    half_chord,
    may_meet_patch,
    meets_point,
    meets_segment,
    segment_span,
)
from sbg_env._engine.space.room import GAP
from sbg_env._engine.space.sweep import may_meet_model, sweep_among, to_edge
from sbg_env._engine.space.zones import zone_reaches
from sbg_env._jit.bits import WIDTH, single
from sbg_env._jit.decorators import kernel
from sbg_env._menu.actions import HEADINGS, direction
from sbg_env._menu.scratch import Fan

NOT_PLAIN = -1.0


@kernel
def spread_fan(around: Surroundings, side: int, fan: Fan) -> int:
    """Returns the set of headings that are not plain."""
    crowded = max(around.face_count, around.neighbour_count, around.area_count) > WIDTH
    unusual = crowded or around.astride or around.in_deep_water or around.screened
    at_once = 0.0 if unusual else NEVER
    for heading in range(HEADINGS):
        fan.edge[heading], fan.halt[heading], fan.doubt[heading] = NEVER, NEVER, at_once
        fan.faces[heading] = fan.models[heading] = fan.areas[heading] = 0
    if around.near_edge:
        _spread_to_edges(around, side, fan)
    for index in range(min(around.face_count, WIDTH)):
        _spread_over_face(around, side, fan, index)
    for index in range(min(around.area_count, WIDTH)):
        _spread_over_area(around, side, fan, index)
    for index in range(min(around.neighbour_count, WIDTH)):
        _spread_over_model(around, side, fan, index)
    others = 0
    for heading in range(HEADINGS):
        stop = min(fan.halt[heading], fan.edge[heading], around.reach)
        plain = fan.doubt[heading] > stop + 2 * GAP
        fan.legs[heading] = stop if plain else NOT_PLAIN
        others |= single(heading, not plain)
    return others


@kernel
def _spread_to_edges(around: Surroundings, side: int, fan: Fan) -> None:
    x, y, east, north = around.x, around.y, around.width - around.x, around.depth - around.y
    for heading in range(HEADINGS):
        dx, dy = direction(side, heading)
        across = to_edge(around, east if dx > 0.0 else x, abs(dx))
        edge = min(across, to_edge(around, north if dy > 0.0 else y, abs(dy)))
        fan.edge[heading] = edge
        fan.doubt[heading] = min(fan.doubt[heading], NEVER if around.exit == Edge.NONE else edge)


@kernel
def _spread_over_face(around: Surroundings, side: int, fan: Fan, index: int) -> None:
    face, radius = around.faces[index], around.radius
    ax, ay, bx, by = face.ax - around.x, face.ay - around.y, face.bx - around.x, face.by - around.y
    length, reach = face.length, around.reach + GAP
    for heading in range(HEADINGS):
        dx, dy = direction(side, heading)
        a_along, a_aside = along_and_aside(ax, ay, dx, dy)
        b_along, b_aside = along_and_aside(bx, by, dx, dy)
        met = meets_segment(a_along, a_aside, b_along, b_aside, radius)
        enter, _ = segment_span(a_along, a_aside, b_along, b_aside, length, radius)
        fan.faces[heading] |= single(index, met & (enter < reach))
        fan.doubt[heading] = min(fan.doubt[heading], enter if met else NEVER)


@kernel
def _spread_over_area(around: Surroundings, side: int, fan: Fan, index: int) -> None:
    patch, x, y, radius = around.areas[index], around.x, around.y, around.radius
    reach = around.reach + GAP
    for heading in range(HEADINGS):
        dx, dy = direction(side, heading)
        met = may_meet_patch(patch, x, y, dx, dy, radius)
        along, aside = along_and_aside(patch.x - x, patch.y - y, dx, dy)
        enter = along - half_chord(aside, patch.radius + radius)
        fan.areas[heading] |= single(index, met & (enter < reach))
        fan.doubt[heading] = min(fan.doubt[heading], enter if met else NEVER)


@kernel
def _spread_over_model(around: Surroundings, side: int, fan: Fan, index: int) -> None:
    """C1 and D: on level ground, another model stops a leg at one circle, the widest that binds."""
    other = around.neighbours[index]
    x, y, prone, circle = other.dx, other.dy, other.prone, other.clearance
    if other.zone > 0.0 and zone_reaches(other, around.z):
        circle = other.distance if other.holds_mover else other.zone
    for heading in range(HEADINGS):
        dx, dy = direction(side, heading)
        along, aside = along_and_aside(x, y, dx, dy)
        enter = max(along - half_chord(aside, circle), 0.0)
        halt = enter if meets_point(along, aside, circle) else NEVER
        fan.models[heading] |= single(index, may_meet_model(other, dx, dy))
        fan.halt[heading] = min(fan.halt[heading], halt)
        # E6: a prone model may be jumped.
        fan.doubt[heading] = min(fan.doubt[heading], halt if prone else NEVER)


@kernel
def sweep_heading(around: Surroundings, side: int, fan: Fan, heading: int) -> None:
    dx, dy = direction(side, heading)
    sweep_among(around, dx, dy, fan.faces[heading], fan.models[heading], fan.areas[heading])
