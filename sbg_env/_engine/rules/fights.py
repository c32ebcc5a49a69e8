"""I, K3, K4 and P4: resolving fights."""

from sbg_env._engine.data.board import Edition, Ground
from sbg_env._engine.data.log import EventKind, Result, note, note_pair
from sbg_env._engine.data.state import NOBODY, Model, has_charged, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.backing import back_away
from sbg_env._engine.rules.duels import duel
from sbg_env._engine.rules.pairing import pair_off
from sbg_env._engine.rules.storming import finish_assault, settle_barrier
from sbg_env._engine.rules.strikes import strike
from sbg_env._engine.rules.support import add_supporters
from sbg_env._engine.rules.swimming import stay_afloat
from sbg_env._engine.rules.wounds import fall
from sbg_env._engine.space.room import in_rough
from sbg_env._engine.space.sight import face_between, in_contact
from sbg_env._engine.space.survey import overlaps, survey
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows

TOO_STRONG_TO_FELL = 6


@kernel
def resolve_fights(table: Table) -> None:
    """I1: every fight, in the order of the models of the side with priority."""
    arrange_fights(table)
    for model in table.models:
        count = gather_fight(table, model)
        if count == 0:
            continue
        if is_assault(table, table.scratch.queue[:count]):
            _resolve_assault(table, table.scratch.queue[:count])
        else:
            _resolve_fight(table, table.scratch.queue[:], count)
            leave_barrier(table, table.scratch.queue[:count])
        _fall_from_edges(table, table.scratch.queue[:count])


@rare
def _resolve_fight(table: Table, party: Rows[int], count: int) -> int:
    """Of the fighters that begin `party`. Returns the side that wins."""
    size = add_supporters(table, party, count)
    winner = duel(table, party[:size])
    drive_back(table, party[:count], winner)
    strike(table, party[:size], winner)
    return winner


@kernel
def is_assault(table: Table, fighters: Rows[int]) -> bool:
    """L9: whether it is fought one attacker at a time."""
    return table.board.edition != Edition.CLASSIC and _has_barrier(table, fighters)


@kernel
def gather_bout(table: Table, fighters: Rows[int], attacker: int) -> int:
    """L9: begin `scratch.bout` with an attacker and the defender, whom it returns."""
    bout, defender = table.scratch.bout, NOBODY
    for index in fighters:
        defender = defender if table.scratch.pairings[index].across_barrier else index
    bout[0], bout[1] = min(attacker, defender), max(attacker, defender)
    return defender


@rare
def _resolve_assault(table: Table, fighters: Rows[int]) -> None:
    bout = table.scratch.bout
    for index in fighters:
        attacker, defender = table.models[index], table.models[gather_bout(table, fighters, index)]
        if attacker.side != defender.side and on_table(defender):
            has_lost = _resolve_fight(table, bout[:], 2) != attacker.side
            finish_assault(table, attacker, defender, bout[:2], has_lost)


@kernel
def _fall_from_edges(table: Table, fighters: Rows[int]) -> None:
    """L8."""
    for index in fighters:
        if table.scratch.pairings[index].drop > 0.0 and on_table(table.models[index]):
            fall(table, table.models[index], table.scratch.pairings[index].drop)


@kernel
def arrange_fights(table: Table) -> None:
    pair_off(table)
    for model in table.models:  # Before anyone backs away.
        pairing = table.scratch.pairings[model.index]
        pairing.supports = False
        if model.engaged:
            pairing.across_barrier = _attacks_barrier(table, model)


@kernel
def gather_fight(table: Table, model: Model) -> int:
    """List in `scratch.queue` the fight that is fought in this model's place. Returns its size."""
    pairings, queue, count = table.scratch.pairings, table.scratch.queue, 0
    fight = pairings[model.index].fight
    if model.side != table.state.priority or fight == NOBODY:
        return 0
    for other in table.models:
        if pairings[other.index].fight == fight:
            pairings[other.index].fight, queue[count] = NOBODY, other.index
            count += 1
    if table.board.edition != Edition.CLASSIC:
        settle_barrier(table, queue[:count])
    barrier = _has_barrier(table, queue[:count])
    for index in queue[:count]:
        pairing = pairings[index]
        pairing.rides_down = not barrier and _rides_down(table, table.models[index], queue[:count])
        pairing.trapped, pairing.drop = False, 0.0
    return count


@kernel
def _attacks_barrier(table: Table, model: Model) -> bool:
    """K3: it charged this fight's defender, whom no enemy has in base contact."""
    pairings = table.scratch.pairings
    if model.target == NOBODY or pairings[model.target].fight != pairings[model.index].fight:
        return False
    defender = table.models[model.target]
    for other in table.models:
        if has_charged(other, defender) and in_contact(table, other, defender):
            return False
    return face_between(table, model, model.x, model.y, defender) != NOBODY


@kernel
def _has_barrier(table: Table, fighters: Rows[int]) -> bool:
    for index in fighters:
        if table.scratch.pairings[index].across_barrier:
            return True
    return False


@kernel
def drive_back(table: Table, fighters: Rows[int], winner: int) -> None:
    """I3. K3: nobody gives ground across a barrier."""
    if not _has_barrier(table, fighters):
        for index in fighters:
            if table.models[index].side != winner:
                _give_ground(table, table.models[index], fighters)


@kernel
def leave_barrier(table: Table, fighters: Rows[int]) -> None:
    """K3: its attackers back away, whoever won."""
    for index in fighters:
        if table.scratch.pairings[index].across_barrier and on_table(table.models[index]):
            back_away(table, table.models[index], fighters, False)


@kernel
def _rides_down(table: Table, model: Model, fighters: Rows[int]) -> bool:
    """K4 and P4: cavalry that charged infantry, or a monster that charged anyone, in the open."""
    if not (model.charged and (model.cavalry or model.monstrous_charge)):
        return False
    for index in fighters:
        foe = table.models[index]
        if foe.side != model.side and foe.cavalry and not model.monstrous_charge:
            return False
    return not in_rough(survey(table, model, 0.0), model.x, model.y)


@kernel
def _fells(charger: Model, loser: Model) -> bool:
    """K4, L6 and P4."""
    if loser.prone or loser.on_face or loser.cavalry or not on_table(loser):
        return False
    if charger.monstrous_charge:
        return loser.strength < charger.strength
    return loser.strength < TOO_STRONG_TO_FELL and not loser.monster


@kernel
def _give_ground(table: Table, loser: Model, fighters: Rows[int]) -> None:
    """I3, K4, L6 and L8."""
    pairings, log = table.scratch.pairings, table.scratch.log
    if (not back_away(table, loser, fighters, True) or loser.prone) and on_table(loser):
        pairings[loser.index].trapped = True
        note(log, EventKind.TRAPPED, loser, Result.NONE)
    for index in fighters:
        charger = table.models[index]
        if pairings[index].rides_down and charger.side != loser.side and _fells(charger, loser):
            loser.prone = pairings[loser.index].trapped = True
            note_pair(log, EventKind.KNOCKED_DOWN, loser, index, Result.NONE)
            classic = table.board.edition == Edition.CLASSIC
            if not classic and overlaps(table, Ground.DEEP_WATER, loser, loser.x, loser.y):
                stay_afloat(table, loser, -1)
