"""Finds an agent by name."""

import importlib
import os
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path

from sbg_agents._common.extras import require
from sbg_agents._common.folders import seed_folders
from sbg_agents._search import Planner, SearchingChampion
from sbg_env import Agent
from sbg_env.toolkit.running import (
    AGENT_FILE,
    CHAMPION,
    SCRIPTS,
    ValueAgent,
    agent_folder,
    compiled_agent,
    is_value_network,
    library,
    unknown,
)


def shipped() -> dict[str, Path]:
    return {
        path.parent.name: path.parent
        for path in sorted(library.ROOT.glob(f"agents/*/{AGENT_FILE}"))
    }


def names() -> list[str]:
    return [*SCRIPTS, Planner.name, *shipped()]


def load(name_or_path: str | os.PathLike[str]) -> Agent:
    """A scripted or shipped agent or the planner by name, or a trained one by its run folder.

    `planner-500` is the planner with a budget of 500 simulations a turn, and `champion-500` is the
    champion with such a search.
    Loading reads JSON and safetensors, and never runs code from a file.
    """
    name = name_or_path.lower() if isinstance(name_or_path, str) else ""
    if name in SCRIPTS or name == CHAMPION:
        return compiled_agent(name)
    if planner := re.fullmatch(rf"{Planner.name}(?:-([0-9]+))?", name):
        return Planner(int(planner[1])) if planner[1] else Planner()
    if searching := re.fullmatch(rf"{CHAMPION}-([0-9]+)", name):
        return SearchingChampion(load_value_agent(CHAMPION), int(searching[1]))
    path = shipped().get(name) or Path(name_or_path).expanduser()
    if not path.exists():
        raise ValueError(unknown("agent or run folder", name_or_path, names()))
    if seeds := seed_folders(path):
        raise ValueError(f"{path} is a folder of seeds; name one, such as {seeds[min(seeds)]}")
    if is_value_network(folder := agent_folder(path)):
        return compiled_agent(folder)
    agent: Agent = require("sbg_agents._learning.saved", "a trained agent").load_agent(folder)
    return agent


def load_value_agent(name_or_path: str) -> ValueAgent:
    if not isinstance(agent := load(name_or_path), ValueAgent):
        raise ValueError(f"{name_or_path} is neither {CHAMPION} nor a run of the value learner")
    return agent


def load_or_import(name: str) -> Agent:
    """For the command line, which also takes a user's own agent as `module:object`."""
    if not re.fullmatch(r"[\w.]+:[\w.]+", name) or Path(name).exists():
        return load(name)
    module, _, attributes = name.partition(":")
    if "" not in sys.path:
        sys.path.insert(0, "")
    try:
        with redirect_stdout(sys.stderr):  # Standard output may be for JSON alone.
            found = importlib.import_module(module)
            for attribute in attributes.split("."):
                found = getattr(found, attribute)
            agent = found() if isinstance(found, type) else found
    except (ImportError, AttributeError, TypeError) as error:
        raise ValueError(f"cannot import the agent {name}: {error}") from None
    if not isinstance(agent, Agent):
        raise ValueError(f"{name} is not an agent: it has no act(game, rng, model=None) method")
    return agent
