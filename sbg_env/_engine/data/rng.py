"""The random number generator: SplitMix64, whose whole state is one number in a record."""

import numpy as np

from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Record

INCREMENT = np.uint64(0x9E3779B97F4A7C15)
_MIX_A = np.uint64(0xBF58476D1CE4E5B9)
_MIX_B = np.uint64(0x94D049BB133111EB)


class Rng(Record):
    """A random number generator."""

    state: np.uint64


@kernel
def draw(rng: Rng) -> np.uint64:
    rng.state += INCREMENT
    bits = rng.state
    bits = (bits ^ (bits >> np.uint64(30))) * _MIX_A
    bits = (bits ^ (bits >> np.uint64(27))) * _MIX_B
    return bits ^ (bits >> np.uint64(31))


@kernel
def uniform(rng: Rng) -> float:
    return float(draw(rng) >> np.uint64(11)) * 2.0**-53


@kernel
def below(rng: Rng, count: int) -> int:
    return int(uniform(rng) * count)
