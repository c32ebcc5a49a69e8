"""The render modes, which all the envs share."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
from gymnasium import logger
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from sbg_env._analysis.positions import movers
from sbg_env._common.checks import check_choice
from sbg_env._envs.core import EnvCore, HoldsCore
from sbg_env._render import text, words
from sbg_env._render.composition import compose
from sbg_env._render.picture import Picture
from sbg_env._render.setting import Setting, setting_of
from sbg_env._render.snapshots import Snapshot
from sbg_env._text.offers import odds_of
from sbg_env.game import Game
from sbg_env.orders import Order

if TYPE_CHECKING:
    from sbg_env._render.window import Window

RenderMode = Literal["rgb_array", "human", "ansi"]

METADATA: dict[str, Any] = {"render_modes": list(get_args(RenderMode)), "render_fps": 4}


class Viewer(HoldsCore):
    """Shows a core's games, each with the events of its last step."""

    def __init__(self, core: EnvCore, mode: str | None, metadata: dict[str, Any]) -> None:
        self._core, self._metadata = core, metadata
        self._mode = None if mode is None else check_choice("render mode", mode, RenderMode)
        self._window: Window | None = None
        if mode is not None:
            core.trace()
        if mode == "human":
            core.after_run = self._show

    def render(self, index: int) -> NDArray[np.uint8] | str | None:
        if self._mode is None:
            logger.warn("render() does nothing unless the env is made with a render_mode")
            return None
        if not self._core.ready:
            raise ResetNeeded("there is no game to render yet; call reset() first")
        if self._mode == "human":
            if index == 0:
                self._show()
            return None
        return self._account(index) if self._mode == "ansi" else self._frame(index)

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
        self._window = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_window": None}

    def _look(self, index: int) -> tuple[Setting, Snapshot, Game]:
        batch = self._core.batch
        assert batch.events is not None
        game = batch.game(index)
        return setting_of(game.scenario), Snapshot.of(game, batch.events[index]), game

    def _frame(self, index: int) -> NDArray[np.uint8]:
        setting, snapshot, _ = self._look(index)
        return np.asarray(Picture(compose(setting, snapshot)))

    def _show(self) -> None:
        """Of a batch, the window shows the first game."""
        from sbg_env._render.window import Window

        if self._window is None:
            self._window = Window(
                self._core.batch.task_of(0).spec.name, self._metadata["render_fps"]
            )
        if not self._window.closed:
            self._window.show(self._frame(0))

    def _account(self, index: int) -> str:
        setting, snapshot, game = self._look(index)
        account = text.describe(setting, snapshot, game)
        if game.over:
            return account
        model = self._core.model(index)
        if self._core.batch.encoder.team:
            side = setting.cast[model].side.title()
            return f"{account}\nYou are {side}, and these are to act: {', '.join(movers(game))}.\n"
        account += f"\nYou are {setting.cast[model].side.title()}, and {model} is to act."
        if self._core.actions == "continuous":
            return account + "\n"
        lines = (f"  {line}\n" for line in self._actions(index))
        return f"{account} Its actions:\n{''.join(lines)}"

    def _actions(self, index: int) -> Iterator[str]:
        game, menu = self._core.menu(index)
        for action in np.flatnonzero(self._core.batch.encoder.masks[index]).tolist():
            if action > self._core.batch.encoder.end:
                yield f"{action}: wait, and act later in the turn"
            else:
                order = game._order(menu.choices["command"][action])
                deed = _in_words(order, menu.choices["end"][action])
                yield "; ".join([f"{action}: {deed}", *odds_of(game, order)])


def _in_words(order: Order, end: Any) -> str:
    """An order's point may be only a heading, so say where it would end."""
    deed = f"{order.verb} {' and '.join(order.targets)}".rstrip()
    if end["escapes"]:
        return f"{deed} off the table"
    if not (order.point or order.targets):
        return deed
    x, y, z, cost = (float(end[field]) for field in ("x", "y", "z", "cost"))
    level = f", level {words.inches(z)}" if z else ""
    return f"{deed} to {words.place((x, y))}{level}, for {words.inches(cost)}"
