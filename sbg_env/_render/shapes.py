"""The scene description. Every length is in inches on the table, and y points north."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

import shapely
from shapely.geometry.base import BaseGeometry

Point = tuple[float, float]
Points = tuple[Point, ...]
Region = BaseGeometry
Colour = str  # #rrggbb, or #rrggbbaa.


class Pen(NamedTuple):
    """How a line is drawn. Its ends and corners are round."""

    colour: Colour
    width: float
    dash: float = 0.0  # The length of each dash, and of each gap.


@dataclass(frozen=True, slots=True)
class Line:
    """An open path."""

    points: Points
    pen: Pen


@dataclass(frozen=True, slots=True)
class Polygon:
    """A closed path, perhaps with holes."""

    points: Points
    fill: Colour | None = None
    pen: Pen | None = None
    holes: tuple[Points, ...] = ()


@dataclass(frozen=True, slots=True)
class Circle:
    """A disc, or its rim."""

    centre: Point
    radius: float
    fill: Colour | None = None
    pen: Pen | None = None


@dataclass(frozen=True, slots=True)
class Text:
    """One line, with the middle of its capitals level with `at`."""

    at: Point
    text: str
    size: float
    colour: Colour
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False

    @property
    def baseline(self) -> Point:
        return self.at[0], self.at[1] - 0.35 * self.size


Primitive = Line | Polygon | Circle | Text


@dataclass(frozen=True, slots=True)
class Group:
    """Shapes that belong together."""

    shapes: tuple["Shape", ...]
    hint: str = ""  # Shown under the pointer.
    model: str = ""  # The model that this is, if it is one.


Shape = Primitive | Group


class View(NamedTuple):
    """Which part of the table's plane a picture shows, and at what size."""

    left: float
    top: float
    scale: float  # Pixels to the inch.
    width: int  # In pixels.
    height: int

    def pixel(self, point: Point) -> Point:
        return (point[0] - self.left) * self.scale, (self.top - point[1]) * self.scale

    def zoomed(self, factor: int) -> "View":
        width, height = self.width * factor, self.height * factor
        return View(self.left, self.top, self.scale * factor, width, height)


@dataclass(frozen=True, eq=False)
class Backdrop:
    """What all the scenes of a game share. It compares by identity, so is cheap to cache by."""

    view: View
    shapes: tuple[Shape, ...]


@dataclass(frozen=True)
class Scene:
    """Shapes over a backdrop, each drawn over those before it."""

    title: str
    backdrop: Backdrop
    shapes: tuple[Shape, ...] = ()

    def adding(self, shapes: Iterable[Shape]) -> Self:
        return replace(self, shapes=(*self.shapes, *shapes))


def primitives(shapes: Iterable[Shape]) -> Iterator[Primitive]:
    for shape in shapes:
        if isinstance(shape, Group):
            yield from primitives(shape.shapes)
        else:
            yield shape


def box(x0: float, y0: float, x1: float, y1: float) -> Points:
    return (x0, y0), (x1, y0), (x1, y1), (x0, y1)


def polygons_in(region: Region) -> list[shapely.Polygon]:
    parts = shapely.get_parts(region)
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def shade(region: Region, fill: Colour | None, pen: Pen | None = None) -> list[Polygon]:
    """Any Shapely region, as shapes."""
    return [
        Polygon(_corners(part.exterior), fill, pen, tuple(map(_corners, part.interiors)))
        for part in polygons_in(region)
    ]


def _corners(ring: shapely.LinearRing) -> Points:
    return tuple((x, y) for x, y, *_ in ring.coords[:-1])
