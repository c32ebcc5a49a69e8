"""Draws a scene in pixels, with Pillow.

Pillow does not smooth edges, so each fill and stroke is drawn large as a stencil, shrunk, and
painted through. Stencils and backdrops are cached: a frame pays only for what has changed.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import Image, ImageDraw, ImageFont

from sbg_env._render.palette import PAPER, channels
from sbg_env._render.shapes import (
    Backdrop,
    Circle,
    Colour,
    Line,
    Pen,
    Point,
    Polygon,
    Primitive,
    Scene,
    Text,
    View,
    primitives,
)

_FINE = 4  # A stencil is drawn this many times too large.
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


class _Layer(NamedTuple):
    """One colour, and the mask that it is painted through."""

    colour: tuple[int, int, int]
    corner: tuple[int, int]
    mask: Image.Image


def paint(scene: Scene, zoom: int = 1) -> Image.Image:
    image, view = _painted(scene.backdrop, zoom).copy(), scene.backdrop.view.zoomed(zoom)
    for shape in primitives(scene.shapes):
        for layer in _cached_layers(shape, view):
            image.paste(*layer)
    return image


@lru_cache(maxsize=32)
def _painted(backdrop: Backdrop, zoom: int) -> Image.Image:
    view = backdrop.view.zoomed(zoom)
    image = Image.new("RGB", (view.width, view.height), PAPER)
    for shape in primitives(backdrop.shapes):
        for layer in _layers(shape, view):
            image.paste(*layer)
    return image


@lru_cache(maxsize=4096)
def _cached_layers(shape: Primitive, view: View) -> tuple[_Layer, ...]:
    return tuple(_layers(shape, view))


def _layers(shape: Primitive, view: View) -> Iterator[_Layer]:
    match shape:
        case Text():
            yield _lettering(shape, view)
        case Line():
            yield _stroke([shape.points], shape.pen, view)
        case Circle():
            yield from _layers(Polygon(_rim(shape, view), shape.fill, shape.pen), view)
        case Polygon():
            rings = [shape.points, *shape.holes]
            if shape.fill:
                yield _fill(rings, shape.fill, view)
            if shape.pen:
                yield _stroke([(*ring, ring[0]) for ring in rings], shape.pen, view)


class _Stencil:
    """A mask that covers some points with a margin of pixels, as far as the view goes."""

    def __init__(self, points: Sequence[Point], margin: float, colour: Colour, view: View) -> None:
        xs, ys = zip(*map(view.pixel, points), strict=True)
        left, top = (max(math.floor(min(v) - margin), 0) for v in (xs, ys))
        right = min(math.ceil(max(xs) + margin), view.width)
        bottom = min(math.ceil(max(ys) + margin), view.height)
        self._view, self._corner, self._colour = view, (left, top), channels(colour)
        self._mask = Image.new("L", (max(right - left, 1) * _FINE, max(bottom - top, 1) * _FINE))
        self.draw, self.opacity = ImageDraw.Draw(self._mask), self._colour[3]

    def place(self, point: Point) -> Point:
        x, y = self._view.pixel(point)
        return (x - self._corner[0]) * _FINE, (y - self._corner[1]) * _FINE

    def layer(self) -> _Layer:
        return _Layer(self._colour[:3], self._corner, self._mask.reduce(_FINE))


def _fill(rings: Sequence[Sequence[Point]], colour: Colour, view: View) -> _Layer:
    stencil = _Stencil(rings[0], 1, colour, view)
    for index, ring in enumerate(rings):
        stencil.draw.polygon(list(map(stencil.place, ring)), 0 if index else stencil.opacity)
    return stencil.layer()


def _stroke(lines: Sequence[Sequence[Point]], pen: Pen, view: View) -> _Layer:
    pixels = pen.width * view.scale
    stencil = _Stencil(lines[0], pixels / 2 + 1, pen.colour, view)
    width = max(round(pixels * _FINE), 1)
    for line in lines:
        for dash in _dashes(line, pen.dash) if pen.dash else [line]:
            points = list(map(stencil.place, dash))
            stencil.draw.line(points, stencil.opacity, width)
            for point in points:
                stencil.draw.circle(point, (width - 1) / 2, stencil.opacity)
    return stencil.layer()


def _dashes(line: Sequence[Point], dash: float) -> Iterator[tuple[Point, Point]]:
    travelled = 0.0
    for (ax, ay), (bx, by) in pairwise(line):
        if length := math.hypot(bx - ax, by - ay):
            start = -(travelled % (2 * dash))
            while start < length:
                if start + dash > 0:
                    near, far = max(start / length, 0), min((start + dash) / length, 1)
                    yield (
                        (ax + near * (bx - ax), ay + near * (by - ay)),
                        (ax + far * (bx - ax), ay + far * (by - ay)),
                    )
                start += 2 * dash
            travelled += length


def _rim(circle: Circle, view: View) -> tuple[Point, ...]:
    """Enough corners to stay within a tenth of a pixel of the circle."""
    (x, y), radius = circle.centre, circle.radius
    corners = 8 + math.ceil(7 * math.sqrt(max(radius, 0) * view.scale))
    angles = (math.tau * corner / corners for corner in range(corners))
    return tuple((x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles)


def _lettering(text: Text, view: View) -> _Layer:
    size = max(round(text.size * view.scale * _FINE), 1)
    font, letters, anchor = _font(size, text.text.isascii()), text.text, _ANCHORS[text.anchor]
    weight = size / 42 if text.bold else size / 150
    left, top, right, bottom = font.getbbox(letters, anchor=anchor)
    (x, y), inch = text.baseline, view.scale * _FINE
    corners = (x + left / inch, y - top / inch), (x + right / inch, y - bottom / inch)
    stencil = _Stencil(corners, 2, text.colour, view)
    at = stencil.place(text.baseline)
    stencil.draw.text(at, letters, stencil.opacity, font, anchor, stroke_width=weight)
    return stencil.layer()


@lru_cache(maxsize=128)
def _font(size: int, ascii_only: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own has little but ASCII."""
    return ImageFont.load_default(size) if ascii_only else ImageFont.truetype(FONT_PATH, size)
