"""The layout of the discrete action space. docs/v0.md describes it for users."""

import math

import numpy as np

from sbg_env._engine.data.state import facing
from sbg_env._jit.decorators import kernel

HEADINGS = 16

# The fan: one row for each of these, with an action for each heading.
FULL = 0
HALF = FULL + HEADINGS
SHORT = HALF + HEADINGS
CLIMB = SHORT + HEADINGS
CROSS = CLIMB + HEADINGS  # Jump, leap, swim or fly.

# Aimed actions: the first of each group, which has one for each of the nearest few.
GOALS = 5
ROUTE = CROSS + HEADINGS
LADDER = ROUTE + GOALS
DOORWAY = LADDER + 2
CHARGE = DOORWAY + 2
CHARGE_ROUND = CHARGE + 6
CHARGE_TWO = CHARGE_ROUND + 3
STAND = CHARGE_TWO + 2
LIE = STAND + 1
END = LIE + 1
WAIT = END + 1
ACTIONS = WAIT + 1

SHORT_LEG = 1.0

# Clockwise from straight ahead, rounded so that the four compass headings are exact.
_ANGLES = [math.tau * heading / HEADINGS for heading in range(HEADINGS)]
_HEADING_X = np.array([round(math.sin(angle), 15) for angle in _ANGLES])
_HEADING_Y = np.array([round(math.cos(angle), 15) for angle in _ANGLES])


@kernel
def direction(side: int, heading: int) -> tuple[float, float]:
    return facing(side) * _HEADING_X[heading], facing(side) * _HEADING_Y[heading]
