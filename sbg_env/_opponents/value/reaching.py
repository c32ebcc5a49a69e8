"""Orders that the menu lacks: those that just reach a marker, and those that need a step first.

A leg is valued as if the move ended with it. So a step aside, to jump or charge from a better
angle, would look like a wasted move unless it were valued with its sequel.
"""

import numpy as np

from sbg_env._engine.data.board import Goal, Marker
from sbg_env._engine.data.plan import Blocker, Verb
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_charge, try_swept
from sbg_env._engine.rules.goals import counts, would_count
from sbg_env._engine.space.geometry import norm, unit
from sbg_env._engine.space.sight import saw
from sbg_env._engine.space.survey import survey
from sbg_env._engine.space.sweep import meets, sweep
from sbg_env._jit.decorators import kernel, rare
from sbg_env._menu import actions
from sbg_env._menu.aimed import in_charge_range
from sbg_env._menu.headings import is_afoot
from sbg_env._menu.scratch import Choice
from sbg_env._navigation.steering import LEAST_LEG
from sbg_env._opponents.value.manners import leads_on
from sbg_env._opponents.value.weighing import Player, step_aside, step_back, weigh

SIDESTEPS = 3  # The most that are weighed for one marker or enemy.
LEAST_LEFT = 0.7  # Of its Move, after a sidestep.

_ACROSS = np.array([0.0, 0.9, -0.9, 0.6, -0.6, 0.3, -0.3])  # A marker's circle, in radii.


@rare
def try_reaching(player: Player, model: Model) -> None:
    """The model's menu must be filled."""
    table, menu = player.table, player.scratch.menu
    if not is_afoot(model) or model.prone:
        return
    for goal in menu.goals[: menu.goal_count if table.board.goal == Goal.HOLD else 0]:
        marker = table.board.markers[goal.index]
        if _in_range(table, model, marker) and not counts(table.board, marker, model):
            walks = False
            survey(table, model, model.move_left)
            for across in _ACROSS:
                if _plan_onto(table, model, marker, across):
                    walks |= not table.scratch.plan.tested
                    weigh(player, model, not table.scratch.plan.tested)
                    survey(table, model, model.move_left)
            if not walks:
                _try_sidesteps(player, model, goal.index, NOBODY)
    for near in menu.enemies[: min(menu.enemy_count, actions.CHARGE_ROUND - actions.CHARGE)]:
        enemy = table.models[near.index]
        if in_charge_range(model, enemy) and saw(table, model, enemy):
            _try_sidesteps(player, model, NOBODY, enemy.index)


@kernel
def _in_range(table: Table, model: Model, marker: Marker) -> bool:
    reach = model.move_left + table.board.marker_radius + model.radius
    return (marker.x - model.x) ** 2 + (marker.y - model.y) ** 2 < reach * reach


@rare
def _plan_onto(table: Table, model: Model, marker: Marker, across: float) -> bool:
    """A leg, a jump or a climb toward a point beside a marker, if the model would then count."""
    board, around, plan = table.board, table.scratch.around, table.scratch.plan
    dx, dy = unit(marker.x - model.x, marker.y - model.y)
    aside = across * (board.marker_radius + model.radius)
    dx, dy = marker.x - dy * aside - model.x, marker.y + dx * aside - model.y
    length, end = norm(dx, dy), plan.end
    if length < LEAST_LEG:
        return False
    sweep(around, dx / length, dy / length)
    may_rise = meets(around, Blocker.WALL) or meets(around, Blocker.CLIFF)
    for verb in (Verb.MOVE, Verb.JUMP, Verb.CLIMB):
        legal = (may_rise or verb == Verb.MOVE) and try_swept(table, model, verb, length, plan)
        if legal and not end.on_face and would_count(board, marker, model, end.x, end.y, end.z):
            return True
    return False


@kernel
def _try_sidesteps(player: Player, model: Model, goal: int, enemy: int) -> None:
    """Legs of the fan, the shortest first, after which it reaches a marker or charges an enemy."""
    menu, found = player.scratch.menu, 0
    if player.scratch.style.direct or model.orders > 1:
        return
    for action in range(actions.CLIMB - 1, -1, -1):
        leg, row = menu.choices[action], action // actions.HEADINGS
        if menu.offered[action] and action % 2 == row % 2 and _is_sidestep(model, leg):
            step_aside(player, model, leg)
            if _plan_sequel(player.table, model, goal, enemy):
                weigh(player, model, player.table.scratch.plan.command.verb == Verb.MOVE)
                found += 1
            step_back(player, model)
            if found == SIDESTEPS:
                return


@kernel
def _is_sidestep(model: Model, leg: Choice) -> bool:
    leaves_enough = leg.end.cost <= model.move_left - LEAST_LEFT and not leg.end.escapes
    return leaves_enough and leads_on(model, leg.command, leg.end)


@kernel
def _plan_sequel(table: Table, model: Model, goal: int, enemy: int) -> bool:
    if enemy != NOBODY:
        if not in_charge_range(model, table.models[enemy]):
            return False
        survey(table, model, model.move_left)
        return try_charge(table, model, enemy, NOBODY, table.scratch.plan)
    marker = table.board.markers[goal]
    if _in_range(table, model, marker):
        survey(table, model, model.move_left)
        for across in _ACROSS:
            if _plan_onto(table, model, marker, across):
                return True
    return False
