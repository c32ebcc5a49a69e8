"""What the detectors ask the engine about a position."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from sbg_agents._reach.landmarks import lines_of
from sbg_agents._reach.rehearsal import after, as_if_to_move, plans_toward, record_of, verdict_on
from sbg_env import Event, Game, Order, Scenario
from sbg_env._engine.entries import Stage
from sbg_env._engine.plan import Verdict
from sbg_env._engine.state import Status
from sbg_env._engine.surroundings import ZONE, is_low, is_tall
from sbg_env._render.glyphs import heading_of
from sbg_env._render.setting import setting_of
from sbg_env._render.shapes import Point, polygons_in
from sbg_env._scenario.faces import distances_to

_RING = np.array([(math.sin(a), math.cos(a)) for a in np.arange(16) * math.tau / 16])


def enemies_near(game: Game, model: str, gap: Any) -> list[str]:
    """Its enemies on the table within a gap, which may differ for each; the nearest first."""
    models, own = game._models, record_of(game, model)
    gaps = np.hypot(models["x"] - own.x, models["y"] - own.y) - models["radius"] - own.radius
    wanted = (models["side"] != own.side) & (models["status"] == Status.TABLE)
    found = np.flatnonzero(wanted & (gaps <= gap))
    return [game.scenario._task.names[index] for index in found[gaps[found].argsort()]]


def threats(game: Game, model: str, beyond: float = 0.0) -> Iterator[tuple[str, Game]]:
    """Each free enemy that is a Move away, and the game as it would find it."""
    for enemy in enemies_near(game, model, game._models["move"] + beyond):
        if not record_of(game, enemy).engaged:
            yield enemy, as_if_to_move(game, enemy)


def charge(model: str, target: str) -> Order:
    return Order(model, "charge", targets=(target,))


def may_charge(game: Game, model: str, target: str) -> bool:
    return verdict_on(game, charge(model, target)) == Verdict.LEGAL


def gets_round(game: Game, model: str, guard: str, target: str) -> bool:
    """Whether it can charge after one leg, round the guard's zone or out of it."""
    own, other = record_of(game, model), record_of(game, guard)
    berth = own.radius + other.radius + ZONE
    rings = (other, 1.05 * berth), (other, 1.3 * berth), (own, 0.25), (own, 1.0)
    aims = np.concatenate([_RING * radius + (centre.x, centre.y) for centre, radius in rings])
    plans, prey = plans_toward(game, model, "move", aims), record_of(game, target)
    ends = plans["end"]
    gaps = np.hypot(ends["x"] - prey.x, ends["y"] - prey.y) - own.radius - prey.radius
    legs = (
        Order(model, "move", (x, y))
        for x, y, *_ in plans["command"][ends["cost"] + gaps <= own.move_left].tolist()
    )
    return any(may_charge(after(game, leg), model, target) for leg in legs)


def changed(game: Game, model: str, **fields: Any) -> Game:
    game = game.copy()
    for field, value in fields.items():
        record_of(game, model)[field] = value
    return game


def fights_won(game: Game, side: str) -> list[Event]:
    """What would happen if the turn ended now, and this side won every duel but drew no blood."""
    game = game.copy()
    state, models = game._state[0], game._models
    models["fight"] = [model.side == side for model in game.models]
    state.to_move = 1 - state.priority
    ones = (1,) * (8 * int(models["attacks"].sum()) + 2)
    return game._run(Order(None, "pass"), ones, Stage.PROCEED)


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
