"""The board round the terrain: its ground, ruler, grid, exits and deployment areas."""

from collections.abc import Iterator

import shapely

from sbg_env._render import glyphs
from sbg_env._render.palette import FACE, GRID, GROUND, LIVERIES, MUTED, faded
from sbg_env._render.setting import Setting
from sbg_env._render.shapes import Group, Line, Pen, Polygon, Shape, Text, box, shade
from sbg_env._render.terrain import draw_terrain
from sbg_env._scenario.shapes import outline

OUTWARD = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


def draw_board(setting: Setting, grid: bool) -> Iterator[Shape]:
    edge = box(0, 0, setting.width, setting.depth)
    yield Polygon(edge, GROUND)
    yield from draw_terrain(setting)
    if grid:
        yield from draw_grid(setting)
        yield from _deployment_areas(setting)
    yield from _exits(setting)
    yield Polygon(edge, None, Pen(FACE, 1.2 * setting.px))
    yield from _ruler(setting, 24 if grid else 60)


def handy_step(setting: Setting, pixels: float) -> int:
    """The least handy number of inches that spans so many pixels."""
    return next((s for s in (1, 2, 3, 6, 12, 24) if s * setting.scale >= pixels), 48)


def draw_grid(setting: Setting) -> Iterator[Shape]:
    step = handy_step(setting, 12)

    def pen(inch: int) -> Pen:
        return Pen(faded(GRID, 0.16 if inch % (6 * step) else 0.4), 0.8 * setting.px)

    for x in range(step, int(setting.width) + 1, step):
        yield Line(((x, 0), (x, setting.depth)), pen(x))
    for y in range(step, int(setting.depth) + 1, step):
        yield Line(((0, y), (setting.width, y)), pen(y))


def _ruler(setting: Setting, pixels_between_numbers: float) -> Iterator[Shape]:
    px, numbered = setting.px, handy_step(setting, pixels_between_numbers)
    pen, step = Pen(MUTED, 0.8 * px), 1 if setting.scale >= 8 else numbered
    for x in range(0, int(setting.width) + 1, step):
        yield Line(((x, 0), (x, (-2.5 if x % numbered else -5) * px)), pen)
        if x % numbered == 0:
            yield Text((x, -13 * px), str(x) if x else '0"', 10 * px, MUTED)
    for y in range(0, int(setting.depth) + 1, step):
        yield Line(((0, y), ((-2.5 if y % numbered else -5) * px, y)), pen)
        if y % numbered == 0 and y:
            yield Text((-8 * px, y), str(y), 10 * px, MUTED, "end")


def _deployment_areas(setting: Setting) -> Iterator[Shape]:
    for side, livery in LIVERIES.items():
        if area := getattr(setting.spec.sides, side).deploy:
            region = shapely.Polygon(outline(area)) & setting.area
            pen = Pen(livery.line, setting.px, 5 * setting.px)
            shapes = shade(region, faded(livery.base, 0.07), pen)
            yield Group(tuple(shapes), f"{side.title()} deploys here")


def _exits(setting: Setting) -> Iterator[Shape]:
    px, size = setting.px, (setting.width, setting.depth)
    for side, edge in setting.exits.items():
        livery, out = LIVERIES[side], OUTWARD[edge]
        middle = size[0] * (1 + out[0]) / 2, size[1] * (1 + out[1]) / 2
        half = size[abs(out[0])] / 2 / px
        inset = 14 * (side == "evil" and setting.exits.get("good") == edge)
        band = glyphs.placed(middle, px, *box(-inset - 14, -half, -inset, half), heading=out)
        shapes: list[Shape] = [Polygon(band, faded(livery.base, 0.2))]
        count = max(round(half / 16), 1)
        spots = ((-inset - 7, half * ((2 * i + 1) / count - 1)) for i in range(count))
        for spot in glyphs.placed(middle, px, *spots, heading=out):
            shapes += glyphs.chevron(spot, px, livery.line, out)
        yield Group(tuple(shapes), f"{side.title()} leaves by this edge")
