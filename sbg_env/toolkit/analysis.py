"""What-if questions, which the engine answers on copies of a game."""

from sbg_env._analysis.fights import Fight, fights
from sbg_env._analysis.orders import (
    RESULTS,
    PlayedOrder,
    aimed_options,
    history,
    outcomes,
    preview,
    previews,
    rehearse,
)
from sbg_env._analysis.positions import (
    as_if_to_move,
    asked_models,
    can_shoot,
    edited,
    enemy_has_moved,
    follows,
    is_calling,
    markers_of,
    model_of,
    movers,
    on_the_table,
    stage_of,
    steadier_of,
    target_of,
    with_new_move,
)
from sbg_env._analysis.terrain import (
    barrier_between,
    faces_of,
    has_control_zone,
    shelter_from,
    zone_keeps_out,
)
from sbg_env._engine.data.log import Result
from sbg_env._engine.rules.barriers import BARRIER_REACH
from sbg_env._engine.rules.flying import flight_range
from sbg_env._engine.rules.orders import MAX_ORDERS
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._engine.space.room import is_step
from sbg_env._engine.space.zones import ZONE
from sbg_env._game.events import TESTS, VERBS

__all__ = [
    "BARRIER_REACH",
    "EPSILON",
    "MAX_ORDERS",
    "RESULTS",
    "TESTS",
    "VERBS",
    "ZONE",
    "Fight",
    "PlayedOrder",
    "Result",
    "aimed_options",
    "as_if_to_move",
    "asked_models",
    "barrier_between",
    "can_shoot",
    "edited",
    "enemy_has_moved",
    "faces_of",
    "fights",
    "flight_range",
    "follows",
    "has_control_zone",
    "history",
    "is_calling",
    "is_step",
    "markers_of",
    "model_of",
    "movers",
    "on_the_table",
    "outcomes",
    "preview",
    "previews",
    "rehearse",
    "shelter_from",
    "stage_of",
    "steadier_of",
    "target_of",
    "with_new_move",
    "zone_keeps_out",
]
