"""The traces of recent events: paths, shots, casualties, and each test with its die and result."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sbg_env._game.events import TESTS, Event
from sbg_env._render import glyphs
from sbg_env._render.palette import INK, LIVERIES, PAPER, faded
from sbg_env._render.setting import Setting
from sbg_env._render.shapes import Circle, Group, Line, Pen, Point, Points, Shape, Text
from sbg_env._render.snapshots import Snapshot

_COMPASS = np.array([(math.sin(a), math.cos(a)) for a in np.arange(12) * math.tau / 12])


def routes(events: Iterable[Event]) -> dict[str, Points]:
    """Where each model went, seen from above."""
    found: dict[str, list[Point]] = defaultdict(list)
    for event in events:
        if event.model:
            for x, y, _ in event.path:
                route = found[event.model]
                route += [(x, y)] * ((x, y) not in route[-1:])
    return {name: tuple(route) for name, route in found.items() if len(route) > 1}


def draw_paths(setting: Setting, snapshot: Snapshot) -> Iterator[Shape]:
    for name, route in routes(snapshot.trail).items():
        yield _path(setting, name, route, snapshot.figures[name].status == "table")
    for event in snapshot.trail:
        if event.kind == "shot" and event.model and event.other:
            ends = snapshot.figures[event.model].at, snapshot.figures[event.other].at
            yield Group(tuple(shot(ends, setting.px, setting.cast[event.model].side)), str(event))
        if event.kind in ("slain", "flee") and event.model:
            at, side = snapshot.figures[event.model].at, setting.cast[event.model].side
            yield Group(tuple(casualty(at, setting.px, side)), str(event))


def draw_tests(setting: Setting, snapshot: Snapshot) -> Iterator[tuple[Shape, Shape]]:
    """For each test, a line from where it was taken, and the label that the line leads to."""
    tests = [e for e in snapshot.trail if e.kind in TESTS and e.dice and e.path]
    for event in (e for e in snapshot.trail if e.kind in ("courage", "terror") and e.model):
        tests.append(replace(event, path=(snapshot.figures[event.model or ""][:3],)))
    occupied = [figure.at for figure in snapshot.on_table.values()]
    px = setting.px
    for event in tests:
        spot = event.path[-1 if event.result == "failed" else max(len(event.path) - 2, 0)][:2]
        half = _half_width(event.dice, event.kind) * px
        way = np.linspace([point[:2] for point in event.path], spot, 8).reshape(-1, 2)
        x, y = _clear_place(setting, spot, half, [*occupied, *way])
        occupied += [(x - half, y), (x, y), (x + half, y)]
        leader = Line((spot, (x, y)), Pen(faded(INK, 0.7), 0.8 * px))
        label = _label((x, y), px, event.dice, event.kind, event.result == "failed")
        yield Group((leader, Circle(spot, 1.6 * px, INK))), Group(tuple(label), str(event))


def shot(ends: Points, px: float, side: str) -> list[Shape]:
    colour = LIVERIES[side].line
    return [Line(ends, Pen(faded(colour, 0.8), px, 2 * px)), Circle(ends[-1], 2.2 * px, colour)]


def casualty(at: Point, px: float, side: str) -> list[Shape]:
    pens = Pen(PAPER, 5.5 * px), Pen(LIVERIES[side].line, 3 * px)
    return [shape for pen in pens for shape in glyphs.cross(at, 1.3 * px, pen)]


def _label(at: Point, px: float, dice: Sequence[int], caption: str, failed: bool) -> list[Shape]:
    """Dark for a failure, so that it stands out without colour."""
    fill, ink = (INK, PAPER) if failed else (PAPER, INK)
    half = _half_width(dice, caption)
    start, end = glyphs.placed(at, px, (7 - half, 0), (half - 7, 0))
    shapes = glyphs.pill(start, end, px, 14, fill)
    for index, face in enumerate(dice):
        shapes += glyphs.die(glyphs.shifted(start, px, 16 * index, 0), px, face, PAPER, INK)
    words_at = glyphs.shifted(start, px, 16 * len(dice) - 5, 0)
    mark = glyphs.cross if failed else glyphs.tick
    verdict = mark(end, 0.65 * px, Pen(ink, 1.5 * px))
    return [*shapes, Text(words_at, caption, 10 * px, ink, "start"), *verdict]


def _half_width(dice: Sequence[int], caption: str) -> float:
    return (16 * len(dice) + glyphs.text_width(caption, 10) + 18) / 2


def _clear_place(setting: Setting, spot: Point, half: float, occupied: Sequence[Point]) -> Point:
    """The place round a spot, and on the board, where a label hides least."""
    gap = 0.5 + 14 * setting.px
    places = np.concatenate([spot + _COMPASS * (half + k * gap, k * gap) for k in (1, 1.8)])
    margin = np.array([half + 2 * setting.px, 10 * setting.px])
    places = places.clip(margin, (setting.width, setting.depth) - margin)
    apart = np.abs(places[:, None] - np.array(occupied)) - (half, 0)
    room = np.linalg.norm(apart.clip(0), axis=2).min(axis=1)
    x, y = places[room.clip(max=0.9 * gap).argmax()].round(3).tolist()
    return x, y


@lru_cache(maxsize=1024)
def _path(setting: Setting, name: str, route: Points, ends_at_base: bool) -> Shape:
    role, px = setting.cast[name], setting.px
    pen = Pen(LIVERIES[role.side].line, (1.7 if setting.scale > 22 else 1.3) * px)
    shapes = glyphs.arrow(route, pen, short_by=role.radius + px if ends_at_base else 8 * px)
    start = [Circle(route[0], 1.4 * pen.width, pen.colour)]
    return Group((*shapes, *start) if shapes else ())
