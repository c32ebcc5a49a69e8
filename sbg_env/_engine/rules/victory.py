"""R: points for bounties and for Breaking the enemy, and the end at a quarter."""

from sbg_env._engine.data.state import Model, Status
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel, rare


@rare
def losses_of(table: Table, side: int) -> tuple[int, int]:
    """How many of a side's models are slain, and how many it had."""
    slain, listed = 0, 0
    for model in table.models:
        listed += model.side == side
        slain += model.side == side and model.status == Status.SLAIN
    return slain, listed


@kernel
def has_lost_half(table: Table, side: int) -> bool:
    slain, listed = losses_of(table, side)
    return 2 * slain > listed


@kernel
def is_quartered(table: Table, side: int) -> bool:
    """R3."""
    slain, listed = losses_of(table, side)
    return listed > 0 and 4 * (listed - slain) <= listed


@kernel
def bounty_on(model: Model) -> float:
    """R1: what the enemy has earned by it so far."""
    if model.status == Status.SLAIN:
        return model.bounty_slain
    return model.bounty_wounded * (model.wounds < model.full_wounds)


@rare
def victory_points(table: Table, side: int) -> float:
    """R1 and R2: what a side would add to its score, if the game ended now."""
    points = 0.0
    for model in table.models:
        points += bounty_on(model) * (model.side != side)
    if has_lost_half(table, 1 - side):
        points += table.board.points_for_breaking[0 if has_lost_half(table, side) else 1]
    return points
