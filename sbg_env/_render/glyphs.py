"""Small drawings. Each is designed in pixels, and `px` is the size of a pixel in inches."""

import math
import unicodedata
from collections.abc import Sequence

import shapely
from shapely.ops import substring

from sbg_env._render.palette import INK, PAPER, TIMBER, faded
from sbg_env._render.shapes import Circle, Colour, Line, Pen, Point, Points, Polygon, Shape, Text

EAST = (1.0, 0.0)

_NARROW = " .,:'\"()fijlrt"
_PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}  # Cells of a 3 by 3 grid.


def placed(at: Point, px: float, *offsets: Point, heading: Point = EAST) -> Points:
    """Offsets in pixels, as points on the table. Their x axis is turned to the heading."""
    cos, sin = heading[0] * px, heading[1] * px
    return tuple((at[0] + x * cos - y * sin, at[1] + x * sin + y * cos) for x, y in offsets)


def shifted(at: Point, px: float, x: float, y: float) -> Point:
    return at[0] + x * px, at[1] + y * px


def heading_of(start: Point, end: Point) -> Point:
    length = math.dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else EAST


def text_width(text: str, size: float) -> float:
    """An estimate, since an SVG's font is the reader's."""
    return size * sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.3 if letter in _NARROW else 0.78 if letter in "mw" or letter.isupper() else 0.57


def arrow(points: Sequence[Point], pen: Pen, short_by: float = 0.0) -> list[Shape]:
    """A line with a head. It may stop short of its last point, to clear a base there."""
    route, head = shapely.LineString(points), 4.2 * pen.width
    length = route.length - short_by
    if length < head:
        return []
    *shaft, neck = ((x, y) for x, y, *_ in substring(route, 0, length - 0.8 * head).coords)
    end = route.interpolate(length)
    tip = end.x, end.y
    heading = heading_of(neck, tip)
    barbs = placed(tip, head, (0, 0), (-1, 0.48), (-0.8, 0), (-1, -0.48), heading=heading)
    casing = Pen(faded(PAPER, 0.55), 2.1 * pen.width)  # Lifts it off dark ground.
    return [Line((*shaft, neck), casing), Line((*shaft, neck), pen), Polygon(barbs, pen.colour)]


def pill(start: Point, end: Point, px: float, height: float, fill: Colour = PAPER) -> list[Shape]:
    ends = start, end
    return [
        Line(ends, Pen(faded(INK, 0.55), (height + 1.4) * px)),
        Line(ends, Pen(fill, height * px)),
    ]


def tag(at: Point, px: float, text: str) -> list[Shape]:
    """A word that reads on any ground."""
    half = max(text_width(text, 10) / 2 - 2.5, 0.1)
    start, end = placed(at, px, (-half, 0), (half, 0))
    return [*pill(start, end, px, 12), Text(at, text, 10 * px, INK)]


def die(at: Point, px: float, face: int, fill: Colour, pips: Colour) -> list[Shape]:
    corners = placed(at, px, (-5, -5), (5, -5), (5, 5), (-5, 5))
    cells = [divmod(int(cell), 3) for cell in _PIPS[face]]
    spots = placed(at, px, *((3.5 * (column - 1), 3.5 * (row - 1)) for row, column in cells))
    return [
        Polygon(corners, None, Pen(pips, 5.6 * px)),
        Polygon(corners, fill, Pen(fill, 3.4 * px)),
        *(Circle(spot, 1.35 * px, pips) for spot in spots),
    ]


def cross(at: Point, px: float, pen: Pen) -> list[Shape]:
    return [Line(placed(at, px, (-4, -y), (4, y)), pen) for y in (4, -4)]


def tick(at: Point, px: float, pen: Pen) -> list[Shape]:
    return [Line(placed(at, px, (-5, -0.5), (-1.8, -4), (4.5, 4.5)), pen)]


def swords(at: Point, px: float) -> list[Shape]:
    shapes: list[Shape] = [Circle(at, 6 * px, INK, Pen(PAPER, px))]
    for way in (1, -1):
        for stroke in (((-3, -3), (3, 3)), ((-3, -0.8), (-0.8, -3))):
            points = placed(at, px, *((way * x, y) for x, y in stroke))
            shapes.append(Line(points, Pen(PAPER, px)))
    return shapes


def peak(at: Point, px: float) -> list[Shape]:
    """Marks a model on a face."""
    return [Polygon(placed(at, px, (-6, -4), (6, -4), (0, 6.5)), INK, Pen(PAPER, 1.2 * px))]


def flag(at: Point, px: float, fill: Colour) -> list[Shape]:
    pen = Pen(INK, 1.3 * px)
    return [
        Polygon(placed(at, px, (0, 16), (12, 11.5), (0, 7)), fill, pen),
        Line(placed(at, px, (0, 0), (0, 16)), pen),
        Circle(at, 2.4 * px, INK),
    ]


def ladder(at: Point, px: float, heading: Point = EAST) -> list[Shape]:
    def along(*offsets: Point) -> Points:
        return placed(at, px, *offsets, heading=heading)

    pen = Pen(TIMBER, 1.5 * px)
    return [
        Polygon(along((-9, -4.5), (9, -4.5), (9, 4.5), (-9, 4.5)), "#fff6df"),
        *(Line(along((-10, y), (10, y)), pen) for y in (-4.5, 4.5)),
        *(Line(along((x, -4.5), (x, 4.5)), pen) for x in (-6.6, -2.2, 2.2, 6.6)),
    ]


def doorway(jambs: Points, px: float) -> list[Shape]:
    posts = (Circle(jamb, 2.6 * px, TIMBER) for jamb in jambs)
    return [Line(jambs, Pen(TIMBER, 1.8 * px, 3 * px)), *posts]


def handhold(at: Point, px: float) -> list[Shape]:
    return [Circle(at, 2 * px, PAPER, Pen(INK, 0.9 * px))]


def chevron(at: Point, px: float, colour: Colour, heading: Point) -> list[Shape]:
    points = placed(at, px, (-2.5, 5), (2.5, 0), (-2.5, -5), heading=heading)
    return [Line(points, Pen(colour, 2 * px))]


def tree(at: Point, px: float) -> list[Shape]:
    half = [(2.8, 2), (1.4, 2), (4.8, -3.6), (0.7, -3.6), (0.7, -6)]
    outline = [(0.0, 6.5), *half, *((-x, y) for x, y in reversed(half))]
    return [Polygon(placed(at, px, *outline), "#5f9463")]


def boulder(at: Point, px: float) -> list[Shape]:
    outline = placed(at, px, (-4.5, -2.5), (-3, 1.8), (0.5, 3.2), (3.6, 1), (4.5, -2.5))
    return [Polygon(outline, "#b3a68f", Pen("#85785f", 0.8 * px))]


def tuft(at: Point, px: float) -> list[Shape]:
    blades = placed(at, px, (-3.5, 2), (0, -3), (0, 3.5), (0, -3), (3.5, 2))
    return [Line(blades, Pen("#94873c", px))]


def ripple(at: Point, px: float, colour: Colour = "#58a5b8") -> list[Shape]:
    wave = ((x, 1.3 * math.sin(x * math.pi / 3)) for x in range(-6, 7))
    return [Line(placed(at, px, *wave), Pen(colour, 1.1 * px))]


def waves(at: Point, px: float) -> list[Shape]:
    return [shape for y in (-2, 2) for shape in ripple(shifted(at, px, 0, y), px, "#e4f5f8")]


def bar(at: Point, px: float) -> list[Shape]:
    """Marks ground that nobody may enter."""
    return cross(at, 0.6 * px, Pen("#c3c6cf", 1.1 * px))
