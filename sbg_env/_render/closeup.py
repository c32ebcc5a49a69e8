"""A part of the table, drawn large, with room above and below for words."""

import math
from collections.abc import Iterable, Iterator

import shapely

from sbg_env._render import glyphs, key
from sbg_env._render.board import draw_board, draw_grid, handy_step
from sbg_env._render.composition import draw_play
from sbg_env._render.palette import FACE, MUTED, PAPER
from sbg_env._render.setting import Footprint, Setting
from sbg_env._render.shapes import (
    Backdrop,
    Circle,
    Group,
    Line,
    Pen,
    Point,
    Polygon,
    Scene,
    Shape,
    Text,
    View,
    box,
)
from sbg_env._render.snapshots import Snapshot
from sbg_env._scenario.scenario import Scenario

RULER = 26  # In pixels, to the left and below.
_MARGIN = 12
_BORDER = 1.5  # In inches.


class Closeup:
    """The least square of whole inches round some points, as far as the board goes."""

    def __init__(
        self, scenario: Scenario, points: Iterable[Point], pixels: int, least: int = 10
    ) -> None:
        (x0, x1), (y0, y1) = ((min(axis), max(axis)) for axis in zip(*points, strict=True))
        side = max(math.ceil(max(x1 - x0, y1 - y0) + 2 * _BORDER), least)
        self.left, self.right = _window((x0 + x1) / 2, side, scenario.board[0])
        self.bottom, self.top = _window((y0 + y1) / 2, side, scenario.board[1])
        self._area = shapely.box(self.left, self.bottom, self.right, self.top)
        self._pixels = pixels

        self.setting = setting = Setting(scenario)
        setting.scale = pixels / max(self.right - self.left, self.top - self.bottom)
        setting.px = 1 / setting.scale
        # So that heights are written in sight, and the key has only what is here.
        shown = ((piece, region & self._area) for piece, region in setting.footprints)
        setting.footprints = [Footprint(piece, part) for piece, part in shown if part.area > 0]

    @property
    def margin(self) -> float:
        """Where words begin, which is left of a narrow board."""
        return (self.left + self.right - self._pixels * self.setting.px) / 2

    def room_below(self, pixels: int) -> int:
        """The room for so many pixels of words, and a key."""
        return pixels + key.ROWS * key.ROW_HEIGHT

    @property
    def foot(self) -> Point:
        """Where words begin, below the ruler."""
        return self.margin, self.bottom - RULER * self.setting.px

    def draw_key(self, pixels: int) -> Iterator[Shape]:
        """So many pixels below the foot."""
        corner = glyphs.shifted(self.foot, self.setting.px, 0, -pixels)
        return key.draw_key(self.setting, corner, self._pixels)

    def scene(
        self,
        title: str,
        snapshot: Snapshot,
        under: Iterable[Shape] = (),
        over: Iterable[Shape] = (),
        grid: bool = False,
        room: tuple[int, int] = (0, 0),
    ) -> Scene:
        """Shapes go `under` and `over` the models. `room` is in pixels, above and below."""
        setting, px = self.setting, self.setting.px
        left, top = glyphs.shifted((self.margin, self.top), px, -RULER, _MARGIN + room[0])
        height = round((self.top - self.bottom) / px) + _MARGIN + RULER + sum(room)
        view = View(left, top, setting.scale, self._pixels + RULER + _MARGIN, height)
        table = *draw_board(setting, False), *(draw_grid(setting) if grid else ()), *under
        shapes = *self._in_sight((*table, *draw_play(setting, snapshot), *over)), *self._frame(view)
        return Scene(title, Backdrop(view, shapes))

    def _in_sight(self, shapes: Iterable[Shape]) -> Iterator[Shape]:
        for shape in shapes:
            match shape:
                case Group():
                    parts = tuple(self._in_sight(shape.shapes))
                    yield from [Group(parts, shape.hint, shape.model)] * bool(parts)
                    continue
                case Circle():
                    points, reach = [shape.centre], shape.radius
                case Text():
                    points, reach = [shape.at], shape.size
                case _:
                    points, reach = list(shape.points), 0.1
            xs, ys = zip(*points, strict=True)
            across = min(xs) - reach < self.right and max(xs) + reach > self.left
            if across and min(ys) - reach < self.top and max(ys) + reach > self.bottom:
                yield shape

    def _frame(self, view: View) -> Iterator[Shape]:
        """A mount that hides whatever overhangs, and a ruler on it."""
        px, edge = self.setting.px, box(self.left, self.bottom, self.right, self.top)
        corners = (-1, 1), (view.width + 1, -view.height - 1)
        north_west, south_east = glyphs.placed((view.left, view.top), px, *corners)
        yield Polygon(box(*north_west, *south_east), PAPER, holes=(edge,))
        yield Polygon(edge, None, Pen(FACE, px))
        step, pen = handy_step(self.setting, 30), Pen(MUTED, 0.8 * px)
        for x in range(step * math.ceil(self.left / step), int(self.right) + 1, step):
            yield Line(glyphs.placed((x, self.bottom), px, (0, 0), (0, -4)), pen)
            yield Text((x, self.bottom - 13 * px), str(x), 10 * px, MUTED)
        for y in range(step * math.ceil(self.bottom / step), int(self.top) + 1, step):
            yield Line(glyphs.placed((self.left, y), px, (0, 0), (-4, 0)), pen)
            yield Text((self.left - 7 * px, y), str(y), 10 * px, MUTED, "end")


def _window(middle: float, size: int, whole: float) -> tuple[float, float]:
    start = max(min(round(middle - size / 2), whole - size), 0)
    return start, min(start + size, whole)
