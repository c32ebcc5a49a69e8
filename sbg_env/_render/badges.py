"""The marks on a base that show wargear, special rules and Might."""

import math

from sbg_env._render.glyphs import placed
from sbg_env._render.palette import INK, PAPER
from sbg_env._render.shapes import Circle, Line, Pen, Point, Polygon, Shape, Text

GOLD = "#f4cf4f"

_Strokes = tuple[tuple[Point, ...], ...]
_HEAD = (0.4, 3), (3.2, 3.2), (3, 0.4)
_DRAWINGS: dict[str, _Strokes] = {
    "spear": (((-3.2, -3.2), (3, 3)), _HEAD),
    "pike": (((-3.2, -3.2), (3, 3)), _HEAD, ((-2, 0.8), (0.8, 0.8), (0.8, -2))),
    "banner": (((-2.2, -3.8), (-2.2, 3.4), (3.2, 3.4), (1.6, 1.7), (3.2, 0), (-2.2, 0)),),
    "bow": (((-1.6, 4), (1, 2.8), (2.4, 0), (1, -2.8), (-1.6, -4), (-1.6, 4)),),
    "fly": (((-4.2, 0.6), (-2, 2), (0, -1.6), (2, 2), (4.2, 0.6)),),
    "terror": (((0, 3.6), (0, -0.8)), ((0, -3), (0, -3.4))),
}
CAPTIONS = {"fly": "flies", "terror": "Terror"}


def badge(at: Point, px: float, kind: str) -> list[Shape]:
    strokes = (Line(placed(at, px, *stroke), Pen(INK, 1.3 * px)) for stroke in _DRAWINGS[kind])
    return [Circle(at, 6 * px, PAPER, Pen(INK, 0.8 * px)), *strokes]


def might(at: Point, px: float, left: int) -> list[Shape]:
    angles = [math.tau * point / 10 for point in range(10)]
    rim = (
        (size * math.sin(a), size * math.cos(a))
        for a, size in zip(angles, (8.5, 5) * 5, strict=True)
    )
    star = Polygon(placed(at, px, *rim), GOLD if left else PAPER, Pen(INK, 0.8 * px))
    return [star, Text(at, str(left), 8.5 * px, INK, bold=True)]
