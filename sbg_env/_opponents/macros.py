"""Orders that are settled only when their turn comes, for a search to try."""

from enum import IntEnum

from sbg_env._engine.data.board import Goal
from sbg_env._engine.data.plan import Command, Verdict
from sbg_env._engine.data.rng import Rng, below
from sbg_env._engine.data.state import NOBODY
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.rules.orders import plan_command
from sbg_env._engine.space.survey import survey
from sbg_env._jit.decorators import kernel
from sbg_env._menu import actions
from sbg_env._menu.menu import fill_menu, plan_action
from sbg_env._navigation.navigator import Navigator
from sbg_env._opponents.habits import plan_advance
from sbg_env._opponents.scratch import ScriptScratch


class Macro(IntEnum):
    """What a command has in place of a verb. Each is less than 0, which no verb is."""

    ANYTHING = -1
    CHARGE = -2
    CROSS = -3
    ADVANCE = -4  # Toward the goal in `target`.
    SCRIPT = -5  # Nothing: the model's move is left to a script, but it goes next.


@kernel
def plan_macro(
    table: Table, nav: Navigator, scratch: ScriptScratch, command: Command, rng: Rng
) -> bool:
    """Plan any command, a macro or not, in the table's plan. Returns whether it is legal."""
    board, model, plan = table.board, table.models[command.model], table.scratch.plan
    kind, menu = int(command.verb), scratch.menu
    if kind >= 0:
        return plan_command(table, command, plan) == Verdict.LEGAL
    if kind == Macro.SCRIPT:
        return False
    if kind == Macro.ADVANCE:
        if board.goal == Goal.HOLD and counts(board, board.markers[command.target], model):
            return False
        survey(table, model, model.move_left)
        return plan_advance(table, nav, model, command.target, plan)
    fill_menu(table, nav, menu, model, False)
    first, stop = 0, actions.END
    if kind == Macro.CHARGE:
        first, stop = actions.CHARGE, actions.STAND
    elif kind == Macro.CROSS:
        first, stop = actions.CLIMB, actions.CHARGE
    chosen, seen = NOBODY, 0
    for action in range(first, stop):
        if menu.offered[action] and not actions.ROUTE <= action < actions.LADDER:
            seen += 1
            chosen = action if below(rng, seen) == 0 else chosen
    return seen > 0 and plan_action(table, nav, menu, model, chosen, menu.fan.legs[:], plan)
