"""The Gymnasium environment: a batch of one."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from sbg_env._common.checks import check_keywords
from sbg_env._encoding.v0 import spaces
from sbg_env._encoding.v0.spaces import checked_actions
from sbg_env._envs.core import KEYWORDS, Session
from sbg_env._envs.viewer import METADATA, Viewer
from sbg_env._menu.actions import ACTIONS
from sbg_env._runtime.agents import Agent
from sbg_env._runtime.compiled import slots as codes
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game
from sbg_env.orders import Order


class Env(gymnasium.Env[Any, Any]):
    """One step is one order to one model. docs/tasks.md lists the keywords."""

    metadata: dict[str, Any] = METADATA

    def __init__(self, render_mode: str | None = None, **keywords: Any) -> None:
        check_keywords(keywords, (*KEYWORDS, "render_mode"))
        self._session = session = Session(1, 1, **keywords)
        self.observation_space = spaces.observation_space(session.observation)
        self.action_space = spaces.action_space(session.actions)
        self.fields = spaces.field_names(session.observation)
        self.render_mode, self._viewer = render_mode, Viewer(session, render_mode, self.metadata)
        self._orders, self._views = np.zeros(1, np.int64), session.batch.new_views()
        self._playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._session.prepare_reset([0], [seed], options)
        self._orders[0] = codes.RESET
        observation, _, _, _, info = self._run()
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        session = self._session
        if not self._playing:
            raise ResetNeeded("no game is in progress; call reset() first")
        plain = type(action) in (int, np.int64) and 0 <= action < ACTIONS
        if plain and session.actions == "discrete":
            self._orders[0] = action
        else:
            checked = checked_actions(session.actions, action, ())
            session.batch.load_actions(self._orders, 0, session.actions, checked)
        if session.raises:
            session.refuse_masked(self._orders)
        return self._run()

    def _run(self) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        session, views = self._session, self._views
        self._playing = False
        session.run(self._orders, views)
        reward, level, turn, side, result, _, terminated, illegal, _ = session.batch.reports.item(0)
        self._playing = not terminated
        info = {
            "action_mask": views.masks[0].copy(),
            "illegal": illegal,
            "level": level,
            "side": SIDES[side],
            "turn": turn,
            "result": result,
        }
        return views.observation(session.observation, 0), reward, terminated, False, info

    def action_masks(self) -> np.ndarray[Any, np.dtype[np.bool_]]:
        """Which discrete actions are legal now."""
        self._need_game()
        return self._session.batch.slots["mask"][0].astype(bool)  # type: ignore[no-any-return]

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        self._need_game()
        return self._session.batch.game(0)

    def order_of(self, action: int) -> Order | None:
        """The order behind a discrete action; `None` if it is masked, or is `wait`."""
        self._need_game()
        return self._session.order_of(0, action)

    def action_of(self, order: Order | str) -> int | None:
        """The offered action of the same kind that ends nearest to where an order would."""
        self._need_game()
        return self._session.action_of(0, order)

    def set_task(
        self, opponent: Agent | str | None = None, levels: str | Iterable[int] | None = None
    ) -> None:
        """Change the opponent, the levels or both, from the next reset on."""
        self._session.set_task(opponent, levels)
        self._views = self._session.batch.new_views()

    def render(self) -> Any:
        return self._viewer.render(0)

    def close(self) -> None:
        self._viewer.close()

    def __setstate__(self, saved: dict[str, Any]) -> None:
        vars(self).update(saved)  # Unpickled arrays may be shared or read-only, so take new ones.
        self._orders, self._views = np.zeros(1, np.int64), self._session.batch.new_views()

    def _need_game(self) -> None:
        if not self._session.ready:
            raise ResetNeeded("there is no game yet; call reset() first")
