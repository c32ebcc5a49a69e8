"""A snapshot in words, with enough in it to choose an order from."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from sbg_env._render import terrain, words
from sbg_env._render.setting import Setting
from sbg_env._render.snapshots import Snapshot
from sbg_env._scenario.schema import Piece
from sbg_env.game import Game

_MOST_CELLS = 48  # Along a side of the map.
_SYMBOLS = {  # A later one covers an earlier one.
    terrain.ROUGH: ",,",
    terrain.ROCKS: "::",
    terrain.WOOD: "^^",
    terrain.PIT: "__",
    terrain.SHALLOWS: "~ ",
    terrain.DEEPS: "~~",
    terrain.BRIDGE: "==",
    terrain.RAISED: "##",
    terrain.IMPASSABLE: "XX",
}
_MARKER = "()"


def describe(setting: Setting, snapshot: Snapshot, game: Game) -> str:
    """`game` supplies what a picture does not show: how much Move each model has left."""
    profiles = (
        f"{role.profile_name}: {words.profile(role, setting.spec.rules)}"
        for role in setting.cast.values()
    )
    sections = {
        f"{setting.title}. {words.progress(setting, snapshot)}. {words.score(snapshot)}.": [
            words.goal(setting),
            f"The board is {words.inches(setting.width)} by {words.inches(setting.depth)}."
            " (0, 0) is its south-west corner; x runs east and y north.",
        ],
        "Map (north is up; Good in capitals, Evil in small letters):": _map(setting, snapshot),
        "Terrain:": [f"{words.piece(p)}; {_extent(p)}" for p, _ in setting.footprints],
        "Doorways:": map(words.piece, setting.doorways),
        "Markers:": [words.marker(*held) for held in snapshot.holders(setting)],
        "Profiles:": dict.fromkeys(profiles),
        "Good:": _models(setting, snapshot, game, "good"),
        "Evil:": _models(setting, snapshot, game, "evil"),
        "Just now:": map(str, snapshot.trail),
    }
    bodies = {title: "".join(f"  {line}\n" for line in lines) for title, lines in sections.items()}
    return "\n".join(f"{title}\n{body}" for title, body in bodies.items() if body)


def _extent(piece: Piece) -> str:
    if piece.rect:
        return f"a rectangle from {words.place(piece.rect[:2])} to {words.place(piece.rect[2:])}"
    if piece.circle:
        x, y, radius = piece.circle
        return f"a circle of radius {words.inches(radius)} at {words.place((x, y))}"
    return "corners at " + ", ".join(map(words.place, piece.polygon or ()))


def _models(setting: Setting, snapshot: Snapshot, game: Game, side: str) -> Iterator[str]:
    foes = [pair for a, b in sorted(snapshot.charges) for pair in ((a, b), (b, a))]
    for model, entry in zip(game.models, setting.scenario._forces.roster, strict=True):
        if model.side != side:
            continue
        role = setting.cast[model.name]
        facts = [words.condition(role, snapshot.figures[model.name], engaged=False)]
        if model.status == "reserve" and (arrives := entry.troops.arrives):
            facts.append(f"due at the {arrives.edge} edge from turn {arrives.turn}")
        facts += [f"engaged with {foe}" for name, foe in foes if name == model.name]
        if model.move_left and side == snapshot.to_move:
            facts.append(f"{words.inches(model.move_left)} of Move left")
        label = _label(setting, model.name)
        yield f"{model.name} [{label}], {role.profile_name}: {', '.join(facts)}"


def _label(setting: Setting, name: str) -> str:
    role = setting.cast[name]
    label = role.label if len(role.label) <= 2 else role.initial[0] + "+"
    return label.upper() if role.side == "good" else label.lower()


def _map(setting: Setting, snapshot: Snapshot) -> Iterator[str]:
    """Two characters to a cell, which makes it roughly square."""
    cell = math.ceil(max(setting.width, setting.depth) / _MOST_CELLS)
    rows, columns = math.ceil(setting.depth / cell), math.ceil(setting.width / cell)
    y, x = (np.mgrid[:rows, :columns] + 0.5) * cell
    cells, key = np.full((rows, columns), ". ", object), []
    for look, symbol in _SYMBOLS.items():
        regions = [region for piece, region in setting.footprints if terrain.look_of(piece) is look]
        if regions:
            # Grown a little, so that a thin wall cannot slip between the centres of cells.
            cells[shapely.contains_xy(shapely.union_all(regions).buffer(0.3 * cell), x, y)] = symbol
            key.append(f"{symbol.strip()} {look.name.partition(' (')[0]}")
    marks = [(at, _MARKER) for at in setting.scenario.markers]
    marks += [(figure.at, _label(setting, name)) for name, figure in snapshot.on_table.items()]
    for (east, north), mark in marks:
        row, column = min(int(north / cell), rows - 1), min(int(east / cell), columns - 1)
        cells[row, column] = mark.ljust(2)
    for row in reversed(range(rows)):
        yield f"{row * cell:3} {''.join(cells[row])}".rstrip()
    yield "    " + "".join(f"{column * cell:<8}" for column in range(0, columns, 4)).rstrip()
    if key := key + [f"{_MARKER} marker"] * bool(setting.markers):
        yield "   ".join(key)
