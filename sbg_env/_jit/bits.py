"""Small sets of indices, as the bits of an integer.

A search first notes its hits as bits, with no branch to mispredict, and then visits only those.
"""

import numpy as np

from sbg_env._jit.decorators import instruction, kernel
from sbg_env._jit.records import LANES

WIDTH = 62  # How many indices one set can hold.


_INDEX_OF = np.zeros(67, np.int8)  # Every power of 2 in a set leaves another remainder by 67.
_INDEX_OF[[2**index % 67 for index in range(WIDTH)]] = range(WIDTH)


@instruction
def lowest(bits: int) -> int:
    """The least index in a set that is not empty."""
    return int(_INDEX_OF[(int(bits) & -int(bits)) % 67])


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
