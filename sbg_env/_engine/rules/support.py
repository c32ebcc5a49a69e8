"""M1 and M3: the spears, pikes and banners that help in a fight."""

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.log import EventKind, Result, note_pair
from sbg_env._engine.data.state import NOBODY, Model, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._engine.space.sight import is_within, sees, touches
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows

BANNER_RANGE = 3.0


@kernel
def add_supporters(table: Table, party: Rows[int], count: int) -> int:
    """List them after the fighters that begin `party`. Returns how many it then has."""
    return count if table.board.edition == Edition.CLASSIC else _add_all(table, party, count)


@rare
def _add_all(table: Table, party: Rows[int], count: int) -> int:
    pairings = table.scratch.pairings
    for fighter in party[:count]:
        ahead, is_second = fighter, False
        while ahead != NOBODY:
            index = _first_behind(table, table.models[ahead], is_second)
            if index == NOBODY:
                break
            pairing, party[count], count = pairings[index], index, count + 1
            pairing.supports, pairing.rides_down = True, False
            pairing.across_barrier = pairings[fighter].across_barrier
            supporter = table.models[index]
            note_pair(table.scratch.log, EventKind.SUPPORT, supporter, fighter, Result.NONE)
            ahead, is_second = index if supporter.pike and not is_second else NOBODY, True
    return count


@kernel
def could_support(friend: Model, model: Model) -> bool:
    """M1, but for where it stands and for what it has done in the fights."""
    if not (friend.spear or friend.pike) or friend.side != model.side or not on_table(friend):
        return False
    busy = friend.prone or friend.cavalry or friend.engaged or friend.on_face or friend.shot
    return not busy and friend.radius >= model.radius - EPSILON


@kernel
def _first_behind(table: Table, model: Model, needs_pike: bool) -> int:
    for friend in table.models:
        free = could_support(friend, model) and not table.scratch.pairings[friend.index].supports
        if free and (friend.pike or not needs_pike) and touches(table, friend, model):
            return friend.index
    return NOBODY


@rare
def banner_for(table: Table, party: Rows[int], side: int) -> int:
    """M3 and S6: the bearer who gives a side its re-roll, or `NOBODY`."""
    for bearer in table.models:
        if bearer.banner and bearer.side == side and on_table(bearer) and not bearer.prone:
            for index in party:
                if table.models[index].side == side and _serves(table, bearer, table.models[index]):
                    return bearer.index
    return NOBODY


@kernel
def _serves(table: Table, bearer: Model, model: Model) -> bool:
    if not is_within(model, bearer, BANNER_RANGE):
        return False
    if table.board.edition != Edition.OF_2024:
        return model.engaged
    return model.index == bearer.index or sees(table, model, bearer)
