"""A plan on the map: numbered arrows, and what the enemy can do afterwards."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sbg_agents._advice.moves import attempt
from sbg_agents._advice.plans import Plan
from sbg_agents._advice.result import CLOSING, Point, Step, Threat
from sbg_agents._advice.text import key_steps
from sbg_agents._advice.threats import Foe, foes_in
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import on_the_table
from sbg_env.toolkit.drawing import (
    Circle,
    Group,
    Pen,
    Scene,
    Setting,
    Shape,
    Text,
    draw_table,
    glyphs,
    palette,
    setting_of,
    shade,
)

DANGER = "#c0263a"
RAYS = 72
BADGE = 11  # Its radius, in pixels.


def draw_plan(plan: Plan) -> Scene:
    """The models stand where the plan leaves them."""
    end, foes = plan._end, foes_in(plan._end) if plan._moves else []
    setting = setting_of(end.scenario)
    threats = (_draw_threat(setting, end, threat) for threat in plan._threats if not threat.tested)
    paths = *threats, *_draw_paths(setting, plan.orders)
    ground, top = _draw_reach(setting, foes), _draw_numbers(setting, end, key_steps(plan))
    return draw_table(end, plan.summary, ground, paths, top)


def _draw_reach(setting: Setting, foes: Sequence[Foe]) -> Iterator[Shape]:
    ground = shapely.union_all([_swept(foe) for foe in foes])
    ground = ground.buffer(0.2).buffer(-0.2) & setting.area  # Closes slivers between neighbours.
    pen = Pen(palette.faded(DANGER, 0.45), setting.px)
    yield Group(tuple(shade(ground.simplify(setting.px / 2), palette.faded(DANGER, 0.09), pen)))


def _swept(foe: Foe) -> BaseGeometry:
    """All that its base can touch in one straight leg."""
    own, game = foe.record, foe.game
    if own.prone and (stood := attempt(game, Order(foe.name, "stand"))):
        game = stood.after
    start = float(own.x), float(own.y)
    ends = [_leg_end(game, foe.name, start, math.tau * ray / RAYS) for ray in range(RAYS)]
    fan = (shapely.MultiPoint([start, ends[n - 1], ends[n]]).convex_hull for n in range(RAYS))
    return shapely.union_all([part.buffer(own.radius, quad_segs=6) for part in fan])


def _leg_end(game: Game, name: str, start: Point, angle: float) -> Point:
    aim = glyphs.shifted(start, game.model(name).move_left, math.cos(angle), math.sin(angle))
    played = attempt(game, Order(name, "move", aim))
    return played.path[-1][:2] if played and played.path else start


def _draw_threat(setting: Setting, end: Game, threat: Threat) -> Shape:
    target, short_by = end.model(threat.friend), setting.cast[threat.friend].radius + setting.px
    start = end.model(threat.enemy)
    route = [*dict.fromkeys([(start.x, start.y), *threat.path, (target.x, target.y)])]
    pen = Pen(palette.faded(DANGER, 0.8), 1.5 * setting.px, 4 * setting.px)
    arrow = glyphs.arrow(route, pen, short_by)[1:]  # No casing.
    return Group(tuple(arrow), f"{threat.enemy} can charge {threat.friend}")


def _draw_paths(setting: Setting, steps: Sequence[Step]) -> Iterator[Shape]:
    moving = [step for step in steps if len(set(step._path)) > 1]
    for n, step in enumerate(moving):
        role, px = setting.cast[step.order.model or ""], setting.px
        line, others = palette.LIVERIES[role.side].line, [s.order.model for s in moving]
        if role.name not in others[:n]:
            yield Circle(
                step._path[0], role.radius, palette.faded(palette.PAPER, 0.6), Pen(line, px, 3 * px)
            )
        short_by = 0.0 if role.name in others[n + 1 :] else role.radius + px
        yield Group(tuple(glyphs.arrow(step._path, Pen(line, 2.6 * px), short_by)), step.words)


def _draw_numbers(
    setting: Setting, end: Game, steps: Sequence[tuple[int, Step]]
) -> Iterator[Shape]:
    """Each goes on its arrow or beside its model, wherever it hides least."""
    size = BADGE * setting.px
    taken = on_the_table(end)[["x", "y", "radius"]].tolist()
    for number, step in steps:
        name = step.order.model
        if name is None or step.why == CLOSING or (model := end.model(name)).status == "reserve":
            continue
        route = shapely.LineString([*step._path, *step._path[-1:]] or [(model.x, model.y)] * 2)
        on_it = [route.interpolate(share, normalized=True) for share in (0.45, 0.3, 0.6, 0.15)]
        ring = route.centroid.buffer(setting.cast[name].radius + 1.05 * size, quad_segs=3)
        places = shapely.get_coordinates([*on_it * (route.length > 3 * size), ring])
        places = places.clip(size, (setting.width - size, setting.depth - size))
        discs = np.array(taken).reshape(-1, 3)
        room = np.linalg.norm(places[:, None] - discs[:, :2], axis=2) - discs[:, 2]
        x, y = places[room.min(axis=1, initial=size).argmax()].tolist()
        taken.append((x, y, size))
        badge = Circle((x, y), size, palette.INK, Pen(palette.PAPER, 1.5 * setting.px))
        yield Group(
            (badge, Text((x, y), str(number), 1.2 * size, palette.PAPER, bold=True)), step.words
        )
