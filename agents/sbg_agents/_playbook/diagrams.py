"""A typical use of each tactic, and heat maps, as scenes."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter

from sbg_agents._playbook.book import Use
from sbg_env import Game, Scenario
from sbg_env.toolkit.drawing import (
    Circle,
    Closeup,
    Line,
    Pen,
    Point,
    Scene,
    Setting,
    Shape,
    Snapshot,
    palette,
    region_of,
    shade,
)

WIDTH = 340  # In pixels.
BANDS = 0.9, 0.6, 0.3  # Each band of a heat map holds this share of the heat, in the least room.
HEAT = "#a3165b"
BAND_OPACITY = 0.24

_BLUR = 0.45  # In inches: about a base.
_CELLS = 120  # Along the longer side of the board.


class Diagram(NamedTuple):
    """A scene, and the setting that its key is made from."""

    scene: Scene
    setting: Setting


def typical(uses: Sequence[Use]) -> Use:
    """The one nearest the median in its turn, the length of its move and the size of its cast."""
    traits = np.array([_traits(use) for use in uses])
    unusual = np.abs(traits - np.median(traits, axis=0)) / (traits.std(axis=0) + 1e-9)
    return uses[int(unusual.sum(axis=1).argmin())]


def _traits(use: Use) -> tuple[float, ...]:
    start, end = use.choice.start, use.choice.end
    moved = math.dist((start.x, start.y), (end.x, end.y))
    return use.choice.before.turn, moved, len(use.detection.others)


def draw_use(use: Use) -> Diagram:
    choice, (story, others, foiled) = use.choice, use.detection
    snapshot = Snapshot.of(choice.after, (e for played in choice.plays for e in played.events))
    at = {name: snapshot.figures[name].at for name in (choice.model, *others)}
    path = [point[:2] for played in choice.plays for point in played.path]
    closeup = Closeup(choice.after.scenario, [*at.values(), *path], WIDTH, least=9)
    setting, px = closeup.setting, closeup.setting.px
    radius = setting.cast[choice.model].radius
    ring = Circle(at[choice.model], radius + 2 * px, None, Pen(palette.INK, 2 * px))
    under = (
        [Line((at[foiled[0]], at[foiled[1]]), Pen(palette.INK, 1.6 * px, 4 * px))] if foiled else []
    )
    return Diagram(closeup.scene(story, snapshot, under, [ring]), setting)


def draw_heat(scenario: Scenario, title: str, spots: Sequence[Point]) -> Diagram:
    closeup = Closeup(scenario, [(0, 0), scenario.board], WIDTH)
    start = Snapshot.of(Game(scenario, seed=0))
    nobody = Snapshot(start.turn, None, start.score, {}, frozenset(), False, None)
    return Diagram(closeup.scene(title, nobody, over=_bands(closeup, spots)), closeup.setting)


def _bands(closeup: Closeup, spots: Sequence[Point]) -> Iterator[Shape]:
    board = closeup.setting.scenario.board
    cell = max(board) / _CELLS
    counts = np.zeros([round(side / cell) + 1 for side in board])
    np.add.at(counts, tuple(np.round(np.array(spots) / cell).astype(int).T), 1)
    heat = gaussian_filter(counts, max(_BLUR / cell, 1))
    hottest = np.sort(heat, axis=None)[::-1]
    for share in BANDS:
        least = hottest[np.searchsorted(hottest.cumsum(), share * hottest.sum())]
        band = region_of(np.argwhere(heat >= least) * cell, cell)
        pen = Pen(palette.faded(HEAT, 0.5), 0.6 * closeup.setting.px)
        yield from shade(band, palette.faded(HEAT, BAND_OPACITY), pen)
