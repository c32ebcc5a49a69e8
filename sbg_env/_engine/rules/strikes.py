"""I4: the winners' strikes."""

from sbg_env._engine.data.log import EventKind, Result, note, note_pair
from sbg_env._engine.data.state import NOBODY, Model, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.duels import attacks_of
from sbg_env._engine.rules.might import spare_might, spend_might
from sbg_env._engine.rules.wounds import IMPOSSIBLE, roll_to_wound, rolls_to_wound, suffer
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows

BARRIER_ROLL = 4


@kernel
def strike(table: Table, party: Rows[int], side: int) -> None:
    for index in party:
        if table.models[index].side == side:
            _strike(table, table.models[index], party)


@kernel
def _strike(table: Table, winner: Model, party: Rows[int]) -> None:
    if winner.prone:
        winner.prone = False
        note(table.scratch.log, EventKind.STAND, winner, Result.NONE)
        return
    for attacks_left in range(attacks_of(table, winner), 0, -1):
        victim = _weakest_foe(table, winner, party)
        if victim == NOBODY:
            return
        for blows_left in range(2 if table.scratch.pairings[victim].trapped else 1, 0, -1):
            if on_table(table.models[victim]):
                _land_blow(table, winner, table.models[victim], attacks_left * blows_left == 1)


@kernel
def _weakest_foe(table: Table, model: Model, party: Rows[int]) -> int:
    weakest = NOBODY
    for index in party:
        foe = table.models[index]
        living = foe.side != model.side and on_table(foe) and foe.engaged
        if living and (weakest == NOBODY or foe.wounds < table.models[weakest].wounds):
            weakest = index
    return weakest


@kernel
def _land_blow(table: Table, winner: Model, victim: Model, is_last: bool) -> None:
    if table.scratch.pairings[winner.index].across_barrier and roll(table) < BARRIER_ROLL:
        result = Result.DEFLECTED
    elif is_last and winner.might > 0 and victim.hero and victim.wounds == 1:
        result = _roll_to_slay(table, winner, victim)
    else:
        result = roll_to_wound(table, winner.strength, victim)
    note_pair(table.scratch.log, EventKind.STRIKE, winner, victim.index, result)
    suffer(table, victim, result)


@rare
def _roll_to_slay(table: Table, hero: Model, victim: Model) -> Result:
    """N1: Might makes up the difference, where one die decides."""
    needed, second = rolls_to_wound(hero.strength, victim.defence)
    if second > 0 or needed == IMPOSSIBLE:
        return roll_to_wound(table, hero.strength, victim)
    short = needed - roll(table)
    if short > spare_might(hero):
        return Result.FAILED
    spend_might(table, hero, short)
    return Result.WOUNDED
