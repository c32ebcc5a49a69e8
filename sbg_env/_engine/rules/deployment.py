"""Setting models up: checking the places that a scenario gives, and choosing the others."""

from sbg_env._engine.data.board import Ground
from sbg_env._engine.data.rng import uniform
from sbg_env._engine.data.state import NOBODY, Model, Status, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import EPSILON, patch_within
from sbg_env._engine.space.room import bases_leave_room, level_at, may_land, terrain_leaves_room
from sbg_env._engine.space.survey import survey, survey_from
from sbg_env._jit.decorators import kernel

ATTEMPTS = 24


@kernel
def fits(table: Table, model: Model) -> bool:
    """A5. If not, `scratch.plan` blames what is in the way."""
    around, plan = survey(table, model, 0.0), table.scratch.plan
    return terrain_leaves_room(around, model.x, model.y, False, plan) and bases_leave_room(
        around, model.x, model.y, 0.0, plan
    )


@kernel
def pack(table: Table) -> int:
    """Line up, in rows, the models to be deployed. Return one that finds no room, or `NOBODY`.

    They are in reserve until placed. This gives `scatter` a legal start, so that no reset can fail.
    """
    area, spot = 0, 0
    while True:
        widest = NOBODY
        for model in table.models:
            waiting = model.deployment.area > 0 and not on_table(model)
            if waiting and (widest == NOBODY or model.radius > table.models[widest].radius):
                widest = model.index
        if widest == NOBODY:
            return NOBODY
        model = table.models[widest]
        # The spots that the last model found taken are still taken for the next one like it.
        spot = _first_free_spot(table, model, spot if model.deployment.area == area else 0)
        if spot == NOBODY:
            return widest
        area, model.status = model.deployment.area, Status.TABLE


@kernel
def _first_free_spot(table: Table, model: Model, first: int) -> int:
    box, step = model.deployment, model.radius / 2
    columns = int(box.width / step + EPSILON) + 1
    for spot in range(first, columns * (int(box.depth / step + EPSILON) + 1)):
        if _try_place(table, model, box.x + spot % columns * step, box.y + spot // columns * step):
            return spot
    return NOBODY


@kernel
def scatter(table: Table) -> None:
    """Move each packed model to a random place in its area."""
    dice = table.state.dice
    for model in table.models:
        box = model.deployment
        for _ in range(ATTEMPTS if box.area > 0 else 0):
            x = box.x + uniform(dice) * box.width
            if _try_place(table, model, x, box.y + uniform(dice) * box.depth):
                break


@kernel
def _try_place(table: Table, model: Model, x: float, y: float) -> bool:
    if not _in_area(table, model, x, y):
        return False
    around = table.scratch.around
    survey_from(table, around, model, x, y, 0.0, 0.0)
    if not may_land(around, x, y, table.scratch.plan):
        return False
    model.x = model.began_x = x
    model.y = model.began_y = y
    model.z = model.began_z = level_at(around, x, y)
    return True


@kernel
def _in_area(table: Table, model: Model, x: float, y: float) -> bool:
    for patch in table.patches:
        own = patch.kind == Ground.DEPLOYMENT and patch.level == model.deployment.area
        if own and patch_within(patch, x, y, EPSILON):
            return True
    return False
