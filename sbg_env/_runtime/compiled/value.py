"""The entry points of a learned player, which nobody waits for without asking."""

from sbg_env._engine.data.state import NOBODY, Ask
from sbg_env._engine.entries import Arrays, table_of
from sbg_env._engine.rules.orders import resolve
from sbg_env._engine.rules.turn import proceed
from sbg_env._jit.decorators import entry
from sbg_env._jit.records import Rows
from sbg_env._navigation.navigator import NavigatorArrays, navigator_of
from sbg_env._opponents.value.network import Weights
from sbg_env._opponents.value.player import plan_best
from sbg_env._opponents.value.weighing import Player, PlayerScratch
from sbg_env._runtime.compiled.loop import Loop, view_of
from sbg_env._runtime.compiled.slots import SKIP


@entry
def play_seat(
    loop: Loop, weights: Rows[Weights], scratch: Rows[PlayerScratch], start: int, stop: int
) -> int:
    """In each slot that has an order, decide for the seat in the settings until it is not asked."""
    (settings, _, slots, states, _, _), _, _, orders = loop
    for index in range(start, stop):
        if orders[index] == SKIP:
            continue
        table, nav, _ = view_of(loop, index)
        player = Player(table, nav, states[index : index + 1], weights[0], scratch[0])
        decision, seats = table.state.decision, slots[index].seats
        while decision.kind != Ask.NOTHING and seats[decision.side] == settings[0].seat:
            plan_best(player, NOBODY)
            resolve(table, table.scratch.plan)
            proceed(table)
    return 0


@entry
def value_order(
    arrays: Arrays,
    nav: NavigatorArrays,
    weights: Rows[Weights],
    scratch: Rows[PlayerScratch],
    index: int,
) -> None:
    """Leave the player's order in the table's plan."""
    plan_best(Player(table_of(arrays), navigator_of(nav), arrays[0], weights[0], scratch[0]), index)
