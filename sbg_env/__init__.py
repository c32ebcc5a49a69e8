"""A Gymnasium environment for the Move phase of the Middle-earth Strategy Battle Game.

Importing this package registers the `sbg/...` environments.
"""

from sbg_env._envs.registration import parallel_env, pettingzoo_env
from sbg_env._envs.registration import register_envs as _register_envs
from sbg_env._game.events import Event
from sbg_env._pickles import keep_old_paths as _keep_old_paths
from sbg_env._render.picture import draw
from sbg_env._runtime.agents import Agent, policy_agent, scripted
from sbg_env._runtime.evaluation import Evaluation, evaluate
from sbg_env._runtime.states import States
from sbg_env._scenario.scenario import Scenario, load_scenario
from sbg_env._scenario.source import ScenarioError
from sbg_env._text.rules import rules_summary
from sbg_env.game import Game
from sbg_env.orders import IllegalOrder, Order

__all__ = [
    "Agent",
    "Evaluation",
    "Event",
    "Game",
    "IllegalOrder",
    "Order",
    "Scenario",
    "ScenarioError",
    "States",
    "draw",
    "evaluate",
    "load_scenario",
    "parallel_env",
    "pettingzoo_env",
    "policy_agent",
    "rules_summary",
    "scripted",
]

_register_envs()
_keep_old_paths()
