"""An agent, sealed so that a fresh copy of it can be opened anywhere."""

import io
import marshal
import pickle
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from sbg_agents._players.loading import load_or_import
from sbg_env import Agent
from sbg_env.toolkit.running import kind_of


class SealedAgent:
    """It holds the agent's weights, and its code if that is in the working folder.

    The pickle only passes between the processes of one command, and is never stored.
    """

    def __init__(self, name: str) -> None:
        agent = load_or_import(name)
        self.name, self.batched = name, kind_of(agent) != "other"
        self._pickle: bytes | None = None
        # An agent that holds a lock or a socket, say, is loaded by its name instead.
        with suppress(pickle.PicklingError, TypeError, ValueError, RuntimeError):
            self._pickle = _pickled(agent)

    def open(self) -> Agent:
        if self._pickle is None:
            return load_or_import(self.name)
        try:
            agent: Agent = pickle.loads(self._pickle)
        except ImportError as error:
            cause = f"the agent {self.name} needs the module {error.name}; install it on every node"
            raise ValueError(cause) from None
        return agent


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Cloudpickle, but functions keep their files' names."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # Cloudpickle would drop the file's name from tracebacks.
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def _pickled(agent: Agent) -> bytes:
    with ExitStack() as stack, io.BytesIO() as file:
        for module in _local_modules():
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        _Pickler(file).dump(agent)
        return file.getvalue()


def _local_modules() -> Iterator[ModuleType]:
    """Those that were found in the working folder, which another machine will not have."""
    for name, module in list(sys.modules.items()):
        package = name.partition(".")[0]
        if isinstance(module, ModuleType) and not package.startswith("sbg_"):
            file, place = Path(vars(module).get("__file__") or ""), Path.cwd() / package
            if file == Path(f"{place}.py") or file.is_relative_to(place):
                yield module
