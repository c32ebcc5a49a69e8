"""Tasks, the games that agents play on them, and files."""

from sbg_env._common.checks import check_whole
from sbg_env._common.files import check_writable, read_json, read_text, write_atomically, write_json
from sbg_env._common.tensors import read_arrays, write_arrays
from sbg_env._common.wording import percent, unknown
from sbg_env._envs.registration import env_id
from sbg_env._envs.vector import BatchEnv, build_levels
from sbg_env._runtime.agents import (
    CHAMPION,
    SCRIPTS,
    ValueAgent,
    as_agent,
    champion,
    check_mover,
    compiled_agent,
    consult,
    generator_for,
    kind_of,
    name_of,
)
from sbg_env._runtime.encoders import ENCODERS
from sbg_env._runtime.evaluation import (
    CONFIDENCE,
    Fixture,
    GameResult,
    fixtures_for,
    play_fixtures,
    summarise,
    wilson_interval,
)
from sbg_env._runtime.levels import LEVELS, level_numbers
from sbg_env._runtime.match import play_game
from sbg_env._runtime.saved import (
    AGENT_FILE,
    VALUE,
    WEIGHTS_FILE,
    agent_folder,
    check_layers,
    is_value_network,
    read_description,
    write_agent,
    write_value_network,
)
from sbg_env._runtime.states import play_out_after
from sbg_env._scenario import library
from sbg_env._scenario.idle_keys import idle_keys
from sbg_env._scenario.reading import read_bytes
from sbg_env._scenario.scenario import ScenarioSource, Task, draw_score, open_task, open_tasks
from sbg_env._scenario.schema import Part
from sbg_env._scenario.settings import read_settings
from sbg_env._scenario.values import SIDES, Count, Number, one_of

__all__ = [
    "AGENT_FILE",
    "CHAMPION",
    "CONFIDENCE",
    "ENCODERS",
    "LEVELS",
    "SCRIPTS",
    "SIDES",
    "VALUE",
    "WEIGHTS_FILE",
    "BatchEnv",
    "Count",
    "Fixture",
    "GameResult",
    "Number",
    "Part",
    "ScenarioSource",
    "Task",
    "ValueAgent",
    "agent_folder",
    "as_agent",
    "build_levels",
    "champion",
    "check_layers",
    "check_mover",
    "check_whole",
    "check_writable",
    "compiled_agent",
    "consult",
    "draw_score",
    "env_id",
    "fixtures_for",
    "generator_for",
    "idle_keys",
    "is_value_network",
    "kind_of",
    "level_numbers",
    "library",
    "name_of",
    "one_of",
    "open_task",
    "open_tasks",
    "percent",
    "play_fixtures",
    "play_game",
    "play_out_after",
    "read_arrays",
    "read_bytes",
    "read_description",
    "read_json",
    "read_settings",
    "read_text",
    "summarise",
    "unknown",
    "wilson_interval",
    "write_agent",
    "write_arrays",
    "write_atomically",
    "write_json",
    "write_value_network",
]
