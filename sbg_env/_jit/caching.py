"""Keeps compiled code on disk, under a key that covers all that it was compiled from."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numba
from filelock import FileLock
from numba.core import event

from sbg_env._jit import internals

PACKAGE = Path(__file__).parent.parent
COMPILED = (
    "_jit",
    "_engine",
    "_navigation",
    "_menu",
    "_opponents",
    "_encoding",
    "_runtime/compiled",
)


class CachedFunction:
    """A function that is compiled, or loaded from the cache, when it is first called."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        self._function, self._options = function, options
        self._compiled: Callable[..., Any] | None = None

    def __call__(self, *arguments: Any) -> Any:
        if self._compiled is None:
            with event.install_listener("numba:compile", _Notice()):
                self._compiled = self._compile(tuple(map(numba.typeof, arguments)))
        return self._compiled(*arguments)

    def _compile(self, signature: tuple[Any, ...]) -> Any:
        """A cache that cannot be written or read only costs time."""
        function = self._function
        # Numba's cache watches only the function's own file, but it is keyed by name.
        key = cache_key(Path(function.__code__.co_filename).parent)
        function.__qualname__ = f"{function.__name__}_{key}"
        with suppress(OSError, RuntimeError):  # The second, if nowhere is writable.
            cached = numba.njit(function, cache=True, **self._options)
            # Of some workers that start together, one compiles and the others then load it.
            with FileLock(Path(cached.stats.cache_path, f"{function.__qualname__}.lock")):
                _load_or_compile(cached, signature)
            return cached
        compiled = numba.njit(function, **self._options)
        compiled.compile(signature)
        return compiled


def _load_or_compile(cached: Any, signature: tuple[Any, ...]) -> None:
    try:
        cached.compile(signature)
    except (OSError, EOFError, UnpicklingError):
        if not cached.signatures:  # It was the loading that failed, and not the saving.
            cached.recompile()  # With nothing compiled, this only empties the cache's index.
            with suppress(OSError):
                cached.compile(signature)


@cache
def cache_key(home: Path) -> str:
    """A hash of the environment's compiled packages, and of the folder that has the entry point."""
    digest = hashlib.sha256(f"{numba.config.BOUNDSCHECK} {internals.IN_USE}".encode())
    for folder in (*(PACKAGE / package for package in COMPILED), home):
        for path in sorted(folder.rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


class _Notice(event.Listener):  # type: ignore[misc]
    """Explains the wait, once, to someone at a terminal."""

    given = False

    def on_start(self, started: Any) -> None:
        if not _Notice.given:
            _Notice.given = True
            with suppress(AttributeError, ValueError):  # It may be anything, or closed.
                if sys.stderr.isatty():
                    sys.stderr.write("sbg-env is compiling its engine; later runs start at once.\n")

    def on_end(self, ended: Any) -> None:
        pass
