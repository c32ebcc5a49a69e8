"""The map, for printing: a tint for each chance, and the routes numbered on it and told below."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from sbg_agents._common.chances import odds_and_percent
from sbg_agents._reach import words
from sbg_agents._reach.grid import Places
from sbg_agents._reach.routes import Route
from sbg_env.toolkit.drawing import (
    Circle,
    Closeup,
    Line,
    Pen,
    Picture,
    Point,
    Polygon,
    Shape,
    Snapshot,
    Text,
    box,
    glyphs,
    inches,
    palette,
    place,
    region_of,
    shade,
    shortened,
)
from sbg_env.toolkit.running import percent

WIDTH = 624  # In pixels, as are the next two.
_HEADING = 50
_ROW = 20
_JOINED = 0.4  # Landings within so many inches are drawn as one line.
_TINTS = (1, "#14907a"), (0.5, "#c2185b"), (0.1, "#7a4fd0"), (0, "#8a6d00")  # From this chance up.


def draw_reach(
    reach: Places, charges: dict[str, Route], to: Point | None, ways: Sequence[Route]
) -> Picture:
    game, model = reach.game, reach.game.model(reach.model)
    foes = [game.model(name) for name in charges]
    sights = [(x, y) for x, y, *_ in reach.rows().tolist()] + [(foe.x, foe.y) for foe in foes]
    closeup = Closeup(game.scenario, [*sights, to or (sights or [(model.x, model.y)])[0]], WIDTH)
    px, title = closeup.setting.px, f"Where {shortened(model.name, 30)} can get to"

    under = draw_tints(reach, px)
    under += [shape for n, way in enumerate(ways) for shape in _arrow(way, n == 0, px)]
    over = [*_labels(reach, charges, closeup), *(_target(to, px) if to else ())]
    over += _numbers(ways, px)
    rows = 1 + len(ways)
    room = _HEADING, closeup.room_below(rows * _ROW + 6)
    scene = closeup.scene(title, Snapshot.of(game), under, over, grid=True, room=room)

    top, foot = (closeup.margin, closeup.top), closeup.foot
    about = f"{shortened(closeup.setting.title, 40)}, turn {game.turn},"
    about += f" with {inches(model.move_left)} of Move. Tints show where the base's centre can end."
    captions = [
        Text(glyphs.shifted(top, px, 0, 40), title, 17 * px, palette.INK, "start", bold=True),
        Text(glyphs.shifted(top, px, 0, 19), about, 12 * px, palette.MUTED, "start"),
        *_legend(reach.areas, glyphs.shifted(foot, px, 0, -_ROW / 2), px),
        *_told(ways, to, glyphs.shifted(foot, px, 0, -1.5 * _ROW - 2), px),
        *closeup.draw_key(rows * _ROW + 6),
    ]
    return Picture(scene.adding(captions))


def draw_tints(reach: Places, px: float) -> list[Shape]:
    return [shape for chance in reversed(reach.areas) for shape in _tint(reach, chance, px)]


def _paint(chance: float, px: float) -> tuple[str, Pen]:
    """A risky region has a broken outline, so that it differs in grey too."""
    colour, certain = next(tint for least, tint in _TINTS if chance >= least), chance == 1
    return palette.faded(colour, 0.16 if certain else 0.26), Pen(
        colour, 1.5 * px, 3.5 * px * (not certain)
    )


def _tint(reach: Places, chance: float, px: float) -> Iterator[Shape]:
    fill, pen = _paint(chance, px)
    tables = reach.on_grid, reach.landings
    on_grid, landings = (rows[rows[:, 3].round(9) == chance, :2] for rows in tables)
    region = region_of(on_grid, reach.spacing)
    yield from shade(region, fill, pen)
    # A crossing that ends the move has no choice of distance, so its landings are a thin line.
    spots = landings[~shapely.intersects_xy(region.buffer(reach.spacing), *landings.T)]
    pairs = np.argwhere(np.triu(np.linalg.norm(spots[:, None] - spots, axis=2) < _JOINED))
    strokes = shapely.buffer(shapely.linestrings(spots[pairs]), 2.2 * px, quad_segs=3)
    yield from shade(shapely.union_all(strokes).simplify(px / 4), pen.colour)


def _labels(reach: Places, charges: dict[str, Route], closeup: Closeup) -> Iterator[Shape]:
    px, model = closeup.setting.px, reach.game.model(reach.model)
    if model.status == "table":
        radius = closeup.setting.cast[model.name].radius
        yield Circle((model.x, model.y), radius + 2.5 * px, None, Pen(palette.INK, 2 * px))
    for name, route in charges.items():
        foe, radius = reach.game.model(name), closeup.setting.cast[name].radius
        text = "charge" + f" {percent(route.chance)}" * (route.chance < 1)
        yield from glyphs.tag((foe.x, foe.y + radius + 5 * px), px, text)


def _arrow(route: Route, best: bool, px: float) -> list[Shape]:
    points = [point[:2] for point in route.path]
    pen = Pen(palette.INK, 2.4 * px) if best else Pen(palette.MUTED, 1.5 * px)
    return glyphs.arrow(points, pen, 7 * px * (not route.short)) if len(set(points)) > 1 else []


def _numbers(ways: Sequence[Route], px: float) -> Iterator[Shape]:
    """Each on its own route, as near the end as it can be without hiding an arrow's head."""
    taken = [shapely.Point(way.end[:2]) for way in ways]
    for number, way in enumerate(ways, 1):
        if len({point[:2] for point in way.path}) > 1:
            line = shapely.LineString([point[:2] for point in way.path])
            spots = [line.interpolate(share / 20, normalized=True) for share in range(19, 4, -1)]
            spot = max(spots, key=lambda spot: min(*shapely.distance(spot, taken), 22 * px))
            taken.append(spot)
            yield from _badge((spot.x, spot.y), number, px)


def _badge(at: Point, number: int, px: float) -> list[Shape]:
    disc = Circle(
        at, 7.5 * px, palette.INK if number == 1 else palette.MUTED, Pen(palette.PAPER, px)
    )
    return [disc, Text(at, str(number), 10.5 * px, palette.PAPER, bold=True)]


def _target(at: Point, px: float) -> Iterator[Shape]:
    for pen in (Pen(palette.faded(palette.PAPER, 0.7), 3.5 * px), Pen(palette.INK, 1.2 * px)):
        yield Circle(at, 6 * px, None, pen)
        for heading in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            yield Line(glyphs.placed(at, px, (6, 0), (10, 0), heading=heading), pen)


def _legend(areas: dict[float, float], at: Point, px: float) -> Iterator[Shape]:
    """Chances that share a tint share an entry."""
    entries: dict[tuple[str, Pen], list[float]] = {}
    for chance in areas:
        entries.setdefault(_paint(chance, px), []).append(chance)
    for (fill, pen), (most, *rest) in entries.items():
        caption = odds_and_percent(most) + " or less" * bool(rest)
        if rest or areas[most]:
            yield Polygon(glyphs.placed(at, px, *box(1.5, -6, 18.5, 6)), fill, pen)
        else:
            yield Line(glyphs.placed(at, px, (3, 0), (17, 0)), Pen(pen.colour, 4.4 * px))
        yield Text(glyphs.shifted(at, px, 25, 0), caption, 12 * px, palette.INK, "start", bold=True)
        at = glyphs.shifted(at, px, 45 + glyphs.text_width(caption, 12), 0)


def _told(ways: Sequence[Route], to: Point | None, at: Point, px: float) -> Iterator[Shape]:
    for number, way in enumerate(ways, 1):
        assert to is not None
        text = words.summary(way).replace("arrives", f"arrives at {place(to)}")
        yield from _badge(glyphs.shifted(at, px, 10, 0), number, px)
        yield Text(glyphs.shifted(at, px, 25, 0), text, 12 * px, palette.INK, "start")
        at = glyphs.shifted(at, px, 0, -_ROW)
