"""The order behind each discrete action, and the mask."""

from sbg_env._encoding.seam import TableView
from sbg_env._encoding.v1 import actions
from sbg_env._encoding.v1.actions import ENEMIES, MARKERS, STEP_LENGTH
from sbg_env._encoding.v1.aims import aim_at, aim_at_goal, aim_at_landmark, look_at_landmarks
from sbg_env._encoding.v1.intentions import full_length, plan_intention, stands_first, takes_wing
from sbg_env._encoding.v1.scratch import ViewScratch
from sbg_env._encoding.v1.words import mask_words, plan_word
from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Model, full_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import plan_nothing, try_charge, try_simple
from sbg_env._engine.rules.declarations import is_before_moves
from sbg_env._engine.rules.queue import may_wait
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._jit.decorators import kernel
from sbg_env._jit.records import Rows
from sbg_env._menu.actions import HEADINGS, direction
from sbg_env._menu.aimed import enemy_beside, in_charge_range, plan_charge_round
from sbg_env._menu.headings import is_afoot
from sbg_env._menu.outlook import look_at_goals, look_at_models
from sbg_env._navigation.routes import viewpoint


@kernel
def look_round(view: TableView, scratch: ViewScratch, model: Model) -> None:
    """Rank all that an action can name."""
    table, _, landmarks = view
    look_at_goals(table, scratch.menu, model)
    look_at_landmarks(table, landmarks, scratch, model)
    look_at_models(table, scratch.menu, model)


@kernel
def look_for(view: TableView, scratch: ViewScratch, model: Model, action: int) -> None:
    """As `look_round`, as far as one action needs it."""
    table, _, landmarks = view
    if actions.MARKER <= action < actions.OPENING:
        look_at_goals(table, scratch.menu, model)
    elif actions.OPENING <= action < actions.CHARGE:
        look_at_landmarks(table, landmarks, scratch, model)
    elif actions.CHARGE <= action < actions.POSTURE:
        look_at_models(table, scratch.menu, model)


@kernel
def fill_mask(
    table: Table, scratch: ViewScratch, model: Model, free_order: bool, mask: Rows[int]
) -> None:
    """It plans nothing, so it rules out only what is not there or is plainly out of reach."""
    menu, left = scratch.menu, model.move_left
    for action in range(actions.ACTIONS):
        mask[action] = action < actions.HALF
    for action in range(actions.HALF, actions.STEP):
        mask[action] = left > model.move / 2
    for action in range(actions.STEP, actions.MARKER):
        mask[action] = (left > STEP_LENGTH) | model.prone
    for rank in range(MARKERS):
        mask[actions.MARKER + rank] = mask[actions.BOLD_MARKER + rank] = rank < menu.goal_count
    for row in range(len(scratch.landmarks)):
        mask[actions.OPENING + row] = scratch.landmarks[row] != NOBODY
    if model.on_face:
        mask[actions.LADDER] = mask[actions.LADDER + 1] = True
    for rank in range(min(menu.enemy_count, ENEMIES)):
        near = in_charge_range(model, table.models[menu.enemies[rank].index]) & on_table(model)
        mask[actions.CHARGE + rank], mask[actions.CHARGE_ROUND + rank] = True, near
        if rank < actions.POSTURE - actions.CHARGE_TWO and near:
            mask[actions.CHARGE_TWO + rank] = enemy_beside(table, menu, model, rank) != NOBODY
    settled = model.cavalry | model.stood | model.lay | (left < model.move / 2 - EPSILON)
    mask[actions.POSTURE] = is_afoot(model) & (not settled)
    mask[actions.END], mask[actions.WAIT] = True, free_order and may_wait(table, model)
    if table.board.edition != Edition.CLASSIC:
        mask_words(table, model, mask)


@kernel
def plan_discrete(
    view: TableView, scratch: ViewScratch, model: Model, action: int, plan: Plan
) -> None:
    """Plan a legal order for any action. It needs the model's survey, and `look_for` done."""
    table = view[0]
    if action > actions.WAIT or is_before_moves(table):
        if not plan_word(table, model, action, plan):
            plan_nothing(table, model, plan)
        return
    crawls = actions.STEP <= action < actions.MARKER
    if action <= actions.POSTURE and not crawls and stands_first(table, model, plan):
        return
    if action >= actions.POSTURE:
        if action > actions.POSTURE or not try_simple(table, model, Verb.LIE, plan):
            try_simple(table, model, Verb.END, plan)
        return
    aim = 1.0, 0.0, 0.0
    if action < actions.MARKER:
        dx, dy = direction(model.side, heading_of(action))
        aim = dx, dy, length_of(table, model, action)
    elif action < actions.OPENING and scratch.menu.goal_count > 0:
        rank = min((action - actions.MARKER) % MARKERS, scratch.menu.goal_count - 1)
        aim = aim_at_goal(table, model, scratch.menu.goals[rank].index)
    elif actions.OPENING <= action < actions.CHARGE:
        aim = aim_at_landmark(view, scratch, model, action - actions.OPENING)
    elif action >= actions.CHARGE and scratch.menu.enemy_count > 0:
        rank = min((action - actions.CHARGE) % ENEMIES, scratch.menu.enemy_count - 1)
        enemy = table.models[scratch.menu.enemies[rank].index]
        if in_charge_range(model, enemy) and _plan_charge(
            table, scratch, model, action, rank, plan
        ):
            return
        x, y = viewpoint(table, model)
        aim = aim_at(x, y, enemy.x, enemy.y)
    if aim[2] > 0.0:
        flies = (
            model.fly
            and action >= actions.BOLD
            and not actions.STEP <= action < actions.BOLD_MARKER
        )
        if not (flies and takes_wing(table, model, aim, plan)):
            plan_intention(table, model, aim, is_bold(action), is_bold(action), plan)
    else:
        try_simple(table, model, Verb.END, plan)


@kernel
def heading_of(action: int) -> int:
    return action % HEADINGS if action < actions.STEP else 2 * (action - actions.STEP)


@kernel
def length_of(table: Table, model: Model, action: int) -> float:
    if action < actions.HALF:
        return full_length(table, model)
    if action >= actions.STEP:
        return STEP_LENGTH
    return (
        full_move(model) / 2 if on_table(model) and not model.fly else full_length(table, model) / 2
    )


@kernel
def is_bold(action: int) -> bool:
    return actions.BOLD <= action < actions.HALF or actions.BOLD_MARKER <= action < actions.OPENING


@kernel
def _plan_charge(
    table: Table, scratch: ViewScratch, model: Model, action: int, rank: int, plan: Plan
) -> bool:
    """In the way that the action asks, or else head on."""
    enemy = table.models[scratch.menu.enemies[rank].index]
    if action >= actions.CHARGE_TWO:
        beside = enemy_beside(table, scratch.menu, model, rank)
        if beside != NOBODY and try_charge(table, model, enemy.index, beside, plan):
            return True
    elif action >= actions.CHARGE_ROUND and plan_charge_round(table, model, enemy, plan):
        return True
    return try_charge(table, model, enemy.index, NOBODY, plan)
