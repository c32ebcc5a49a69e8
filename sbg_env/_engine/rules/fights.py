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
    arrange_fights(table)
    for model in table.models:
        fighters = table.scratch.queue[: gather_fight(table, model)]
        if len(fighters) > 0:
            winner = _duel(table, fighters)
            drive_back(table, fighters, winner)
            for index in fighters:
                if table.models[index].side == winner:
                    _strike(table, table.models[index], fighters)
            leave_barrier(table, fighters)


@kernel
def arrange_fights(table: Table) -> None:
    pair_off(table)
    for model in table.models:  # Before anyone backs away.
        if model.engaged:
            table.scratch.pairings[model.index].across_barrier = _attacks_barrier(table, model)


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
    barrier = _has_barrier(table, queue[:count])
    for index in queue[:count]:
        rides_down = not barrier and _rides_down(table, table.models[index], queue[:count])
        pairings[index].trapped, pairings[index].rides_down = False, rides_down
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
    good_dice, good_fight, good = duellists(table, fighters, GOOD)
    evil_dice, evil_fight, evil = duellists(table, fighters, EVIL)
    good_die, evil_die = _highest(table, good_dice), _highest(table, evil_dice)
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
def duellists(table: Table, fighters: Rows[int], side: int) -> tuple[int, int, int]:
    """I2: a side's number of dice, its highest Fight value, and the first of its models."""
    dice, fight, first = 0, 0, NOBODY
    for index in fighters:
        model = table.models[index]
        if model.side == side:
            dice, fight = dice + _attacks(table, model), max(fight, model.fight)
            first = index if first == NOBODY else first
    return dice, fight, first


@kernel
def _highest(table: Table, dice: int) -> int:
    highest = 0
    for _ in range(dice):
        highest = max(highest, roll(table))
    return highest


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
