"""Turns points of a grid into a region with a smooth outline."""

from typing import Any

import numpy as np
import shapely

from sbg_env._render.shapes import Region, polygons_in

_SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9


def region_of(points: Any, spacing: float) -> Region:
    """Each point stands for the square round it. The outline stays within a square of theirs."""
    cells = np.round(np.asarray(points).reshape(-1, 2) / spacing)
    cells = cells[np.lexsort(cells.T)]
    # A box for each run along a row is far quicker to merge than one for each point.
    firsts = (np.diff(cells, axis=0, prepend=np.inf) != (1, 0)).any(axis=1)
    runs = shapely.box(*(cells[firsts] - 0.5).T, *(cells[np.roll(firsts, -1)] + 0.5).T)
    parts = (
        shapely.Polygon(_smoothed(part.exterior), list(map(_smoothed, part.interiors)))
        for part in polygons_in(shapely.union_all(runs))
    )
    smooth = shapely.union_all([part.buffer(0) for part in parts]).simplify(0.08)
    return shapely.transform(smooth, lambda corners: corners * spacing)


def _smoothed(ring: shapely.LinearRing) -> Any:
    corners = shapely.get_coordinates(ring.segmentize(1.001))[:-1]
    if len(corners) < 2 * len(_SMOOTHING):
        return corners
    return sum(w * np.roll(corners, shift - 2, axis=0) for shift, w in enumerate(_SMOOTHING))
