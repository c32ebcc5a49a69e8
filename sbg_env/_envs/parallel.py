"""The parallel PettingZoo env: the single env under `control="all"`, an agent to a model."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import ParallelEnv

from sbg_env._common.checks import check_options, check_step_limit
from sbg_env._common.wording import unknown
from sbg_env._encoding.spaces import checked_actions
from sbg_env._encoding.v1.actions import CONTROLS, END
from sbg_env._envs.core import Opponents, Scenarios, ShowsState
from sbg_env._envs.single import Env
from sbg_env.game import Game

ByAgent = dict[str, Any]

_NO_ACTION = {"discrete": END, "continuous": np.zeros(CONTROLS), "text": END}
_SHARED = "level", "side", "turn", "result", "is_success", "scenario", "opponent", "illegal"
_OWN = "in_play", "to_move"


class TeamEnv(ShowsState, ParallelEnv):  # type: ignore[misc]
    """`model_0` is the side's first model in the file. All the agents share one reward."""

    def __init__(
        self, task: Scenarios, max_episode_steps: int | None = None, **keywords: Any
    ) -> None:
        if "scenario" in keywords:
            raise TypeError("parallel_env takes the scenario as its first argument, task")
        if keywords.setdefault("control", "all") != "all":
            raise TypeError(
                "parallel_env has control='all'; for one model a step, use gymnasium.make"
            )
        self._step_limit = check_step_limit(max_episode_steps)
        keywords.setdefault("version", 1)
        self._env = env = Env(scenario=task, **keywords)
        self._core = core = env._core
        encoder = core.batch.encoder
        self.metadata = env.metadata | {"name": "sbg_team_v1"}
        self.render_mode, self.fields = env.render_mode, env.fields
        self.possible_agents = [f"model_{place}" for place in range(encoder.team)]
        self.agents: list[str] = []
        self._places = {agent: place for place, agent in enumerate(self.possible_agents)}
        seen, actions = encoder.observation_space(), encoder.action_space(core.actions)
        if core.actions == "discrete":
            seen = spaces.Dict(observation=seen, action_mask=encoder.mask_space)
        self.observation_spaces = {agent: deepcopy(seen) for agent in self.possible_agents}
        self.action_spaces = {agent: deepcopy(actions) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        # PettingZoo's own test passes an option that it calls "options".
        given = {name: value for name, value in (options or {}).items() if name != "options"}
        check_options(given, known := self._core.reset_options)
        observation, info = self._env.reset(seed=seed, options={n: given.get(n) for n in known})
        self._steps_left = self._step_limit
        # Libraries expect every agent at the start. One with no model ends at the first step.
        self.agents = list(self.possible_agents)
        return self._observations(observation, info), self._infos(info)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """An agent that is not `to_move` may be left out, and its action is ignored."""
        if not self.agents:
            raise ResetNeeded("no game is in progress; call reset() first")
        observation, reward, over, _, info = self._env.step(self._joined(actions))
        self._steps_left -= 1
        agents, cut_short = self.agents, self._steps_left == 0
        observations, infos = self._observations(observation, info), self._infos(info)
        terminated = {agent: over or not info["in_play"][self._places[agent]] for agent in agents}
        self.agents = [agent for agent in agents if not (terminated[agent] or cut_short)]
        rewards, truncated = dict.fromkeys(agents, reward), dict.fromkeys(agents, cut_short)
        return observations, rewards, terminated, truncated, infos

    @property
    def game(self) -> Game:
        """A copy of the game as it stands."""
        return self._env.game

    def set_task(
        self,
        opponent: Opponents | None = None,
        levels: Any = None,
        scenario: Scenarios | None = None,
    ) -> None:
        """Change the opponent, the levels or the scenario, from the next reset on."""
        self._env.set_task(opponent, levels, scenario)

    def render(self) -> Any:
        return self._env.render()

    def close(self) -> None:
        self._env.close()

    def _joined(self, actions: Mapping[str, Any]) -> list[Any]:
        if not isinstance(actions, Mapping):
            raise TypeError(f"the actions are a dict by agent, not {type(actions).__name__}")
        for agent in actions.keys() - self._places.keys():
            raise ValueError(unknown("agent", agent, self.possible_agents))
        space = self.action_spaces["model_0"]
        joined = [_NO_ACTION[self._core.actions]] * len(self.possible_agents)
        for place in np.flatnonzero(self._core.batch.encoder.offers["to_move"][0]).tolist():
            if (agent := self.possible_agents[place]) not in actions:
                raise ValueError(f"{agent} is to move, but has no action")
            try:
                checked_actions(space, actions[agent], ())
            except ValueError as error:
                raise ValueError(f"{agent}: {error}") from None
            joined[place] = actions[agent]
        return joined

    def _observations(self, observation: Any, info: dict[str, Any]) -> ByAgent:
        observations = {}
        for agent in self.agents:
            place = self._places[agent]
            if isinstance(observation, dict):
                seen: Any = {name: table[place] for name, table in observation.items()}
            else:
                seen = observation[place]
            if self._core.actions == "discrete":
                seen = {"observation": seen, "action_mask": info["action_mask"][place]}
            observations[agent] = seen
        return observations

    def _infos(self, info: dict[str, Any]) -> ByAgent:
        shared = {name: info[name] for name in _SHARED}
        return {
            agent: shared | {name: bool(info[name][self._places[agent]]) for name in _OWN}
            for agent in self.agents
        }
