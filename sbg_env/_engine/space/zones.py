"""D: control zones."""

from sbg_env._engine.data.plan import Blocker, Plan, blame
from sbg_env._engine.data.state import Model, on_table
from sbg_env._engine.data.surroundings import Neighbour, Surroundings
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._engine.space.room import closer_than
from sbg_env._engine.space.shelter import is_sheltered
from sbg_env._jit.decorators import kernel

ZONE = 1.0  # D1


@kernel
def has_zone(model: Model) -> bool:
    """D1 and L9."""
    lost = model.prone | model.on_face | (model.engaged & (not model.keeps_zone))
    return on_table(model) & (not lost)


@kernel
def zone_reaches(owner: Neighbour, z: float) -> bool:
    """D1: a zone reaches up and down by its owner's height."""
    return abs(z - owner.z) <= owner.height + EPSILON


@kernel
def in_zone(around: Surroundings, owner: Neighbour, x: float, y: float, z: float) -> bool:
    within = closer_than(around, owner, x, y, owner.zone) and zone_reaches(owner, z)
    return within and not is_sheltered(around, owner, x, y)


@kernel
def outside_zones(around: Surroundings, x: float, y: float, z: float, plan: Plan) -> bool:
    for owner in around.neighbours[: around.neighbour_count]:
        if in_zone(around, owner, x, y, z):
            blame(plan, Blocker.ZONE, owner.index, 0.0)
            return False
    return True
