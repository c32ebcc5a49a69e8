"""The replay page: one HTML file that needs no network.

Python draws every scene. The script only chooses which of the drawn shapes to show.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import jinja2

from sbg_env._render import key, svg, words
from sbg_env._render.composition import compose_table
from sbg_env._render.page.chart import score_chart
from sbg_env._render.palette import LIVERIES
from sbg_env._render.setting import Setting
from sbg_env._render.shapes import Backdrop, Scene, Shape, View
from sbg_env._render.story import Beat, Story
from sbg_env._render.trails import routes

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, ""),
    autoescape=jinja2.select_autoescape(["html"]),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def write_page(story: Story) -> str:
    setting, beats = story
    scenes = [compose_table(setting, beat.moment) for beat in beats]
    backdrop = scenes[0].backdrop
    numbers: dict[Shape, int] = {}  # Frames share most of their shapes, so each is written once.
    frames = [
        _frame(setting, beat, backdrop.view)
        | {"shapes": [numbers.setdefault(shape, len(numbers)) for shape in scene.shapes]}
        for beat, scene in zip(beats, scenes, strict=True)
    ]
    turns = groupby(enumerate(beats), lambda numbered: numbered[1].moment.turn)
    return _TEMPLATES.get_template("replay.html").render(
        title=setting.title,
        goal=words.goal(setting),
        liveries=LIVERIES,
        sides=setting.sides,
        table=svg.document(Scene(setting.title, backdrop)),
        key=list(_key(setting)),
        chart=score_chart(story),
        turns=[list(group) for _, group in turns],
        replay={"frames": frames, "shapes": [svg.element(s, backdrop.view) for s in numbers]},
    )


def _frame(setting: Setting, beat: Beat, view: View) -> dict[str, Any]:
    moment = beat.moment
    return {
        "turn": moment.turn,
        "actor": beat.order and beat.order.model,
        "progress": words.progress(setting, moment),
        "sides": {
            side: [f"{moment.score[side]:g}", words.strength(setting, moment, side)]
            for side in setting.sides
        },
        "routes": [
            [name, [[round(value, 1) for value in view.pixel(point)] for point in route]]
            for name, route in routes(beat.events).items()
        ],
    }


def _key(setting: Setting) -> Iterator[tuple[str, str]]:
    view = View(-key.SWATCH / 2, key.SWATCH / 2, 1, key.SWATCH, key.SWATCH)
    for section in key.entries(setting):
        for entry in section:
            swatch = Backdrop(view, tuple(entry.draw((0, 0), 1)))
            yield entry.caption, svg.document(Scene(entry.caption, swatch))
