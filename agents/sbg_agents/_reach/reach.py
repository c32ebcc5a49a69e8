"""`reach`, and the map that it gives."""

import math
from collections import defaultdict
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sbg_agents._reach.landmarks import Landmarks
from sbg_agents._reach.rehearsal import as_if_to_move, plans_toward, points_of, verdict_on
from sbg_agents._reach.routes import Route, charges_from, ways_to
from sbg_agents._reach.search import Stop, find_stops
from sbg_env import Game, Order
from sbg_env._engine.geometry import EPSILON
from sbg_env._engine.plan import Verdict
from sbg_env._render.setting import setting_of

if TYPE_CHECKING:
    from sbg_env._render.picture import Picture

SPACING = 1 / 8
NEAR_ENOUGH = 0.1

_STAYS_PUT = (Verdict.LEGAL, Verdict.ENGAGED, Verdict.MOVE_OVER)


class Reach:
    """Where one model can get to this turn. docs/playbook.md describes the members."""

    def __init__(self, game: Game, model: str) -> None:
        self.model, self.game = model, as_if_to_move(game, model)
        if verdict_on(self.game, Order(model, "end")) not in _STAYS_PUT:
            self.game._check(Order(model, "move", (0, 0)))  # It raises, with the reason.
        landmarks = Landmarks(self.game, model)
        self._spacing = SPACING * math.ceil(landmarks.coarseness)
        self._stops = find_stops(self.game.copy(), model, landmarks)

    @cached_property
    def places(self) -> NDArray[np.float64]:
        """Rows of x, y, z and chance: points of a grid, and the spots where crossings land."""
        return np.concatenate([self._on_grid, self._landings])

    @cached_property
    def charges(self) -> dict[str, Route]:
        return charges_from(self._stops)

    def route(self, x: float, y: float, within: float = NEAR_ENOUGH) -> Route | None:
        """The likeliest route that ends with the model's centre so near the point."""
        return next((way for way in self.ways(x, y, within) if not way.short), None)

    def ways(self, x: float, y: float, within: float = NEAR_ENOUGH) -> list[Route]:
        """That route, then those by other crossings, and those that stop short at better odds."""
        width, depth = self.game.scenario.board
        if not (0 <= x <= width and 0 <= y <= depth):
            raise ValueError(f'({x:g}, {y:g}) is off the board, which is {width:g}" by {depth:g}"')
        if not within >= 0:
            raise ValueError(f"within is a number of inches, 0 or more, not {within!r}")
        level = setting_of(self.game.scenario).level_at((x, y))
        return ways_to(self._stops, (x, y, level), within)

    def draw(self, to: tuple[float, float] | None = None, within: float = NEAR_ENOUGH) -> "Picture":
        from sbg_agents._reach.picture import draw_reach

        return draw_reach(self, to, self.ways(*to, within) if to else [])

    def __repr__(self) -> str:
        return f"<Reach of {self.model!r} in {self.game!r}>"

    @cached_property
    def _on_grid(self) -> NDArray[np.float64]:
        """A last leg from each stop, the likeliest first, to every point that is still open."""
        starts = _unbeaten([stop for stop in self._stops if stop.goes_on])
        discs = np.array([(*stop.at[:2], stop.move_left) for stop in starts]).reshape(-1, 3)
        first = np.floor((discs[:, :2] - discs[:, 2:]).min(axis=0, initial=1e6) / self._spacing)
        last = np.ceil((discs[:, :2] + discs[:, 2:]).max(axis=0, initial=0) / self._spacing)
        xs, ys = (np.arange(max(a, 0), b + 1) for a, b in zip(first, last, strict=True))
        points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2) * self._spacing
        points = points[(points <= self.game.scenario.board).all(axis=1)]
        found = [np.zeros((0, 4))]
        for stop, (x, y, move) in zip(starts, discs, strict=True):
            near = np.hypot(points[:, 0] - x, points[:, 1] - y) <= move + EPSILON
            plans = plans_toward(stop.game, self.model, "move", points[near])
            aims, ends = points_of(plans["command"]), plans["end"]
            arrives = np.abs(points_of(ends) - aims).max(axis=1, initial=0) <= EPSILON
            if arrives.any():
                chances = np.full(len(aims), stop.chance)
                found.append(np.column_stack([aims, ends["z"], chances])[arrives])
                points = points[~np.isin(points @ (1, 1j), aims[arrives] @ (1, 1j))]
        return np.concatenate(found)

    @cached_property
    def _landings(self) -> NDArray[np.float64]:
        """Off the grid: where it stands, and where a crossing ends that is the best way there."""
        best: dict[tuple[int, int], float] = defaultdict(float)
        for x, y, _, chance in self._on_grid.tolist():
            best[round(x / self._spacing), round(y / self._spacing)] = chance
        start, *others = self._stops
        standing = self.game.model(self.model).status == "table" and not start.on_face
        rows = [(*start.at, 1.0)] * standing
        for stop in sorted(others, key=lambda stop: -stop.chance):
            if stop.verb in ("jump", "leap", "climb") and not stop.on_face:
                column, row = (round(axis / self._spacing) for axis in stop.at[:2])
                around = [best[column + i, row + j] for i in (-1, 0, 1) for j in (-1, 0, 1)]
                if stop.chance >= max(around) - EPSILON and stop.chance > best[column, row]:
                    rows.append((*stop.at, stop.chance))
        return np.array(rows).reshape(-1, 4)


def reach(game: Game, model: str) -> Reach:
    """Where a model can get to this turn, and with what chance; as if its side were to move."""
    if not isinstance(game, Game):
        raise TypeError(f"reach takes a Game, not {type(game).__name__}")
    return Reach(game, model)


def _unbeaten(stops: list[Stop]) -> list[Stop]:
    """The likeliest first. Of those at one place, only the ones with more Move than any before."""
    most: dict[tuple[object, ...], float] = defaultdict(float)
    kept = []
    for stop in sorted(stops, key=lambda stop: (-round(stop.chance, 9), -stop.move_left)):
        place = stop.verb, stop.prone, *(round(v, 2) for v in stop.at)
        if stop.move_left > most[place]:
            most[place] = stop.move_left
            kept.append(stop)
    return kept
