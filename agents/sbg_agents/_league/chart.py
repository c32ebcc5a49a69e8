"""The league's picture: the ratings, and a grid of scores for each task. Lengths are pixels."""

from collections.abc import Iterator

from sbg_agents._common.statistics import AVERAGE_RATING
from sbg_agents._league.standings import Row, Standings
from sbg_env.toolkit.drawing import (
    Line,
    Pen,
    Picture,
    Polygon,
    Shape,
    Text,
    box,
    draw_sheet,
    glyphs,
    palette,
)

_MARGIN = 20
_NARROW_CELL, _WIDE_CELL, _CELL_HEIGHT = 84, 130, 38
_BAR_HEIGHT = 22
_HEADING = 26
_TEXT_SIZE = 12
_AHEAD, _BEHIND, _LEVEL = "#6aa5e0", "#f5a94e", "#f2f2f0"  # Dark text reads on them all.

Grid = dict[tuple[str, str], Row]  # By agent, and by opponent or drill.


def draw_standings(standings: Standings) -> Picture:
    agents = list(standings.ratings)
    left = _MARGIN + max(glyphs.text_width(_label(agent), _TEXT_SIZE) for agent in agents) + 12
    grids = _grids(standings)
    longest = max(
        glyphs.text_width(name, _TEXT_SIZE) for _, columns, _ in grids for name in columns
    )
    pitch = min(max(longest + 1, _NARROW_CELL), _WIDE_CELL)
    width = pitch * max(4, *(len(columns) for _, columns, _ in grids))
    shapes: list[Shape] = [_heading(f"Ratings (the average is {AVERAGE_RATING})", -_MARGIN)]
    top = -_MARGIN - _HEADING
    shapes += _bars(standings.ratings, left, top, width)
    top -= _BAR_HEIGHT * len(agents) + _MARGIN
    for title, columns, grid in grids:
        shapes.append(_heading(title, top))
        top -= 2 * _HEADING
        shapes += _cells(agents, columns, grid, left, top, pitch)
        top -= _CELL_HEIGHT * len(agents) + _MARGIN
    return Picture(draw_sheet("League", round(left + width + _MARGIN), -top, shapes))


def _grids(standings: Standings) -> list[tuple[str, list[str], Grid]]:
    """A title, columns and cells for each two-sided task, and then for all the drills."""
    grids = []
    for task in dict.fromkeys(row.task for row in standings.table if row.opponent):
        cells = {(r.agent, r.opponent): r for r in standings.table if r.task == task and r.opponent}
        title = f"{_label(task, 150)}: the row's score against the column"
        grids.append((title, list(standings.ratings), cells))
    if drills := {(row.agent, row.task): row for row in standings.table if not row.opponent}:
        grids.append(("Drills: success rate", list(dict.fromkeys(t for _, t in drills)), drills))
    return grids


def _bars(ratings: dict[str, float], left: float, top: float, width: float) -> Iterator[Shape]:
    """Each bar runs from the average rating to the entrant's."""
    low, high = min(ratings.values()), max(ratings.values())

    def place(rating: float) -> float:
        return left + 44 + (width - 46) * (rating - low) / max(high - low, 200)

    average = place(AVERAGE_RATING)
    for number, (agent, rating) in enumerate(ratings.items()):
        y = top - _BAR_HEIGHT * (number + 0.5)
        colour = _AHEAD if rating > AVERAGE_RATING else _BEHIND
        yield _name(agent, y)
        yield Text((left + 32, y), f"{rating:.0f}", _TEXT_SIZE, palette.INK, "end")
        yield Polygon(box(average, y - 7, place(rating), y + 7), colour)
    yield Line(((average, top), (average, top - _BAR_HEIGHT * len(ratings))), Pen(palette.MUTED, 1))


def _cells(
    agents: list[str], columns: list[str], grid: Grid, left: float, top: float, pitch: float
) -> Iterator[Shape]:
    xs = {column: left + pitch * (n + 0.5) for n, column in enumerate(columns)}
    ys = {agent: top - _CELL_HEIGHT * (n + 0.5) for n, agent in enumerate(agents)}
    for column, x in xs.items():
        yield Text((x, top + 11), _label(column, pitch), _TEXT_SIZE - 1, palette.MUTED)
    yield from (_name(agent, y) for agent, y in ys.items())
    for (agent, column), row in grid.items():
        x, y, lead = xs[column], ys[agent], 2 * row.score - 1
        dx, dy = pitch / 2 - 1, _CELL_HEIGHT / 2 - 1
        fill = palette.mixed(_LEVEL, _AHEAD if lead > 0 else _BEHIND, abs(lead))
        yield Polygon(box(x - dx, y - dy, x + dx, y + dy), fill)
        yield Text((x, y + 6), f"{row.score:.3f}", _TEXT_SIZE + 1, palette.INK, bold=True)
        yield Text((x, y - 9), "{:.3f} - {:.3f}".format(*row.interval), _TEXT_SIZE - 2, palette.INK)


def _heading(text: str, top: float) -> Text:
    return Text(
        (_MARGIN, top - _HEADING / 2), text, _TEXT_SIZE + 2, palette.INK, "start", bold=True
    )


def _name(agent: str, y: float) -> Text:
    return Text((_MARGIN, y), _label(agent), _TEXT_SIZE, palette.INK, "start")


def _label(name: str, width: float = 200) -> str:
    """As much of a name's end as fits, since that is where paths differ."""
    labels = (name if cut == 0 else f"...{name[cut:]}" for cut in range(len(name) + 1))
    return next(label for label in labels if glyphs.text_width(label, _TEXT_SIZE) <= width)
