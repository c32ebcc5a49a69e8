"""The questions that take a loop over the engine. They spoil the game that they are given."""

import numpy as np

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.log import Result
from sbg_env._engine.data.plan import Command, Place, Verdict, copy_command, set_place
from sbg_env._engine.data.state import EVIL, GOOD, NOBODY, Model, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.dice import chances_of_test, least_die
from sbg_env._engine.rules.duels import attacks_of, duel, duel_chance, duellists
from sbg_env._engine.rules.fights import (
    arrange_fights,
    drive_back,
    gather_bout,
    gather_fight,
    is_assault,
    leave_barrier,
)
from sbg_env._engine.rules.might import spare_might
from sbg_env._engine.rules.orders import plan_command, resolve_as
from sbg_env._engine.rules.support import add_supporters, banner_for
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._jit.decorators import entry, kernel
from sbg_env._jit.records import Record, Rows

DUELS = 20_000  # For a chance within 0.01.


class Arrival(Record):
    """One way for an order to get its model to where it is aimed, or as far as it goes."""

    command: Command
    end: Place
    move_left: float
    chance: float  # That any test goes at least as well as it must.
    die: int  # The least that does; 0 if there is no test.


class Prospect(Record):
    """One model's part in the fights, if a given side wins them."""

    fight: int  # Named by one of its models, or `NOBODY`.
    chance: float  # That the side wins that duel.
    exact: bool
    defender: int  # If it attacks a barrier by itself (L9); otherwise `NOBODY`.


class Pairing(Record):
    """One model, as the fights are paired off."""

    fight: int  # Named by one of its models, or `NOBODY`.
    dice: int
    across_barrier: bool


@entry
def pair_fights(arrays: Arrays, pairings: Rows[Pairing]) -> None:
    table = table_of(arrays)
    arrange_fights(table)
    for model in table.models:
        for index in table.scratch.queue[: gather_fight(table, model)]:
            pairing = pairings[index]
            pairing.fight, pairing.dice = model.index, attacks_of(table, table.models[index])
            pairing.across_barrier = table.scratch.pairings[index].across_barrier


@entry
def find_arrivals(
    arrays: Arrays, before: Rows[Model], commands: Rows[Command], arrivals: Rows[Arrival]
) -> int:
    """Play each of one model's commands from the same start. Returns how many arrivals it found."""
    table, count = table_of(arrays), 0
    plan, calling, caller = table.scratch.plan, bool(table.state.calling), int(table.state.caller)
    for command in commands:
        if plan_command(table, command, plan) != Verdict.LEGAL:
            continue
        model = table.models[command.model]
        fails, flawless = chances_of_test(model, command.verb) if plan.tested else (1.0, 1.0)
        for result, chance in ((Result.FLAWLESS, flawless), (Result.PASSED, 1.0 - fails)):
            if chance > 0.0:
                resolve_as(table, plan, result)
                arrival = arrivals[count]
                copy_command(arrival.command, command)
                set_place(arrival.end, model.x, model.y, model.z, plan.end.cost)
                arrival.end.on_face, arrival.end.escapes = model.on_face, not on_table(model)
                arrival.move_left, arrival.chance = model.move_left, chance
                arrival.die = least_die(model, command.verb, result) * plan.tested
                count += max(abs(model.x - plan.end.x), abs(model.y - plan.end.y)) <= EPSILON
                table.models[command.model] = before[command.model]
                if table.board.edition != Edition.CLASSIC:  # It may have called, or charged on.
                    table.state.calling, table.state.caller = calling, caller
                    for index, other in enumerate(before):
                        table.models[index] = other
    return count


@entry
def win_fights(
    arrays: Arrays, before: Rows[Model], side: int, alone: bool, prospects: Rows[Prospect]
) -> None:
    """Let a side win every duel, and strike no blow. `alone`, no fight moves another's models."""
    table = table_of(arrays)
    arrange_fights(table)
    for model in table.models:
        fighters = table.scratch.queue[: gather_fight(table, model)]
        if len(fighters) == 0:
            continue
        if is_assault(table, fighters):
            for index in fighters:
                if gather_bout(table, fighters, index) != index:
                    _weigh_duel(table, before, table.scratch.bout[:], 2, side, prospects[index])
                    prospects[index].fight = index
                    prospects[index].defender = gather_bout(table, fighters, index)
            continue
        _weigh_duel(
            table, before, table.scratch.queue[:], len(fighters), side, prospects[model.index]
        )
        prospects[model.index].fight = model.index
        drive_back(table, fighters, side)
        leave_barrier(table, fighters)
        for index in fighters:
            prospects[index] = prospects[model.index]
        for index in range(len(before) * alone):
            table.models[index] = before[index]


@kernel
def _weigh_duel(
    table: Table, before: Rows[Model], party: Rows[int], count: int, side: int, prospect: Prospect
) -> None:
    """Banners and Might have no closed form, so a duel with either is rolled many times."""
    party, log = party[: add_supporters(table, party, count)], table.scratch.log
    dice, fight, _ = duellists(table, party, side)
    enemy_dice, enemy_fight, _ = duellists(table, party, 1 - side)
    prospect.chance = duel_chance(dice, fight, enemy_dice, enemy_fight)
    prospect.exact = banner_for(table, party, GOOD) == banner_for(table, party, EVIL) == NOBODY
    for index in party:
        model = table.models[index]
        prospect.exact &= spare_might(model) == 0 and not model.banner
    if prospect.exact:
        return
    wins, log.on, table.state.dice.state = 0, False, np.uint64(0)
    for _ in range(DUELS):
        wins += duel(table, party) == side
        for index in party:
            table.models[index].might = before[index].might
    prospect.chance, log.on = wins / DUELS, True
