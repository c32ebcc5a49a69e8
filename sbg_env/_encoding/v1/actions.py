"""The layout of the action spaces. docs/environments.md describes them for users."""

from sbg_env._engine.data.state import Model
from sbg_env._engine.rules.flying import FLIGHT
from sbg_env._jit.decorators import kernel
from sbg_env._menu.actions import HEADINGS

COMPASS = HEADINGS // 2
MARKERS = 4  # How many of the nearest have an action,
LANDMARKS = 2  # and of each kind of landmark,
ENEMIES = 4  # and of the enemies.

# The first action of each group. A bold one takes the test, or makes the charge, that stops it.
WALK = 0
BOLD = WALK + HEADINGS
HALF = BOLD + HEADINGS
STEP = HALF + HEADINGS
MARKER = STEP + COMPASS
BOLD_MARKER = MARKER + MARKERS
OPENING = BOLD_MARKER + MARKERS
LADDER = OPENING + LANDMARKS
CORNER = LADDER + LANDMARKS
CHARGE = CORNER + LANDMARKS
CHARGE_ROUND = CHARGE + ENEMIES
CHARGE_TWO = CHARGE_ROUND + ENEMIES
POSTURE = CHARGE_TWO + 2
END = POSTURE + 1
WAIT = END + 1
HEROIC_MOVE, HEROIC_MARCH, YIELD, STRIVE, ALONE, ACTIONS = range(WAIT + 1, WAIT + 7)

# The numbers of a continuous action.
DX, DY, CROSSES, CHARGES, LIES, CALLS = range(6)
CONTROLS = CALLS + 1

STEP_LENGTH = 1.0
LEAST_STRIDE = 4.0


@kernel
def stride(model: Model) -> float:
    """The unit of length, for what a model is shown and for what it is told."""
    return max(model.move, FLIGHT if model.fly else LEAST_STRIDE)
