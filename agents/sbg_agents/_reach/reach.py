"""`reach`, and the map that it gives."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sbg_agents._reach.grid import Places
from sbg_agents._reach.picture import draw_reach
from sbg_agents._reach.routes import Route, route_to, ways_to
from sbg_agents._routes.charges import charges_of
from sbg_agents._routes.landmarks import Landmarks
from sbg_agents._routes.stops import find_stops, start_of
from sbg_env import Game, Order
from sbg_env.toolkit.analysis import as_if_to_move, model_of, preview, rehearse
from sbg_env.toolkit.drawing import Picture, setting_of
from sbg_env.toolkit.running import check_whole

SPACING = 1 / 8
NEAR_ENOUGH = 0.1


class Reach:
    """Where one model can get to this turn. docs/playbook.md describes the members."""

    def __init__(self, game: Game, model: str) -> None:
        side = "evil" if model_of(game, model).side else "good"
        self.model, self.game = model, as_if_to_move(game, side, only=model)
        if preview(self.game, Order(model, "end")).verdict not in ("legal", "engaged", "move_over"):
            rehearse(self.game, Order(model, "move", (0, 0)))  # It raises, with the reason.
        landmarks = Landmarks(self.game, model)
        self._stops = list(find_stops(start_of(self.game.copy(), model), landmarks))
        self._places = Places(self._stops, SPACING * math.ceil(landmarks.coarseness))

    @cached_property
    def places(self) -> NDArray[np.float64]:
        """Rows of x, y, z and chance: points of a grid, and the spots where crossings land."""
        return self._places.rows()

    @cached_property
    def charges(self) -> dict[str, Route]:
        found = charges_of(self._stops[0].game, self.model)
        return {enemy: route_to(stop) for enemy, stop in found.items()}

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

    def ways_to_marker(self, marker: int) -> list[Route]:
        """As `ways`, to anywhere that the model counts at a marker (J3). The first is 0."""
        setting = setting_of(self.game.scenario)
        if check_whole("marker", marker, 0) >= len(setting.markers):
            raise ValueError(
                f"there is no marker {marker}: the scenario has {len(setting.markers)}"
            )
        within = setting.marker_radius + setting.cast[self.model].radius
        return ways_to(self._stops, setting.markers[marker], within, marker)

    def draw(self, to: tuple[float, float] | None = None, within: float = NEAR_ENOUGH) -> Picture:
        return draw_reach(self._places, self.charges, to, self.ways(*to, within) if to else [])

    def __repr__(self) -> str:
        return f"<Reach of {self.model!r} in {self.game!r}>"


def reach(game: Game, model: str) -> Reach:
    """Where a model can get to this turn, and with what chance; as if its side were to move."""
    if not isinstance(game, Game):
        raise TypeError(f"reach takes a Game, not {type(game).__name__}")
    return Reach(game, model)
