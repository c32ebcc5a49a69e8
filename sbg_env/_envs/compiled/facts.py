"""A row of facts about each offered action: what its plan comes to, never whether it is wise."""

from sbg_env._choices import actions
from sbg_env._choices.actions import facing
from sbg_env._choices.guide import Choice, Guide
from sbg_env._choices.outlook import viewpoint
from sbg_env._choices.prospects import duel_chance, harm_of_failure, test_odds
from sbg_env._choices.routes import route_cost
from sbg_env._engine.board import Goal
from sbg_env._engine.geometry import EPSILON, NEVER, norm, unit
from sbg_env._engine.goals import counts, would_count
from sbg_env._engine.jit import kernel
from sbg_env._engine.plan import Place, Verb
from sbg_env._engine.records import Record, Rows
from sbg_env._engine.state import NOBODY, Model, engaged_with
from sbg_env._engine.table import Table
from sbg_env._envs.compiled.observation import (
    BOUND,
    PER_INCH,
    PER_MODEL,
    PER_POINT,
    Value,
    shown_cost,
)

SUPPORT = 3.0
FURTHEST = 12.0


class ActionRow(Record):
    walks: Value
    crosses: Value
    charges: Value
    lies: Value
    ends: Value
    waits: Value
    chance: Value
    peril: Value
    move_left: Value
    dx: Value
    dy: Value
    dz: Value
    on_face: Value
    gain_1: Value
    gain_2: Value
    gain_3: Value
    gain_4: Value
    gain_5: Value
    route: Value
    holding: Value
    marker_lead: Value
    marker_friends_near: Value
    marker_enemies_near: Value
    threats: Value
    support: Value
    enemy_gap: Value
    duel: Value
    allies: Value
    traps: Value
    target_holding: Value
    target_worth: Value
    target_unmoved: Value


@kernel
def state_facts(table: Table, guide: Guide, model: Model, rows: Rows[ActionRow]) -> None:
    """Fill the zeroed rows of the actions on the menu."""
    desk = guide.desk
    x, y = viewpoint(table, model)
    for rank in range(desk.goal_count):
        desk.costs[rank] = route_cost(guide, model, desk.goals[rank].index, x, y)
    for action in range(actions.WAIT):
        choice, row = desk.menu[action], rows[action]
        if not desk.offered[action]:
            continue
        if choice.command.verb == Verb.END:
            choice.end.x, choice.end.y = x, y  # A model in reserve has no place of its own.
        _describe_order(model, choice, x, y, row)
        _describe_goals(table, guide, model, choice.end, row)
        _describe_company(table, guide, model, choice.end, row)
        if choice.command.verb == Verb.CHARGE:
            _describe_charge(table, guide, model, choice, row)


@kernel
def _describe_order(model: Model, choice: Choice, x: float, y: float, row: ActionRow) -> None:
    verb, end = choice.command.verb, choice.end
    row.walks = verb == Verb.MOVE or verb == Verb.ENTER
    row.crosses = Verb.JUMP <= verb <= Verb.SWIM
    row.charges, row.lies, row.ends = verb == Verb.CHARGE, verb == Verb.LIE, verb == Verb.END
    fails, flawless = test_odds(model, verb) if choice.tested else (0.0, 1.0)
    row.chance = 1.0 - fails
    if choice.tested:
        row.peril = fails * harm_of_failure(model, verb, choice.fall)
    goes_on = 0.0 if verb == Verb.CHARGE or end.escapes else flawless
    row.move_left = max(model.move_left - end.cost, 0.0) * goes_on * PER_INCH
    scale = facing(model.side) * PER_INCH
    row.dx, row.dy, row.dz = (end.x - x) * scale, (end.y - y) * scale, (end.z - model.z) * PER_INCH
    row.on_face = end.on_face


@kernel
def _describe_goals(table: Table, guide: Guide, model: Model, end: Place, row: ActionRow) -> None:
    """The gain on each goal, and how things stand at the one that is then nearest by its route."""
    desk, board = guide.desk, table.board
    nearest, least = NOBODY, NEVER
    for rank in range(desk.goal_count):
        goal = desk.goals[rank].index
        cost = route_cost(guide, model, goal, end.x, end.y)
        _set_gain(row, rank, min(max((desk.costs[rank] - cost) * PER_INCH, -4.0), 4.0))
        if board.goal == Goal.HOLD and not end.on_face:
            cost *= not would_count(board, board.markers[goal], model, end.x, end.y, end.z)
        if cost < least and (board.goal == Goal.HOLD or rank == 0):
            nearest, least = goal, cost
    if nearest == NOBODY:
        return
    row.route = shown_cost(least)
    row.holding = least == 0.0 if board.goal == Goal.HOLD else end.escapes
    if board.goal == Goal.HOLD:
        tally, side = desk.tallies[nearest], model.side
        others = tally.on[side] - counts(board, board.markers[nearest], model)
        row.marker_lead = min(max(others - tally.on[1 - side], -4), 4) / 2
        row.marker_friends_near = tally.near[side] * PER_MODEL
        row.marker_enemies_near = tally.near[1 - side] * PER_MODEL


@kernel
def _set_gain(row: ActionRow, rank: int, gain: float) -> None:
    if rank == 0:
        row.gain_1 = gain
    elif rank == 1:
        row.gain_2 = gain
    elif rank == 2:
        row.gain_3 = gain
    elif rank == 3:
        row.gain_4 = gain
    else:
        row.gain_5 = gain


@kernel
def _describe_company(table: Table, guide: Guide, model: Model, end: Place, row: ActionRow) -> None:
    desk = guide.desk
    threats, support, least = 0, 0, FURTHEST**2
    for near in desk.enemies[: desk.enemy_count]:
        enemy = table.models[near.index]
        squared = (enemy.x - end.x) ** 2 + (enemy.y - end.y) ** 2
        in_reach = squared <= (enemy.move + enemy.radius + model.radius) ** 2
        threats += in_reach & (not enemy.engaged) & (end.z - enemy.z <= enemy.height)
        least = min(least, squared)
    for near in desk.friends[: desk.friend_count]:
        friend = table.models[near.index]
        support += (friend.x - end.x) ** 2 + (friend.y - end.y) ** 2 <= SUPPORT**2
    row.threats, row.support = threats * PER_MODEL, support * PER_MODEL
    row.enemy_gap = least**0.5 * PER_INCH


@kernel
def _describe_charge(
    table: Table, guide: Guide, model: Model, choice: Choice, row: ActionRow
) -> None:
    enemy, end = table.models[choice.command.target], choice.end
    dice, fight, allies = model.attacks + (model.cavalry and not enemy.cavalry), model.fight, 0
    push_x, push_y = unit(enemy.x - end.x, enemy.y - end.y)
    for friend in table.models[: len(table.models) if enemy.engaged else 0]:
        if engaged_with(friend, enemy):
            dice, fight, allies = dice + friend.attacks, max(fight, friend.fight), allies + 1
            dx, dy = unit(enemy.x - friend.x, enemy.y - friend.y)
            push_x, push_y = push_x + dx, push_y + dy
    enemy_dice, enemy_fight, worth = enemy.attacks, enemy.fight, enemy.worth
    holding, unmoved = int(guide.desk.holding[enemy.index] != NOBODY), int(enemy.move_left > 0)
    if choice.command.second_target != NOBODY:
        second = table.models[choice.command.second_target]
        enemy_dice, enemy_fight = enemy_dice + second.attacks, max(enemy_fight, second.fight)
        holding += guide.desk.holding[second.index] != NOBODY
        worth, unmoved = worth + second.worth, unmoved + (second.move_left > 0)
    row.duel = duel_chance(dice, fight, enemy_dice, enemy_fight)
    row.allies = allies / 2
    row.traps = enemy.prone or norm(push_x, push_y) <= EPSILON
    row.target_holding, row.target_unmoved = holding, unmoved
    row.target_worth = min(worth * PER_POINT, BOUND)
