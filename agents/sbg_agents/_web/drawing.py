"""The table and what is laid over it, as SVG. It is the replay page's own drawing."""

from collections.abc import Iterable, Iterator, Sequence

from sbg_agents._web.requests import Json
from sbg_env import Game
from sbg_env.toolkit.analysis import PlayedOrder
from sbg_env.toolkit.drawing import (
    Circle,
    Pen,
    Shape,
    Text,
    bare_view,
    draw_bare,
    element,
    glyphs,
    palette,
    routes,
    setting_of,
)

BADGE = 8  # Its radius, in pixels.


def picture_of(game: Game) -> Json:
    scene = draw_bare(game)
    drawn = markup(game, (*scene.backdrop.shapes, *scene.shapes))
    return {"svg": drawn, "view": scene.backdrop.view._asdict()}


def markup(game: Game, shapes: Iterable[Shape]) -> str:
    view = bare_view(setting_of(game.scenario))
    return "".join(element(shape, view) for shape in shapes)


def arrows(game: Game, plays: Sequence[PlayedOrder], numbered: bool = False) -> Iterator[Shape]:
    """From where each model stands to a ghost of its base. A test makes the arrow dashed."""
    setting = setting_of(game.scenario)
    px, tested = setting.px, {played.order.model for played in plays if played.test}
    found = routes(event for played in plays for event in played.events)
    for number, (name, route) in enumerate(found.items(), 1):
        role = setting.cast[name]
        line, fill = palette.LIVERIES[role.side].line, palette.LIVERIES[role.side].base
        yield Circle(route[-1], role.radius, palette.faded(fill, 0.4), Pen(line, 1.4 * px, 3 * px))
        yield from glyphs.arrow(
            route, Pen(line, 2.4 * px, 5 * px * (name in tested)), BADGE * px * numbered
        )
        if numbered:
            yield Circle(route[-1], BADGE * px, palette.INK, Pen(palette.PAPER, px))
            yield Text(route[-1], str(number), 1.25 * BADGE * px, palette.PAPER, bold=True)
