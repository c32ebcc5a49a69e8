"""The Gymnasium environment: a batch of one."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from sbg_env._common.checks import check_keywords, check_options
from sbg_env._envs.core import KEYWORDS, DrawsGames, EnvCore, Opponents, Scenarios
from sbg_env._envs.infos import info_of
from sbg_env._envs.viewer import METADATA, Viewer
from sbg_env._runtime.compiled import slots as codes
from sbg_env.game import Game
from sbg_env.orders import Order

_NO_RESET = np.zeros(1, bool)


class Env(DrawsGames, gymnasium.Env[Any, Any]):
    """One game against an opponent. docs/environments.md lists the keywords."""

    metadata: dict[str, Any] = METADATA

    def __init__(self, render_mode: str | None = None, **keywords: Any) -> None:
        check_keywords(keywords, (*KEYWORDS, "render_mode"))
        self._core = core = EnvCore(1, 1, **keywords)
        self.observation_space, self.action_space = core.spaces()
        self.fields = core.batch.encoder.fields()
        self.render_mode, self._viewer = render_mode, Viewer(core, render_mode, self.metadata)
        self._orders, self._buffers = np.zeros(1, np.int64), core.batch.encoder.new_buffers()
        self._playing = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        check_options(options, self._core.reset_options)
        super().reset(seed=seed)
        self._core.prepare_reset([0], [seed], self.np_random_seed, options)
        self._orders[0] = codes.RESET
        observation, _, _, _, info = self._run()
        return observation, info

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        core = self._core
        if not self._playing:
            raise ResetNeeded("no game is in progress; call reset() first")
        encoder = core.batch.encoder
        plain = type(action) in (int, np.int64) and 0 <= action <= encoder.end
        if plain and core.actions == "discrete" and not (core.raises or encoder.team):
            self._orders[0] = action
        else:
            core.load_actions(self._orders, action, (), _NO_RESET)
        return self._run()

    def _run(self) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        core, buffers = self._core, self._buffers
        self._playing = False
        core.run(self._orders, buffers)
        reward, terminated, info = info_of(core.batch, buffers.masks[0].copy())
        self._playing = not terminated
        return buffers.observation(core.observation, 0), reward, terminated, False, info

    def action_masks(self) -> np.ndarray[Any, np.dtype[np.bool_]]:
        """Which discrete actions are legal now."""
        self._need_game()
        return self._core.batch.encoder.masks[0].astype(bool)  # type: ignore[no-any-return]

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        self._need_game()
        return self._core.batch.game(0)

    def order_of(self, action: int, model: str | None = None) -> Order | None:
        """The order behind a discrete action; `None` for `wait`, or in `-v0` if it is masked."""
        self._need_game()
        return self._core.order_of(0, action, model)

    def action_of(self, order: Order | str) -> int | None:
        """The action of the same kind that ends nearest to where an order would."""
        self._need_game()
        return self._core.action_of(0, order)

    def set_task(
        self,
        opponent: Opponents | None = None,
        levels: str | Iterable[int] | None = None,
        scenario: Scenarios | None = None,
    ) -> None:
        """Change the opponent, the levels or the scenario, from the next reset on."""
        self._core.set_task(opponent, levels, scenario)

    def render(self) -> Any:
        return self._viewer.render(0)

    def close(self) -> None:
        self._viewer.close()
        self._core.batch.close()

    def __setstate__(self, saved: dict[str, Any]) -> None:
        super().__setstate__(saved)
        # Unpickled arrays may be shared or read-only, so take new ones.
        self._orders, self._buffers = np.zeros(1, np.int64), self._core.batch.encoder.new_buffers()

    def _need_game(self) -> None:
        if not self._core.ready:
            raise ResetNeeded("there is no game yet; call reset() first")
