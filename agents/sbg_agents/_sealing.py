"""An agent, sealed so that a fresh copy of it can be opened anywhere."""

import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from types import ModuleType

import cloudpickle

from sbg_agents._loading import load_or_import
from sbg_env import Agent
from sbg_env._envs.agents import PolicyAgent, ScriptedAgent


class SealedAgent:
    """It holds the agent's weights, and its code if that is in the working folder.

    The pickle only passes between the processes of one command, and is never stored.
    """

    def __init__(self, name: str) -> None:
        agent = load_or_import(name)
        self.name, self.batched = name, isinstance(agent, ScriptedAgent | PolicyAgent)
        self._pickle: bytes | None = None
        # An agent that holds a lock or a socket, say, is loaded by its name instead.
        with ExitStack() as stack, suppress(pickle.PicklingError, TypeError, RuntimeError):
            for module in _local_modules():
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            self._pickle = cloudpickle.dumps(agent)

    def open(self) -> Agent:
        if self._pickle is None:
            return load_or_import(self.name)
        try:
            agent: Agent = pickle.loads(self._pickle)
        except ImportError as error:
            cause = f"the agent {self.name} needs {error.name}; install that on every node"
            raise ValueError(cause) from None
        return agent


def _local_modules() -> Iterator[ModuleType]:
    """Those that were found in the working folder, which another machine will not have."""
    for name, module in list(sys.modules.items()):
        package = name.partition(".")[0]
        if isinstance(module, ModuleType) and not package.startswith("sbg_"):
            file, place = Path(vars(module).get("__file__") or ""), Path.cwd() / package
            if file == Path(f"{place}.py") or file.is_relative_to(place):
                yield module
