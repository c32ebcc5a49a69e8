"""Whether a crossing was needed: the ground that a model can get over with no test."""

from functools import lru_cache

import numpy as np
import shapely

from sbg_env import Game, Scenario
from sbg_env.toolkit.analysis import faces_of, model_of
from sbg_env.toolkit.drawing import Point, glyphs, setting_of


def safe_way(game: Game, model: str, start: Point, end: Point) -> bool:
    """Whether the terrain has a way that takes no test, however long it is."""
    record = model_of(game, model)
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
    line = end + np.outer(np.arange(0, 48, 0.25), glyphs.heading_of(start, end))
    wet = shapely.intersects_xy(water.buffer(0.25), *line.T)
    x, y = line[wet.argmin()].tolist()
    return x, y


@lru_cache(maxsize=256)
def _grounds(
    scenario: Scenario, height: float, radius: float, cavalry: bool
) -> tuple[shapely.STRtree, set[tuple[int, int]]]:
    """The stretches of ground that a base can roam, and the ladders and steps down between them."""
    setting = setting_of(scenario)
    faces = [face for face in faces_of(scenario, height) if face.steep]
    barred = [region for p, region in setting.footprints if p.kind == "impassable"]
    dry = shapely.union_all([region for p, region in setting.footprints if p.kind == "obstacle"])
    barred += [region - dry for piece, region in setting.footprints if piece.deep]
    edges = shapely.union_all([*(face.line for face in faces), *barred, setting.area.boundary])
    roomy = setting.area - edges.buffer(radius - 0.01, quad_segs=4)
    grounds = shapely.STRtree(shapely.get_parts(setting.area if roomy.is_empty else roomy))

    def across(line: shapely.LineString, at: shapely.Point) -> list[tuple[int, int]]:
        """From the high side to the low, if a base fits on both."""
        (ax, ay), (bx, by) = line.coords
        step = np.array([ay - by, bx - ax]) * radius / line.length
        sides = shapely.points([at.coords[0] + step, at.coords[0] - step])
        high, low = (grounds.query(side, "intersects") for side in np.ravel(sides))
        return [(a, b) for a in high.tolist() for b in low.tolist()]

    links = set()
    ladders = [shapely.Point(at) for piece, _ in setting.footprints for at in piece.ladders]
    for line, _, _, _, tall in faces:
        links.update([] if tall else across(line, line.centroid))
        for ladder in (at for at in ladders if not cavalry and line.distance(at) < 0.1):
            for high, low in across(line, line.interpolate(line.project(ladder))):
                links |= {(high, low), (low, high)}
    return grounds, links
