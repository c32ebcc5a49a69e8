"""`reach`, and the map that it gives."""

import math
from collections import Counter
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sbg_agents._reach.grid import grid_places, landings
from sbg_agents._reach.landmarks import Landmarks
from sbg_agents._reach.routes import Route, charges_from, ways_to
from sbg_agents._reach.search import find_stops
from sbg_agents._rehearsal import as_if_to_move, verdict_on
from sbg_env import Game, Order
from sbg_env._engine.data.plan import Verdict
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
        return np.asarray(grid_places(self._stops, self._spacing))

    @cached_property
    def _landings(self) -> NDArray[np.float64]:
        return np.asarray(landings(self._stops, self._on_grid, self._spacing))

    @cached_property
    def _areas(self) -> dict[float, float]:
        """The square inches at each chance, the likeliest first."""
        chances = sorted(set(self.places[:, 3].round(9).tolist()), reverse=True)
        counts = Counter(self._on_grid[:, 3].round(9).tolist())
        return {chance: counts[chance] * self._spacing**2 for chance in chances}


def reach(game: Game, model: str) -> Reach:
    """Where a model can get to this turn, and with what chance; as if its side were to move."""
    if not isinstance(game, Game):
        raise TypeError(f"reach takes a Game, not {type(game).__name__}")
    return Reach(game, model)
