"""What-if questions, which the engine answers on copies of a game."""

from sbg_env._analysis.fights import Fight, fights
from sbg_env._analysis.orders import (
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
    edited,
    enemy_has_moved,
    follows,
    markers_of,
    model_of,
    movers,
    on_the_table,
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
    "TESTS",
    "VERBS",
    "ZONE",
    "Fight",
    "PlayedOrder",
    "Result",
    "aimed_options",
    "as_if_to_move",
    "barrier_between",
    "edited",
    "enemy_has_moved",
    "faces_of",
    "fights",
    "flight_range",
    "follows",
    "has_control_zone",
    "history",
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
    "with_new_move",
    "zone_keeps_out",
]
