"""Models, their control zones and fights, and the markers that they hold, as shapes."""

from collections.abc import Iterator
from functools import lru_cache

import shapely

from sbg_env._engine.space.zones import ZONE, has_zone
from sbg_env._render import badges, glyphs, words
from sbg_env._render.palette import INK, LIVERIES, PAPER, faded
from sbg_env._render.setting import Setting
from sbg_env._render.shapes import Circle, Group, Line, Pen, Point, Shape, Text, shade
from sbg_env._render.snapshots import Figure, Snapshot
from sbg_env._scenario.values import SIDES


def draw_markers(setting: Setting, snapshot: Snapshot) -> Iterator[Shape]:
    px = setting.px
    for marker, side in snapshot.holders(setting):
        at = marker.x, marker.y
        if side is None:
            fill, pen = PAPER, Pen(faded(INK, 0.7), 1.2 * px, 4 * px)
        else:
            fill, pen = LIVERIES[side].base, Pen(LIVERIES[side].line, 2.2 * px)
        yield _on_board(setting, Circle(at, setting.marker_radius, faded(fill, 0.22), pen))
        yield Group(tuple(glyphs.flag(at, px, fill)), words.marker(marker, side))


def draw_zones(setting: Setting, snapshot: Snapshot) -> Iterator[Shape]:
    if len(setting.sides) < 2:  # Zones hinder only enemies.
        return
    for model in filter(has_zone, snapshot.models(setting)):
        at, side = (model.x, model.y), SIDES[model.side]
        yield _on_board(setting, zone(at, setting.px, model.radius + ZONE, side))


def draw_models(setting: Setting, snapshot: Snapshot) -> Iterator[Shape]:
    engaged, figures, px = snapshot.engaged, snapshot.on_table, setting.px
    pairs = [(a, b) for a, b in sorted(snapshot.charges) if a in figures and b in figures]
    for pair in pairs:
        yield Line(tuple(figures[name].at for name in pair), Pen(INK, 5 * px))
    for name, figure in figures.items():
        yield _model(setting, name, figure, name in engaged)
    for charger, target in pairs:
        (ax, ay), (bx, by) = figures[charger].at, figures[target].at
        near, far = setting.cast[charger].radius, setting.cast[target].radius
        share = near / (near + far)
        between = ax + share * (bx - ax), ay + share * (by - ay)
        yield Group(tuple(glyphs.swords(between, _badge_scale(min(near, far), px))))


def zone(at: Point, px: float, radius: float, side: str) -> Circle:
    livery = LIVERIES[side]
    return Circle(at, radius, faded(livery.base, 0.07), Pen(faded(livery.line, 0.22), 0.7 * px))


def base(
    at: Point,
    px: float,
    radius: float,
    side: str,
    label: str,
    prone: bool = False,
    cavalry: bool = False,
) -> list[Shape]:
    livery, inner = LIVERIES[side], radius - 0.6 * px
    fill = PAPER if prone else livery.base
    shapes: list[Shape] = [Circle(at, inner, fill, Pen(livery.line, 1.2 * px))]
    size = min(0.95 * radius, 1.45 * radius / max(glyphs.text_width(label, 1), 1), 17 * px)
    if prone:  # The figure lies across its base.
        lying = glyphs.placed(at, radius, (-0.5, 0), (0.5, 0))
        shapes.append(Line(lying, Pen(livery.base, 0.86 * radius)))
        size = min(size, 0.8 * radius)
    if cavalry:
        shapes.append(Circle(at, 0.76 * radius, None, Pen(livery.label, px)))
        size = min(size, 0.68 * radius)
    return [*shapes, Text(at, label, size, livery.label, bold=True)] if label else shapes


def wound_pips(at: Point, px: float, left: int, full: int) -> list[Shape]:
    if full > 5:
        return glyphs.tag(at, 0.8 * px, f"{left}/{full}")
    spots = glyphs.placed(at, px, *((5.6 * (i - (full - 1) / 2), 0) for i in range(full)))
    return [
        Line((spots[0], spots[-1]), Pen(PAPER, 7 * px)),
        *(
            Circle(spot, 1.9 * px, INK if i < left else PAPER, Pen(INK, 0.7 * px))
            for i, spot in enumerate(spots)
        ),
    ]


@lru_cache(maxsize=2048)
def _on_board(setting: Setting, circle: Circle) -> Shape:
    (x, y), radius = circle.centre, circle.radius
    if radius <= min(x, y, setting.width - x, setting.depth - y):
        return circle
    part = shapely.Point(x, y).buffer(radius, quad_segs=10) & setting.area
    return Group(tuple(shade(part, circle.fill, circle.pen)))


def _badge_scale(radius: float, px: float) -> float:
    """Badges shrink with a small base, so as not to hide its label."""
    return px * min(max(radius / (14.5 * px), 0.7), 1.2)


@lru_cache(maxsize=2048)
def _model(setting: Setting, name: str, figure: Figure, engaged: bool) -> Shape:
    role, at = setting.cast[name], figure.at
    radius, profile, small = role.radius, role.profile, _badge_scale(role.radius, setting.px)
    shapes = base(at, setting.px, radius, role.side, role.label, figure.prone, profile.cavalry)
    if profile.wounds > 1:
        below = glyphs.shifted(at, radius, 0, -0.9)
        shapes += wound_pips(below, small, figure.wounds, profile.wounds)
    for kind, up in zip(role.badges, (0.65, -0.25), strict=False):
        shapes += badges.badge(glyphs.shifted(at, radius, -0.9, up), 0.85 * small, kind)
    if profile.might is not None:
        shapes += badges.might(glyphs.shifted(at, radius, 0.95, 0.1), small, figure.might)
    if figure.on_face:
        shapes += glyphs.peak(glyphs.shifted(at, radius, 0.75, 0.8), small)
    hint = (
        f"{name}: {role.side.title()}, {role.profile_name}\n"
        f"{words.profile(role, setting.spec.rules)}\n{words.condition(role, figure, engaged)}"
    )
    return Group(tuple(shapes), hint, name)
