"""The terrain, as shapes. Each kind has a texture as well as a colour."""

import math
import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.ops import nearest_points

from sbg_env._render import glyphs, palette, words
from sbg_env._render.palette import FACE, INK, PAPER, faded, mixed
from sbg_env._render.setting import Footprint, Setting
from sbg_env._render.shapes import (
    Colour,
    Group,
    Line,
    Pen,
    Point,
    Region,
    Shape,
    Text,
    polygons_in,
    shade,
)
from sbg_env._scenario.faces import distances_to
from sbg_env._scenario.schema import Piece

FLAT = 0.25  # An obstacle no taller than this is drawn as a bridge or a floor.


class Look(NamedTuple):
    """How one kind of terrain is drawn."""

    name: str
    fill: Colour
    edge: Colour
    motif: Callable[[Point, float], list[Shape]] | None = None
    spacing: float = 19  # Between motifs, in pixels.


WOOD = Look("wood", "#a9cf9799", "#7ba876", glyphs.tree)
ROCKS = Look("rocks", "#d3c5a699", "#b0a284", glyphs.boulder, 17)
ROUGH = Look("difficult", "#e0d68a99", "#bdb266", glyphs.tuft, 16)
SHALLOWS = Look("shallow water", "#b5e2ebcc", "#8cc5d3", glyphs.ripple, 22)
DEEPS = Look("deep water", "#5fb0c6", "#4a9ab1", glyphs.waves, 24)
IMPASSABLE = Look("impassable", "#565b69", "#33363f", glyphs.bar, 12)
PIT = Look("pit (depth)", palette.DEEP_PIT, FACE)
RAISED = Look("wall or platform (height)", "#c4c2bc", FACE)
BRIDGE = Look("bridge or floor", palette.PLANKS, palette.TIMBER)


def look_of(piece: Piece) -> Look:
    match piece.kind:
        case "obstacle":
            return RAISED if _level(piece) > FLAT else BRIDGE
        case "pit":
            return PIT
        case "impassable":
            return IMPASSABLE
        case "water":
            return DEEPS if piece.deep else SHALLOWS
    return {"wood": WOOD, "rock": ROCKS}.get(piece.type or "", ROUGH)


def draw_terrain(setting: Setting) -> Iterator[Shape]:
    layers: dict[Look, list[Footprint]] = defaultdict(list)
    for footprint in sorted(setting.footprints, key=lambda f: abs(_level(f.piece))):
        layers[look_of(footprint.piece)].append(footprint)
    # Water does not count under an obstacle, but difficult ground counts at every level.
    for look in (PIT, SHALLOWS, DEEPS, BRIDGE, RAISED, ROUGH, ROCKS, WOOD, IMPASSABLE):
        if look in layers:
            yield from _layer(setting, look, layers[look])
    yield from _faces(setting)
    yield from _ladders(setting)
    for piece in setting.doorways:
        yield Group(tuple(glyphs.doorway(piece.line or (), setting.px)), words.piece(piece))
    yield from _heights(setting)


def _level(piece: Piece) -> float:
    return -(piece.depth or 0.0) if piece.kind == "pit" else piece.height or 0.0


def _layer(setting: Setting, look: Look, footprints: Sequence[Footprint]) -> Iterator[Shape]:
    px, whole = setting.px, shapely.union_all([region for _, region in footprints])
    for piece, region in footprints:
        fill, level = look.fill, _level(piece)
        if look is RAISED:
            fill = mixed(palette.LOW_STONE, palette.HIGH_STONE, level / 3.5)
            yield from shade(_shadow(region, level) & setting.area, faded(INK, 0.17))
        elif look is PIT:
            fill = mixed(palette.SHALLOW_PIT, palette.DEEP_PIT, -level / 3)
        yield Group(tuple(shade(region, fill)), words.piece(piece))
    if look not in (RAISED, PIT):  # Their edges are faces.
        yield from shade(whole, None, Pen(look.edge, px))
    if look.motif:
        for spot in _scatter(whole.buffer(-6 * px), look.spacing * px, look is not IMPASSABLE):
            yield from look.motif(spot, px)


def _shadow(region: Region, height: float) -> Region:
    """Cast to the south-east, and longer from a taller piece."""
    reach = 0.1 * min(height, 5)
    swept = [translate(region, reach, -reach)]
    for part in polygons_in(region):
        ring = shapely.get_coordinates(part.exterior)
        sides = np.stack([ring[:-1], ring[1:]], axis=1)
        corners = np.concatenate([sides, sides + np.array([reach, -reach])], axis=1)
        swept += [shapely.MultiPoint(four).convex_hull for four in corners]
    return shapely.union_all(swept)


def _scatter(region: Region, spacing: float, uneven: bool) -> Iterator[Point]:
    """Points of a staggered lattice; the same ones every time."""
    chance, play = random.Random(0), 0.16 * spacing * uneven
    for part in polygons_in(region):
        x0, y0, x1, y1 = part.bounds
        columns, rows = (math.ceil(span / spacing) for span in (x1 - x0, y1 - y0))
        for row in range(-rows, rows + 1):
            for column in range(-columns, columns + 1):
                x = (x0 + x1) / 2 + (column + row % 2 / 2) * spacing + chance.uniform(-play, play)
                y = (y0 + y1) / 2 + row * spacing * 0.87 + chance.uniform(-play, play)
                if x0 < x < x1 and y0 < y < y1 and shapely.contains_xy(part, x, y):
                    yield x, y


def _faces(setting: Setting) -> Iterator[Shape]:
    """From the engine's own faces, so that no line is drawn where the level does not change."""
    px, holds = setting.px, []
    for ax, ay, bx, by, _, low, high, climbable in setting.faces.tolist():
        if high - low > FLAT:
            side = (ax, ay), (bx, by)
            yield Line(side, Pen(FACE, min(0.9 + 0.3 * (high - low), 2) * px))
            holds += [side] * climbable
    for edge in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(holds))):
        count = max(round(edge.length / (13 * px)), 1)
        for index in range(count):
            spot = edge.interpolate((index + 0.5) / count, normalized=True)
            yield from glyphs.handhold((spot.x, spot.y), px)


def _ladders(setting: Setting) -> Iterator[Shape]:
    for piece, _ in setting.footprints:
        for at in piece.ladders:
            nearest = distances_to(setting.faces, *at)[0].argmin()
            ax, ay, bx, by, *_ = setting.faces[nearest].tolist()
            x, y = glyphs.heading_of((ax, ay), (bx, by))
            ladder = glyphs.ladder(at, setting.px, (-y, x))
            yield Group(tuple(ladder), f"ladder at {words.place(at)}")


def _heights(setting: Setting) -> Iterator[Shape]:
    """One label for each stretch of one level, clear of ladders, markers and other labels."""
    px = setting.px
    sights = [*setting.scenario.markers, *(at for p, _ in setting.footprints for at in p.ladders)]
    taken: Region = shapely.MultiPoint(sights).buffer(26 * px, quad_segs=3)
    for level, part in _plateaus(setting):
        text = words.inches(level)
        if not (roomy := part.buffer(-18 * px, quad_segs=2) - taken).is_empty:
            # Models gather in the middle of a platform, but not of a pit.
            x0, _, _, y1 = part.bounds
            spot = nearest_points(roomy, part.centroid if level < 0 else shapely.Point(x0, y1))[0]
            x, y = spot.x, spot.y
            yield Text((x, y), text, 11.5 * px, PAPER if level < 0 else INK, bold=True)
        else:
            spine = part.buffer(-0.9 * shapely.maximum_inscribed_circle(part, px / 4).length)
            if (free := spine - taken).is_empty and (free := part - taken).is_empty:
                continue
            spot = nearest_points(free, part.centroid)[0]
            x, y = spot.x, spot.y
            yield from glyphs.tag((x, y), px * min(max(setting.scale / 28, 0.8), 1), text)
        taken |= shapely.box(x - 32 * px, y - 16 * px, x + 32 * px, y + 16 * px)


def _plateaus(setting: Setting) -> Iterator[tuple[float, shapely.Polygon]]:
    """A2: the visible parts of each level, from the tallest obstacle to the shallowest pit."""
    levels = defaultdict(list)
    for piece, region in setting.footprints:
        if piece.kind in ("obstacle", "pit"):
            levels[_level(piece)].append(region)
    hidden: Region = shapely.Polygon()
    for level in sorted(levels, key=lambda level: (level < 0, -abs(level))):
        region = shapely.union_all(levels[level])
        if abs(level) > FLAT:
            for part in polygons_in(region - hidden):
                if part.area > (6 * setting.px) ** 2:
                    yield level, part
        hidden |= region
