"""The replay page: one HTML file that needs no network.

Python draws every scene. The script only chooses which of the drawn shapes to show.
"""

from itertools import groupby
from typing import Any

from sbg_env._render import svg, words
from sbg_env._render.composition import compose_table
from sbg_env._render.page.chart import score_chart
from sbg_env._render.page.template import fill, swatches
from sbg_env._render.palette import LIVERIES
from sbg_env._render.setting import Setting
from sbg_env._render.shapes import Scene, Shape, View
from sbg_env._render.story import Beat, Story
from sbg_env._render.trails import routes


def write_page(story: Story, about: str = "") -> str:
    setting, beats = story
    scenes = [compose_table(setting, beat.snapshot.uncluttered(beat.events)) for beat in beats]
    backdrop = scenes[0].backdrop
    numbers: dict[Shape, int] = {}  # Frames share most of their shapes, so each is written once.
    frames = [
        _frame(setting, beat, backdrop.view)
        | {"shapes": [numbers.setdefault(shape, len(numbers)) for shape in scene.shapes]}
        for beat, scene in zip(beats, scenes, strict=True)
    ]
    turns = groupby(enumerate(beats), lambda numbered: numbered[1].snapshot.turn)
    return fill(
        __package__,
        "replay.html",
        title=setting.title,
        about=about,
        goal=words.goal(setting),
        liveries=LIVERIES,
        sides=setting.sides,
        table=svg.document(Scene(setting.title, backdrop)),
        key=list(swatches(setting)),
        chart=score_chart(story),
        turns=[list(group) for _, group in turns],
        replay={"frames": frames, "shapes": [svg.element(s, backdrop.view) for s in numbers]},
    )


def _frame(setting: Setting, beat: Beat, view: View) -> dict[str, Any]:
    snapshot = beat.snapshot
    return {
        "turn": snapshot.turn,
        "actor": beat.order and beat.order.model,
        "progress": (words.ending if snapshot.over else words.progress)(setting, snapshot),
        "sides": {
            side: [f"{snapshot.score[side]:g}", words.strength(setting, snapshot, side)]
            for side in setting.sides
        },
        "routes": [
            [name, [[round(value, 1) for value in view.pixel(point)] for point in route]]
            for name, route in routes(beat.events).items()
        ],
    }
