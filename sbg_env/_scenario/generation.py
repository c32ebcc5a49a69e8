"""Makes a task's level: scatters its features so that they keep clear of one another."""

import math
from typing import Any, NamedTuple

import shapely

from sbg_env._engine.data.board import MAX_MARKERS
from sbg_env._scenario.features import BUILDERS, WALL_THICKNESS, LevelRng, Part, Sketch, turn
from sbg_env._scenario.limits import MAX_PER_SIDE
from sbg_env._scenario.schema import (
    MAX_PIECES,
    Feature,
    Generate,
    Piece,
    Shape,
    Sides,
    Spec,
    Troops,
)
from sbg_env._scenario.shapes import Corners, outline
from sbg_env._scenario.source import Place, Source
from sbg_env._scenario.values import SIDES

ATTEMPTS = 40
RESTARTS = 20
_EDGE_MARGIN = 0.25
_DODECAGON = [(math.cos(math.tau * i / 12), math.sin(math.tau * i / 12)) for i in range(12)]


class _Pose(NamedTuple):
    """Where a feature stands. Its twin is exactly opposite, across the middle of the board."""

    x: float
    y: float
    angle: float
    opposite_in: tuple[float, float] | None = None

    def outline(self, corners: Corners) -> list[tuple[float, float]]:
        turned = turn(corners, self.angle)
        placed = [(round(self.x + dx, 2), round(self.y + dy, 2)) for dx, dy in turned]
        if self.opposite_in is None:
            return placed
        width, depth = self.opposite_in
        return [(round(width - x, 6), round(depth - y, 6)) for x, y in placed]

    def middle(self) -> tuple[float, float]:
        return self.outline([(0, 0)])[0]


def generate(spec: Spec, level: int, source: Source) -> Spec:
    """The task as a plain scenario. Features that it needs go first; others may find no room."""
    plan = spec.generate or Generate()
    rng = LevelRng(level)
    rng = LevelRng(int(rng.fraction() * 2**53))  # Neighbouring levels share no draws.
    spec = spec.model_copy(update={"sides": _with_forces(spec.sides, plan, rng), "hard": None})
    features = [(("generate", "features", i), f) for i, f in enumerate(plan.features)]
    listed: list[tuple[Place, Feature]] = [*features]
    if plan.one_of:
        n = rng.whole(0, len(plan.one_of) - 1)
        listed += [(("generate", "one_of", n, i), f) for i, f in enumerate(plan.one_of[n])]
    listed.sort(key=lambda entry: (not entry[1].central, not _is_needed(entry[1])))

    for _ in range(RESTARTS):
        table = _Table(spec, plan, rng)
        missing = next((place for place, feature in listed if not table.scatter(feature)), None)
        if missing is None:
            return table.finished(source)
    raise source.refuse(missing or (), f"level {level} has no room for this feature")


def _with_forces(sides: Sides, plan: Generate, rng: LevelRng) -> Sides:
    armies = dict(sides)
    for draft in plan.forces:
        places = sorted(rng.fraction() for _ in range(rng.whole(*draft.count)))
        for side in (side for side in SIDES if getattr(draft, side)):
            profiles = getattr(draft, side)
            drawn = [Troops(profile=profiles[int(place * len(profiles))]) for place in places]
            armies[side] = armies[side].model_copy(update={"models": armies[side].models + drawn})
    return sides.model_copy(update=armies)


def most_models(spec: Spec) -> list[int]:
    """Of each side, on any level that is made from this spec."""
    drafts, most = spec.generate.forces if spec.generate else [], []
    for side, army in spec.sides:
        listed = sum(1 if troops.count is None else troops.count for troops in army.models)
        drawn = sum(draft.count[1] for draft in drafts if getattr(draft, side))
        most.append(min(listed + drawn, MAX_PER_SIDE))
    return most


def most_markers(spec: Spec) -> int:
    """On any level that is made from this spec."""
    plan = spec.generate or Generate()

    def scattered(features: list[Feature]) -> int:
        return sum(
            f.marker * f.count[1] * (1 + (plan.mirrored and not f.central)) for f in features
        )

    drawn = scattered(plan.features) + max(map(scattered, plan.one_of), default=0)
    return min(len(spec.goal.markers) + drawn, MAX_MARKERS) if spec.goal else 0


def _is_needed(feature: Feature) -> bool:
    return feature.marker or feature.overhangs or feature.start is not None


class _Table:
    """A level while its features are scattered."""

    def __init__(self, spec: Spec, plan: Generate, rng: LevelRng) -> None:
        self._spec, self._plan, self._rng = spec, plan, rng
        self._terrain = list(spec.terrain)
        self._markers = list(spec.goal.markers) if spec.goal else []
        self._armies = dict(spec.sides)
        self._taken = [shapely.Polygon(outline(piece)) for piece in spec.terrain if not piece.line]
        self._reserved: list[shapely.Geometry] = [shapely.Point(at) for at in self._markers]
        for army in self._armies.values():
            self._reserved += [shapely.Point(t.at).buffer(1) for t in army.models if t.at]
            self._reserved += [shapely.Polygon(outline(army.deploy))] if army.deploy else []

    def scatter(self, feature: Feature) -> bool:
        for _ in range(self._rng.whole(*feature.count)):
            placed = any(self._try(feature) for _ in range(ATTEMPTS))
            if not placed and _is_needed(feature):
                return False
        return True

    def finished(self, source: Source) -> Spec:
        goal = self._spec.goal
        if len(self._terrain) > MAX_PIECES or len(self._markers) > MAX_MARKERS:
            cause = f"a level may have {MAX_PIECES:,} pieces and {MAX_MARKERS} markers at most"
            raise source.refuse(("generate",), cause)
        if self._markers and not (goal and goal.kind == "hold"):
            raise source.refuse(("generate",), "markers need a goal of the kind 'hold'")
        changes = {
            "generate": None,
            "terrain": self._terrain,
            "sides": self._spec.sides.model_copy(update=self._armies),
            "goal": goal and goal.model_copy(update={"markers": self._markers}),
        }
        return self._spec.model_copy(update=changes)

    def _try(self, feature: Feature) -> bool:
        rng, board = self._rng, self._spec.board
        length = rng.length(*feature.length)
        width = WALL_THICKNESS if feature.kind == "wall" else length
        width = rng.length(*feature.width) if feature.width else width
        symmetric = feature.central and self._plan.mirrored
        sketch = Sketch(feature, rng, symmetric, length, width, rng.length(*feature.height))

        x0, y0, x1, y1 = feature.within or (0.0, 0.0, *board)
        x, y = (
            (board[0] / 2, board[1] / 2)
            if feature.central
            else (rng.length(x0, x1), rng.length(y0, y1))
        )
        poses = [_Pose(x, y, math.radians(rng.length(*feature.angle)))]
        if self._plan.mirrored and not feature.central:
            poses.append(poses[0]._replace(opposite_in=board))
        footprints = self._footprints(sketch, poses)
        if footprints is None:
            return False

        self._taken += footprints
        parts = BUILDERS[feature.kind](sketch)
        for pose in poses:
            self._terrain += [_piece(part, pose) for part in parts]
            self._markers += [pose.middle()] * feature.marker
        if feature.start:
            sides = [feature.start, "evil" if feature.start == "good" else "good"]
            for side, pose in zip(sides, poses, strict=False):
                area = Shape(polygon=pose.outline(sketch.box()))
                self._armies[side] = self._armies[side].model_copy(update={"deploy": area})
        return True

    def _footprints(self, sketch: Sketch, poses: list[_Pose]) -> list[shapely.Polygon] | None:
        """The ground that the feature would take, if it is free."""
        feature, (width, depth) = sketch.feature, self._spec.board
        corners = sketch.box()
        if feature.kind == "wood":
            corners = [(x * sketch.length / 2, y * sketch.length / 2) for x, y in _DODECAGON]
        xs, ys = zip(*(placed := poses[0].outline(corners)), strict=True)
        room = min(*xs, *ys, width - max(xs), depth - max(ys))
        if room < _EDGE_MARGIN and not feature.overhangs:
            return None
        footprints: list[shapely.Polygon] = []
        for pose in poses:
            ground = shapely.polygons(pose.outline(corners) if footprints else placed)
            if not feature.start and shapely.intersects(ground, self._reserved).any():
                return None
            if (shapely.distance(ground, self._taken + footprints) < self._plan.spacing).any():
                return None
            footprints.append(ground)
        return footprints


def _piece(part: Part, pose: _Pose) -> Piece:
    shape: dict[str, Any] = {"circle": (*pose.middle(), round(part.radius, 2))}
    if part.corners:
        corners = pose.outline(part.corners)
        first = corners.index(min(corners))
        shape = {"polygon": corners[first:] + corners[:first]}
    return Piece.model_construct(**part.keys, **shape, ladders=pose.outline(part.ladders))
