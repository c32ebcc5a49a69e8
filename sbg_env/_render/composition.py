"""Puts a snapshot on its table, as a scene."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sbg_env._render import glyphs, key, models, trails, words
from sbg_env._render.board import draw_board
from sbg_env._render.palette import INK, LIVERIES, MUTED, PAPER
from sbg_env._render.setting import Setting, setting_of
from sbg_env._render.shapes import Backdrop, Polygon, Scene, Shape, Text, View, box
from sbg_env._render.snapshots import Snapshot
from sbg_env.game import Game

# In pixels.
_MARGIN = 28
_HEADING = 58
_RULER = 26
_NARROWEST = 624
_SCORE_WIDTH = 180
_MACROBLOCK = 16  # Video encoders want sides that are multiples of this.


def compose(setting: Setting, snapshot: Snapshot, grid: bool = False) -> Scene:
    """The whole picture: the table, with a heading above it and a key below."""
    backdrop = _framed_backdrop(setting, grid)
    shapes = (*draw_play(setting, snapshot), *_heading(setting, snapshot))
    return Scene(f"{setting.title}. {words.progress(setting, snapshot)}", backdrop, shapes)


def compose_table(setting: Setting, snapshot: Snapshot) -> Scene:
    """The table alone, for a page that has its own heading and key."""
    return Scene(setting.title, _bare_backdrop(setting), tuple(draw_play(setting, snapshot)))


def draw_table(
    game: Game, title: str, ground: Iterable[Shape], paths: Iterable[Shape], top: Iterable[Shape]
) -> Scene:
    """The table alone, with more shapes: under the zones, under the models, and over them all."""
    setting, snapshot = setting_of(game.scenario), Snapshot.of(game)
    marks = *models.draw_zones(setting, snapshot), *models.draw_markers(setting, snapshot)
    shapes = *ground, *marks, *paths, *models.draw_models(setting, snapshot), *top
    return Scene(f"{setting.title}: {title}", _bare_backdrop(setting), shapes)


def draw_sheet(title: str, width: int, height: int, shapes: Iterable[Shape]) -> Scene:
    """Shapes on plain paper. Lengths are pixels, and the top left corner is (0, 0)."""
    paper = Polygon(box(0, 0, width, -height), PAPER)
    return Scene(title, Backdrop(View(0, 0, 1, width, height), (paper, *shapes)))


def draw_play(setting: Setting, snapshot: Snapshot) -> Iterator[Shape]:
    yield from models.draw_zones(setting, snapshot)
    yield from models.draw_markers(setting, snapshot)
    yield from trails.draw_paths(setting, snapshot)
    tests = list(trails.draw_tests(setting, snapshot))
    yield from (leader for leader, _ in tests)
    yield from models.draw_models(setting, snapshot)
    yield from (label for _, label in tests)


def bare_view(setting: Setting) -> View:
    width, depth = (math.ceil(side * setting.scale) for side in (setting.width, setting.depth))
    left, top = glyphs.shifted((0, setting.depth), setting.px, -_RULER, 10)
    return View(left, top, setting.scale, width + _RULER + 12, depth + _RULER + 6)


@lru_cache(maxsize=1)
def _bare_backdrop(setting: Setting) -> Backdrop:
    return Backdrop(bare_view(setting), tuple(draw_board(setting, grid=False)))


@lru_cache(maxsize=64)
def _framed_backdrop(setting: Setting, grid: bool) -> Backdrop:
    px, (left, right) = setting.px, _column(setting)
    width = _whole_blocks((right - left) / px + 2 * _MARGIN)
    height = _whole_blocks(_HEADING + setting.depth / px + _RULER + key.ROWS * key.ROW_HEIGHT + 4)
    west, north = (setting.width - width * px) / 2, setting.depth + _HEADING * px
    title = words.shortened(setting.title, 30 if len(setting.sides) == 2 else 48)
    shapes = (
        Polygon(box(west, north - height * px, west + width * px, north), PAPER),
        *draw_board(setting, grid),
        Text((left, setting.depth + 38 * px), title, 16 * px, INK, "start", bold=True),
        *key.draw_key(setting, (left, -_RULER * px), (right - left) / px),
    )
    return Backdrop(View(west, north, setting.scale, width, height), shapes)


def _heading(setting: Setting, snapshot: Snapshot) -> Iterator[Shape]:
    px, (left, right) = setting.px, _column(setting)
    upper, lower = setting.depth + 38 * px, setting.depth + 18 * px
    yield Text((left, lower), words.progress(setting, snapshot), 12 * px, MUTED, "start")
    for index, side in enumerate(reversed(setting.sides)):
        x, score = right - index * _SCORE_WIDTH * px, f"{side.title()} {snapshot.score[side]:g}"
        yield Text((x, upper), score, 16 * px, LIVERIES[side].line, "end", bold=True)
        yield Text((x, lower), words.strength(setting, snapshot, side), 11 * px, MUTED, "end")


def _column(setting: Setting) -> tuple[float, float]:
    """Where the heading and the key begin and end, which is wider than a narrow board."""
    overhang = max(_NARROWEST * setting.px - setting.width, 0) / 2
    return -overhang, setting.width + overhang


def _whole_blocks(pixels: float) -> int:
    return _MACROBLOCK * math.ceil(pixels / _MACROBLOCK - 1e-9)
