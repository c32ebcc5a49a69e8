"""The decorators that mark compiled code."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import numba
import numpy as np
from numba.core import config, event

from sbg_env._jit import linking

P = ParamSpec("P")
R = TypeVar("R")

_PACKAGE = Path(__file__).parent.parent
_COMPILED_PACKAGES = (
    "_jit",
    "_engine",
    "_navigation",
    "_menu",
    "_opponents",
    "_encoding",
    "_runtime/compiled",
)


def kernel(function: Callable[P, R]) -> Callable[P, R]:
    """Let compiled code call a function. It may not allocate, and takes no keywords.

    Called from Python, it stays plain Python.
    """
    if not config.DISABLE_JIT:
        linking.register(function)
    return function


def rare(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that is seldom reached. It stays out of its callers, so that they stay small."""
    if not config.DISABLE_JIT:
        linking.register(function, inlinable=False)
    return function


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that returns a record or an array, which a true call would return as a copy."""
    return numba.njit(function, inline="always")  # type: ignore[no-any-return]


def entry(function: Callable[..., R]) -> Callable[..., R]:
    """Compile a function for Python to call, on first use, and keep the result on disk."""
    if config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)  # The dice generator wraps round on purpose.

    # Numba's cache watches only the entry point's own file, but it is keyed by name.
    function.__qualname__ += "_" + _fingerprint(Path(function.__code__.co_filename).parent)
    compiled = numba.njit(
        function, nogil=True, error_model="numpy", _nrt=False, pipeline_class=linking.EntryCompiler
    )
    with suppress(RuntimeError):  # If nowhere is writable, each process compiles for itself.
        compiled.enable_caching()
    return compiled  # type: ignore[no-any-return]


@cache
def _fingerprint(home: Path) -> str:
    """Of the environment's kernels, and those beside the entry point."""
    digest = hashlib.sha256(str(config.BOUNDSCHECK).encode())
    for folder in (*(_PACKAGE / package for package in _COMPILED_PACKAGES), home):
        for path in sorted(folder.rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains the wait, once, to someone at a terminal."""

    given = False

    def on_start(self, started: Any) -> None:
        ours = (started.data["dispatcher"].py_func.__module__ or "").startswith("sbg_")
        if ours and not self.given and sys.stderr is not None and sys.stderr.isatty():
            self.given = True
            print("sbg-env is compiling its engine; later runs start at once.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _Notice())
