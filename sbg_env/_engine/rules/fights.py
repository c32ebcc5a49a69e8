"""I, K3 and K4: resolving fights."""

from sbg_env._engine.data.log import EventKind, Result, note, write
from sbg_env._engine.data.state import EVIL, GOOD, NOBODY, Model, has_charged, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.backing import back_away
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.pairing import pair_off
from sbg_env._engine.rules.wounds import roll_to_wound, slay
from sbg_env._engine.space.geometry import unit
from sbg_env._engine.space.room import in_rough
from sbg_env._engine.space.sight import face_between, in_contact
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows

BARRIER_ROLL = 4
TOO_STRONG_TO_FELL = 6


@kernel
def resolve_fights(table: Table) -> None:
    """I1: every fight, in the order of the models of the side with priority."""
    pair_off(table)
    pairings = table.scratch.pairings
    for model in table.models:  # Before anyone backs away.
        if model.engaged:
            pairings[model.index].across_barrier = _attacks_barrier(table, model)
    for model in table.models:
        fight = pairings[model.index].fight
        if model.side == table.state.priority and fight != NOBODY:
            count = 0
            for other in table.models:
                if pairings[other.index].fight == fight:
                    pairings[other.index].fight = NOBODY
                    table.scratch.queue[count] = other.index
                    count += 1
            _fight(table, table.scratch.queue[:count])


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
def _fight(table: Table, fighters: Rows[int]) -> None:
    pairings = table.scratch.pairings
    barrier = False
    for index in fighters:
        barrier |= pairings[index].across_barrier
    for index in fighters:
        pairings[index].trapped = False
        pairings[index].rides_down = not barrier and _rides_down(
            table, table.models[index], fighters
        )

    winner = _duel(table, fighters)
    for index in fighters:
        model = table.models[index]
        if model.side != winner and not barrier:
            _give_ground(table, model, fighters)
    for index in fighters:
        if table.models[index].side == winner:
            _strike(table, table.models[index], fighters)
    for index in fighters:
        if pairings[index].across_barrier and on_table(table.models[index]):
            _back_away_from_foes(table, table.models[index], fighters)


@kernel
def _rides_down(table: Table, model: Model, fighters: Rows[int]) -> bool:
    """K4: cavalry that charged infantry in the open."""
    if not (model.cavalry and model.charged):
        return False
    for index in fighters:
        if table.models[index].side != model.side and table.models[index].cavalry:
            return False
    return not in_rough(survey(table, model, 0.0), model.x, model.y)


@kernel
def _attacks(table: Table, model: Model) -> int:
    return model.attacks + 1 if table.scratch.pairings[model.index].rides_down else model.attacks


@kernel
def _duel(table: Table, fighters: Rows[int]) -> int:
    """I2: the side that wins."""
    good_die, good_fight, good = _roll_for_side(table, fighters, GOOD)
    evil_die, evil_fight, evil = _roll_for_side(table, fighters, EVIL)
    if good_die != evil_die:
        good_wins = good_die > evil_die
    elif good_fight != evil_fight:
        good_wins = good_fight > evil_fight
    else:
        good_wins = roll(table) >= 4
    side, winner, loser = (GOOD, good, evil) if good_wins else (EVIL, evil, good)
    write(table.scratch.log, EventKind.DUEL, side, winner, loser, Result.NONE, float(len(fighters)))
    return side


@kernel
def _roll_for_side(table: Table, fighters: Rows[int], side: int) -> tuple[int, int, int]:
    """A side's highest die, its highest Fight value, and the first of its models."""
    die, fight, first = 0, 0, NOBODY
    for index in fighters:
        model = table.models[index]
        if model.side == side:
            fight, first = max(fight, model.fight), index if first == NOBODY else first
            for _ in range(_attacks(table, model)):
                die = max(die, roll(table))
    return die, fight, first


@kernel
def _back_away_from_foes(table: Table, model: Model, fighters: Rows[int]) -> bool:
    away_x, away_y = 0.0, 0.0
    for index in fighters:
        foe = table.models[index]
        if foe.side != model.side:
            dx, dy = unit(model.x - foe.x, model.y - foe.y)
            away_x, away_y = away_x + dx, away_y + dy
    return back_away(table, model, away_x, away_y)


@kernel
def _give_ground(table: Table, loser: Model, fighters: Rows[int]) -> None:
    """I3 and K4."""
    pairings, log = table.scratch.pairings, table.scratch.log
    if not _back_away_from_foes(table, loser, fighters):
        pairings[loser.index].trapped = True
        note(log, EventKind.TRAPPED, loser, Result.NONE)
    for index in fighters:
        felled = pairings[index].rides_down and table.models[index].side != loser.side
        if felled and loser.strength < TOO_STRONG_TO_FELL and not (loser.prone or loser.on_face):
            loser.prone = pairings[loser.index].trapped = True
            write(log, EventKind.KNOCKED_DOWN, loser.side, loser.index, index, Result.NONE, 0.0)


@kernel
def _strike(table: Table, winner: Model, fighters: Rows[int]) -> None:
    """I4."""
    if winner.prone:
        winner.prone = False
        note(table.scratch.log, EventKind.STAND, winner, Result.NONE)
        return
    for _ in range(_attacks(table, winner)):
        victim = _weakest_foe(table, winner, fighters)
        if victim == NOBODY:
            return
        for _ in range(2 if table.scratch.pairings[victim].trapped else 1):
            if on_table(table.models[victim]):
                _land_blow(table, winner, table.models[victim])


@kernel
def _weakest_foe(table: Table, model: Model, fighters: Rows[int]) -> int:
    weakest = NOBODY
    for index in fighters:
        foe = table.models[index]
        living = foe.side != model.side and on_table(foe)
        if living and (weakest == NOBODY or foe.wounds < table.models[weakest].wounds):
            weakest = index
    return weakest


@kernel
def _land_blow(table: Table, winner: Model, victim: Model) -> None:
    if table.scratch.pairings[winner.index].across_barrier and roll(table) < BARRIER_ROLL:
        result = Result.DEFLECTED
    else:
        result = roll_to_wound(table, winner.strength, victim)
    write(table.scratch.log, EventKind.STRIKE, winner.side, winner.index, victim.index, result, 0.0)
    if victim.wounds == 0:
        slay(table, victim)


@kernel
def duel_chance(dice: int, fight: int, enemy_dice: int, enemy_fight: int) -> float:
    """I2: the chance to win a duel."""
    tie = 1.0 if fight > enemy_fight else 0.5 if fight == enemy_fight else 0.0
    chance, own_below, enemy_below = 0.0, 0.0, 0.0
    for face in range(1, 7):
        own, enemy = (face / 6) ** dice, (face / 6) ** enemy_dice
        chance += (own - own_below) * (enemy_below + tie * (enemy - enemy_below))
        own_below, enemy_below = own, enemy
    return chance if enemy_dice > 0 or dice == 0 else 1.0
