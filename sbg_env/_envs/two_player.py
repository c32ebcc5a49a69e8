"""The PettingZoo environment: the single env, with its learner in both seats."""

import math
from copy import deepcopy
from typing import Any

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv

from sbg_env._common.checks import check_options, check_step_limit
from sbg_env._common.wording import unknown
from sbg_env._envs.core import ShowsState
from sbg_env._envs.single import Env
from sbg_env._scenario.scenario import ScenarioSource
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game
from sbg_env.orders import Order


class TwoPlayerEnv(ShowsState, AECEnv):  # type: ignore[misc]
    """The agents are `"good"` and `"evil"`, and one step is one order to one model."""

    _steps_left = _step_limit = math.inf

    def __init__(
        self, task: ScenarioSource, max_episode_steps: int | None = None, **keywords: Any
    ) -> None:
        for name in keywords.keys() & {"opponent", "side"}:
            raise TypeError(f"pettingzoo_env takes no {name}: you play both sides")
        if "scenario" in keywords:
            raise TypeError("pettingzoo_env takes the scenario as its first argument, task")
        self._step_limit = check_step_limit(max_episode_steps)
        self._env = env = Env(scenario=task, **keywords)
        self._core = env._core
        self._core.take_both_seats()
        self._masked = self._core.actions == "discrete"
        self.metadata = env.metadata | {
            "name": f"sbg_v{self._core.version}",
            "is_parallelizable": False,
        }
        self.render_mode, self.fields = env.render_mode, env.fields
        self.possible_agents: list[str] = list(SIDES)
        self.agents: list[str] = []
        sides = self.possible_agents
        self.observation_spaces = {side: self._new_observation_space() for side in sides}
        self.action_spaces = {side: deepcopy(env.action_space) for side in sides}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # PettingZoo's `api_test` passes an option that it calls "options".
        known = [name for name in self._core.reset_options if name != "side"]
        check_options(set(options or ()) - {"options"}, known)
        given = {name: (options or {}).get(name) for name in known}
        observation, info = self._env.reset(seed=seed, options=given | {"side": "good"})
        self._steps_left = self._step_limit
        self.agents = list(SIDES)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._illegal = dict.fromkeys(self.agents, False)
        self._hand_over(observation, False, info)

    def step(self, action: Any) -> None:
        if not self.agents:
            raise ResetNeeded("no game is in progress; call reset() first")
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            self._was_dead_step(action)
            return
        observation, reward, terminated, _, info = self._env.step(action)
        self.rewards = {"good": reward, "evil": self._core.other_sides_reward(0)}
        self._cumulative_rewards[mover] = 0.0
        self._accumulate_rewards()
        self._illegal[mover] = info["illegal"]
        self._steps_left -= 1
        if self._steps_left == 0:
            self.truncations = dict.fromkeys(self.agents, True)
        self._hand_over(observation, terminated, info)

    def observe(self, agent: str) -> Any:
        """A side with no decision to make sees the table, and is offered only `end`."""
        core = self._core
        if not core.ready:
            raise ResetNeeded("there is no game yet; call reset() first")
        if agent not in SIDES:
            raise ValueError(unknown("agent", agent, SIDES))
        if agent == core.side(0):
            observation, mask = self._shown
        else:
            buffers = core.batch.onlookers_buffers(0, agent)
            observation, mask = buffers.observation(core.observation, 0), buffers.masks[0]
        return {"observation": observation, "action_mask": mask} if self._masked else observation

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        return self._env.game

    def order_of(self, action: int, model: str | None = None) -> Order | None:
        """The order behind a discrete action; `None` for `wait`, or in `-v0` if it is masked."""
        return self._env.order_of(action, model)

    def action_of(self, order: Order | str) -> int | None:
        """The action of the same kind that ends nearest to where an order would."""
        return self._env.action_of(order)

    def render(self) -> Any:
        return self._env.render()

    def close(self) -> None:
        self._env.close()

    def _hand_over(self, observation: Any, terminated: bool, info: dict[str, Any]) -> None:
        """Pass what the single env has just shown to the side that must decide."""
        self.agent_selection = self._core.side(0)
        self._shown = observation, info["action_mask"]
        self.terminations = dict.fromkeys(self.agents, terminated)
        shared = {name: info[name] for name in ("level", "turn", "scenario") if name in info}
        self.infos = {}
        for number, side in enumerate(SIDES):
            result = -info["result"] if number else info["result"]
            own = {"side": side, "illegal": self._illegal[side], "result": result}
            later = {"side": number, "is_success": result > 0} if self._core.version else {}
            self.infos[side] = shared | own | later

    def _new_observation_space(self) -> spaces.Space[Any]:
        encoder = self._core.batch.encoder
        seen = self._core.spaces()[0]
        if not self._masked:
            return seen
        return spaces.Dict(
            observation=seen, action_mask=encoder.for_team(deepcopy(encoder.mask_space))
        )
