"""`draw`, and the picture that it gives."""

import io
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sbg_env._common.files import write_atomically
from sbg_env._game.events import Event
from sbg_env._render import svg
from sbg_env._render.composition import compose, compose_table
from sbg_env._render.page import write_page
from sbg_env._render.setting import setting_of
from sbg_env._render.shapes import Scene
from sbg_env._render.snapshots import Snapshot
from sbg_env._render.story import Story
from sbg_env.game import Game

_PRINT_ZOOM = 2


@dataclass(frozen=True, repr=False)
class Picture:
    """Shows itself in a notebook. `numpy.asarray` gives its pixels, as a frame has them."""

    _scene: Scene

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a `.svg` file, or a `.png` at twice a frame's size."""
        path = Path(path).expanduser()
        suffix = path.suffix.lower()
        if suffix not in (".png", ".svg"):
            raise ValueError(f"a picture is saved as .png or .svg, not as {path.name!r}")
        write_atomically(path, self._png() if suffix == ".png" else self._repr_svg_())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[np.uint8]:
        from sbg_env._render.raster import paint

        return np.array(paint(self._scene), dtype)

    def __repr__(self) -> str:
        return f"<Picture {self._scene.title!r}>"

    def _repr_svg_(self) -> str:
        return svg.document(self._scene)

    def _png(self) -> bytes:
        from sbg_env._render.raster import paint

        file = io.BytesIO()
        paint(self._scene, _PRINT_ZOOM).save(file, "PNG")
        return file.getvalue()


def draw(game: Game, *, grid: bool = False) -> Picture:
    """A picture of the game as it stands, with the moves and tests of its latest turn.

    `grid` adds a line for every inch, and the deployment areas.
    """
    if not isinstance(game, Game):
        raise TypeError(f"draw takes a Game, such as env.unwrapped.game, not {type(game).__name__}")
    snapshot = Snapshot.of(game, _latest_turn(game))
    return Picture(compose(setting_of(game.scenario), snapshot, grid))


def draw_bare(game: Game) -> Scene:
    """The table alone, with the paths of its latest turn and the dice of its latest order."""
    latest = (event for step in game._steps()[-1:] for event in step.events)
    snapshot = Snapshot.of(game, _latest_turn(game)).uncluttered(latest)
    return compose_table(setting_of(game.scenario), snapshot)


def _latest_turn(game: Game) -> Iterator[Event]:
    """The events since the start of the turn in which the last order was given."""
    steps = game._steps()
    kinds = ({event.kind for event in step.events} for step in steps[:-1])
    starts = (number for number, found in enumerate(kinds, 1) if "turn" in found)
    return (event for step in steps[max(starts, default=0) :] for event in step.events)


def replay_file(story: Story, suffix: str, about: str = "") -> bytes | str:
    """A whole game, as the contents of a `.gif` or an `.html` file."""
    if suffix == ".html":
        return write_page(story, about)
    from sbg_env._render.animation import animate

    return animate(story)
