"""What keeps the learned player from shuffling to and fro, whatever its network says."""

from sbg_env._engine.data.plan import Command, Place, Verb
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.space.geometry import norm
from sbg_env._jit.decorators import kernel
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import cost_from_here, route_cost
from sbg_env._navigation.steering import LEAST_LEG

LEAST_STRIDE = 0.75


@kernel
def fidgets(model: Model, command: Command, end: Place) -> bool:
    """Whether this is a further leg that is blocked almost as soon as it begins."""
    if command.verb != Verb.MOVE or model.orders == 0 or end.escapes:
        return False
    is_cut_short = norm(command.x - end.x, command.y - end.y) > LEAST_LEG
    return is_cut_short and end.cost < min(LEAST_STRIDE, model.move_left - LEAST_LEG)


@kernel
def leads_on(model: Model, command: Command, end: Place) -> bool:
    """Whether an order takes a model no nearer to where its move began."""
    gone = (model.x - model.began_x) ** 2 + (model.y - model.began_y) ** 2
    going = (end.x - model.began_x) ** 2 + (end.y - model.began_y) ** 2
    climbs_back = model.z != model.began_z and end.z == model.began_z and going < gone + 4.0
    goes_on = going >= gone and not climbs_back and not fidgets(model, command, end)
    return model.orders == 0 or goes_on


@kernel
def follows_on(table: Table, nav: Navigator, model: Model, goal: int, end: Place) -> bool:
    """A route may turn back round a corner, if the move so far has been toward the same goal."""
    if norm(end.x - model.x, end.y - model.y) < LEAST_STRIDE:
        return False
    then = route_cost(nav, model, goal, model.began_x, model.began_y)
    gone = norm(model.x - model.began_x, model.y - model.began_y)
    return cost_from_here(table.board, nav, model, goal) <= then - gone / 2


@kernel
def might_return(table: Table, model: Model, command: Command, end: Place) -> bool:
    """Whether an order turns back, goes on from a marker, or leaves the marker's level.

    Such an order is valued as the move's last. The network expects much of Move that is left, and
    so would give it only to undo it.
    """
    is_placed = False
    for marker in table.board.markers[: table.board.marker_count]:
        is_placed |= counts(table.board, marker, model)
    leaves = is_placed and (model.orders > 0 or end.z != model.z)
    return leaves or not leads_on(model, command, end)
