"""Small sets of indices, as the bits of an integer.

A search first notes its hits as bits, with no branch to mispredict, and then visits only those.
"""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import LANES

WIDTH = 62  # How many indices one set can hold.


def lowest(bits: int) -> int:
    """The least index in a set that is not empty."""
    return (int(bits) & -int(bits)).bit_length() - 1


@overload(lowest, strict=False, jit_options={"_nrt": False})  # type: ignore[untyped-decorator]
def _lowest_compiled(bits: Any) -> Any:
    return lambda bits: trailing_zeros(bits)


@kernel
def take(bits: int, first: int) -> tuple[int, int]:
    """The least index in a set that counts from `first`, and the rest of the set."""
    return first + lowest(bits), bits & (bits - 1)


@kernel
def single(index: int, member: bool) -> int:
    return (1 if member else 0) << int(index)  # As plain Python, a narrow index would overflow.


@kernel
def whole_vectors(count: int) -> int:
    """Rounded up, so that a vectorised loop has no slow remainder."""
    return (count + LANES - 1) & -LANES
