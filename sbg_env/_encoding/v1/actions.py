"""The layout of the action spaces. docs/environments.md describes them for users."""

from sbg_env._engine.data.state import Model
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
ACTIONS = WAIT + 1 + 5  # With room for the decisions that heroes and priority bring.

# The numbers of a continuous action.
DX, DY, CROSSES, CHARGES, LIES, CALLS = range(6)
CONTROLS = CALLS + 1

STEP_LENGTH = 1.0
LEAST_STRIDE = 4.0


@kernel
def stride(model: Model) -> float:
    """The unit of length, for what a model is shown and for what it is told."""
    return max(model.move, LEAST_STRIDE)
