"""The key, which explains what is on this table and nothing else."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from sbg_env._render import badges, glyphs, models, terrain, trails, words
from sbg_env._render.board import OUTWARD
from sbg_env._render.palette import FACE, INK, LIVERIES, PAPER
from sbg_env._render.setting import Setting
from sbg_env._render.shapes import Line, Pen, Point, Polygon, Shape, Text, box

SWATCH = 20  # The side of an entry's drawing, in pixels.
ROWS = 3
ROW_HEIGHT = 21
MOST_ROLES = 12

_TEXT_SIZE = 11
_GAP = 11


class Entry(NamedTuple):
    """One symbol in the key, and its caption."""

    caption: str
    draw: Callable[[Point, float], list[Shape]]  # Given a place, and the size of a pixel.


def entries(setting: Setting, in_full: bool = False) -> list[list[Entry]]:
    """In sections: who the models are, the marks on them, and the terrain."""
    sections = _roles(setting, in_full), _marks(setting), _terrain(setting)
    return [found for section in sections if (found := list(section))]


def draw_key(setting: Setting, corner: Point, width: float) -> Iterator[Shape]:
    """It shrinks to fit its rows, so that all the frames of a task are of one size."""
    sections, shrink = entries(setting), 1.0
    rows = _wrap(sections, width)
    while len(rows) > ROWS:
        rows = _wrap([[entry for section in sections for entry in section]], width / shrink)
        shrink *= 0.97 if len(rows) > ROWS else 1
    px = setting.px * shrink
    for number, row in enumerate(rows):
        at = glyphs.shifted(corner, setting.px, 0, -ROW_HEIGHT * (number + 0.5))
        for entry in row:
            yield from entry.draw(glyphs.shifted(at, px, SWATCH / 2, 0), px)
            start = glyphs.shifted(at, px, SWATCH + 3, 0)
            yield Text(start, entry.caption, _TEXT_SIZE * px, INK, "start")
            at = glyphs.shifted(at, px, _width(entry), 0)


def _width(entry: Entry) -> float:
    return SWATCH + 3 + glyphs.text_width(entry.caption, _TEXT_SIZE) + _GAP


def _wrap(sections: list[list[Entry]], width: float) -> list[list[Entry]]:
    """A section starts a new row, unless all of it fits in the last."""
    rows: list[list[Entry]] = [[]]

    def make_room_for(added: list[Entry]) -> None:
        if rows[-1] and sum(map(_width, rows[-1] + added)) > width + _GAP:
            rows.append([])

    for section in sections:
        make_room_for(section)
        for entry in section:
            make_room_for([entry])
            rows[-1].append(entry)
    return rows


def _roles(setting: Setting, in_full: bool) -> Iterator[Entry]:
    most = None if in_full else MOST_ROLES // max(len(setting.sides), 1)
    for side in setting.sides:
        kinds = {(r.stem, r.profile_name): r for r in setting.cast.values() if r.side == side}
        for (stem, profile), role in list(kinds.items())[:most]:
            caption = (profile if stem in profile else f"{stem} ({profile})").replace("_", " ")
            draw = partial(_base, side=side, label=role.initial, cavalry=role.profile.cavalry)
            yield Entry(caption if in_full else words.shortened(caption, 32), draw)


def _marks(setting: Setting) -> Iterator[Entry]:
    if setting.markers:
        yield Entry("marker", _flag)
    for side, edge in setting.exits.items():
        chevron = partial(glyphs.chevron, colour=LIVERIES[side].line, heading=OUTWARD[edge])
        yield Entry(f"{side.title()}'s exit", chevron)
    if not setting.sides:
        return
    side = setting.sides[0]
    if len(setting.sides) == 2:
        yield Entry("control zone", partial(_zone, side=side))
        yield Entry("engaged", glyphs.swords)
    yield Entry("prone", partial(_base, side=side, prone=True))
    if any(piece.climbable or piece.ladders for piece, _ in setting.footprints):
        yield Entry("on a face", glyphs.peak)
    if any(role.profile.wounds > 1 for role in setting.cast.values()):
        yield Entry("Wounds left", partial(models.wound_pips, left=1, full=2))
    if any(role.profile.might is not None for role in setting.cast.values()):
        yield Entry("Might left", partial(badges.might, left=2))
    for kind in dict.fromkeys(kind for role in setting.cast.values() for kind in role.badges):
        yield Entry(badges.CAPTIONS.get(kind, kind), partial(badges.badge, kind=kind))
    if any("bow" in role.badges for role in setting.cast.values()):
        yield Entry("shot", partial(_shot, side=side))
    yield Entry("slain", lambda at, px: trails.casualty(at, 0.8 * px, side))


def _terrain(setting: Setting) -> Iterator[Entry]:
    pieces = [piece for piece, _ in setting.footprints]
    for look in sorted(set(map(terrain.look_of, pieces)), key=lambda look: look.name):
        yield Entry(look.name, partial(_swatch, look=look))
    if any(piece.climbable for piece in pieces):
        yield Entry("handholds", _handholds)
    if any(piece.ladders for piece in pieces):
        yield Entry("ladder", lambda at, px: glyphs.ladder(at, 0.8 * px))
    if setting.doorways:
        yield Entry(
            "doorway", lambda at, px: glyphs.doorway(glyphs.placed(at, px, (-8, 0), (8, 0)), px)
        )


def _shot(at: Point, px: float, side: str) -> list[Shape]:
    return trails.shot(glyphs.placed(at, px, (-9, 0), (6, 0)), px, side)


def _base(
    at: Point, px: float, side: str, label: str = "", prone: bool = False, cavalry: bool = False
) -> list[Shape]:
    return models.base(at, px, 8.5 * px, side, label, prone, cavalry)


def _flag(at: Point, px: float) -> list[Shape]:
    return glyphs.flag(glyphs.shifted(at, px, -4, -6), 0.8 * px, PAPER)


def _zone(at: Point, px: float, side: str) -> list[Shape]:
    return [models.zone(at, 1.5 * px, 9 * px, side), *models.base(at, px, 3.4 * px, side, "")]


def _swatch(at: Point, px: float, look: terrain.Look) -> list[Shape]:
    corners = glyphs.placed(at, px, *box(-8.5, -7.5, 8.5, 7.5))
    patch = Polygon(corners, look.fill, Pen(look.edge, px))
    return [patch, *(look.motif(at, 0.9 * px) if look.motif else [])]


def _handholds(at: Point, px: float) -> list[Shape]:
    face = Line(glyphs.placed(at, px, (-9, 0), (9, 0)), Pen(FACE, 1.4 * px))
    spots = glyphs.placed(at, px, (-4.5, 0), (4.5, 0))
    return [face, *(shape for spot in spots for shape in glyphs.handhold(spot, px))]
