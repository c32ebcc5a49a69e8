"""What passes between the loop and a model's player: the mask out, and the answer in."""

from typing import Annotated

from sbg_env._encoding.v1.actions import ACTIONS, CONTROLS
from sbg_env._engine.data.plan import Command
from sbg_env._jit.records import Byte, Record, Rows

# In place of a discrete action.
CONTINUOUS = ACTIONS  # Obey the controls.
WRITTEN = ACTIONS + 1  # Obey the command.
REFUSED = ACTIONS + 2  # A reply with no legal order in it.
TOGETHER = ACTIONS + 3  # Each model of the team has an action of its own.


class Offer(Record):
    """What a model was last offered, and whatever of its answer is more than a number."""

    mask: Annotated[Rows[Byte], ACTIONS]
    controls: Annotated[Rows[float], CONTROLS]
    command: Command

    # The rest is for a model in a team.
    action: int
    side: int
    turn: int
    phase: int
    in_play: bool
    to_move: bool  # It was asked, and its action is yet to be played.
    alone: bool  # No other was asked.
