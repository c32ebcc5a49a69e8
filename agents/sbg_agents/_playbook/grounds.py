"""Whether a crossing was needed: the ground that a model can get over with no test."""

from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from sbg_agents._rehearsal import record_of
from sbg_env import Game, Scenario
from sbg_env._engine.space.room import is_low, is_tall
from sbg_env._render.glyphs import heading_of
from sbg_env._render.setting import lines_of, setting_of
from sbg_env._render.shapes import Point, polygons_in
from sbg_env._scenario.faces import distances_to


def safe_way(game: Game, model: str, start: Point, end: Point) -> bool:
    """Whether the terrain has a way that takes no test, however long it is."""
    record = record_of(game, model)
    kind = float(record.height), float(record.radius), bool(record.cavalry)
    grounds, links = _grounds(game.scenario, *kind)
    first, last = grounds.nearest(shapely.points([start, end])).tolist()
    reached = {first}
    while more := {to for source, to in links if source in reached} - reached:
        reached |= more
    return last in reached


def far_bank(game: Game, start: Point, end: Point) -> Point:
    """Where a swimmer's heading first comes to land, if it ever does."""
    setting = setting_of(game.scenario)
    water = shapely.union_all([region for piece, region in setting.footprints if piece.deep])
    line = end + np.outer(np.arange(0, 48, 0.25), heading_of(start, end))
    wet = shapely.intersects_xy(water.buffer(0.25), *line.T)
    x, y = line[wet.argmin()].tolist()
    return x, y


@lru_cache(maxsize=256)
def _grounds(
    scenario: Scenario, height: float, radius: float, cavalry: bool
) -> tuple[shapely.STRtree, set[tuple[int, int]]]:
    """The stretches of ground that a base can roam, and the ladders and steps down between them."""
    setting = setting_of(scenario)
    faces: Any = setting.faces.view(np.recarray)
    faces = faces[~is_low(faces, height)]
    barred = [region for p, region in setting.footprints if p.kind == "impassable"]
    dry = shapely.union_all([region for p, region in setting.footprints if p.kind == "obstacle"])
    barred += [region - dry for piece, region in setting.footprints if piece.deep]
    edges = shapely.union_all([*lines_of(faces), *barred, setting.area.boundary])
    roomy = setting.area - edges.buffer(radius - 0.01, quad_segs=4)
    grounds = shapely.STRtree(polygons_in(roomy) or [setting.area])

    def across(face: Any, at: Any) -> list[tuple[int, int]]:
        """From the high side to the low, if a base fits on both."""
        step = np.array([face.ay - face.by, face.bx - face.ax]) * radius / face.length
        high, low = (grounds.query(shapely.Point(at + s), "intersects") for s in (step, -step))
        return [(a, b) for a in high.tolist() for b in low.tolist()]

    links = set()
    for face in faces[~is_tall(faces, height)]:
        links.update(across(face, np.array([face.ax + face.bx, face.ay + face.by]) / 2))
    for ladder in (at for piece, _ in setting.footprints for at in piece.ladders if not cavalry):
        distances, nearest = distances_to(faces, *ladder)
        for index in np.flatnonzero(distances < 0.1):
            for high, low in across(faces[index], nearest[index]):
                links |= {(high, low), (low, high)}
    return grounds, links
