"""The decorators that mark compiled code. With `NUMBA_DISABLE_JIT=1` it is all plain Python."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable

from sbg_env._jit import internals
from sbg_env._jit.caching import CachedFunction

P = ParamSpec("P")
R = TypeVar("R")

_OPTIONS: dict[str, object] = {"error_model": "numpy", "_nrt": False}

if internals.IN_USE:
    from sbg_env._jit.internals import instructions, linking

    _OPTIONS["pipeline_class"] = linking.EntryCompiler


def kernel(function: Callable[P, R], inlinable: bool = True) -> Callable[P, R]:
    """Let compiled code call a function. It may not allocate, and takes no keywords.

    Called from Python, it stays plain Python.
    """
    if internals.IN_USE:
        linking.register(function, inlinable)
    else:
        register_jitable(**_OPTIONS, no_cfunc_wrapper=True)(function)
    return function


def rare(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that is seldom reached. It stays out of its callers, so that they stay small."""
    return kernel(function, inlinable=False)


def instruction(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that the internals replace with one of the processor's instructions."""
    if not internals.IN_USE:
        return kernel(function)
    instructions.register(function)
    return function


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """A kernel that returns a record or an array, which a true call would return as a copy."""
    return numba.njit(function, inline="always")  # type: ignore[no-any-return]


def entry(function: Callable[..., R]) -> Callable[..., R]:
    """Compile a function for Python to call, on first use, and keep the result on disk."""
    if numba.config.DISABLE_JIT:
        return np.errstate(over="ignore")(function)  # The dice generator wraps round on purpose.
    return CachedFunction(function, nogil=True, **_OPTIONS)
