"""`pathfinder`: spreads its models over the markers, each by its own cheapest route."""

from sbg_env._engine.data.board import Goal
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Model, Status
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.arriving import against_edge
from sbg_env._engine.rules.attempts import try_charge, try_order
from sbg_env._engine.rules.flying import charge_range
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.space.geometry import NEVER, norm
from sbg_env._engine.space.sight import gap_between
from sbg_env._jit.decorators import kernel
from sbg_env._menu.headings import plan_entry
from sbg_env._menu.outlook import look
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import FAR, goal_point, route_cost, viewpoint
from sbg_env._navigation.steering import goes_somewhere
from sbg_env._opponents.habits import (
    has_goal,
    plan_advance,
    plan_entry_near,
    plan_pursuit,
    plan_recovery,
    point_past,
)
from sbg_env._opponents.scratch import ScriptScratch

ENTRY_PLACES = 24


@kernel
def plan_pathfinder(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> bool:
    if plan_recovery(table, model, plan):
        return True
    if not has_goal(table, model):
        return plan_hunt(table, nav, scratch, model, plan)
    goal = model.side
    if table.board.goal == Goal.HOLD:
        _assign_markers(table, nav, scratch, model.side)
        goal = model.intent
    if model.status == Status.RESERVE:
        return plan_best_entry(table, nav, model, goal, plan)
    if table.board.goal == Goal.HOLD:
        if _plan_contest(table, model, goal, plan):
            return True
        if _has_settled(table, model, goal):
            return False
    if plan_advance(table, nav, model, goal, plan):
        return True
    blocker = plan.hindrance.model
    return blocker != NOBODY and try_charge(table, model, blocker, NOBODY, plan)


@kernel
def _assign_markers(table: Table, nav: Navigator, scratch: ScriptScratch, side: int) -> None:
    """The markers take turns to draft the nearest model, by where each began the turn."""
    state, costs, markers = table.state, scratch.costs, table.board.marker_count
    assigned_at = 1 + side + 2 * state.turn
    if state.assigned_at == assigned_at:
        return
    state.assigned_at, undrafted = assigned_at, 0
    for model in table.models:
        if model.side == side and (model.status <= Status.RESERVE or model.orders > 0):
            model.intent, undrafted = NOBODY, undrafted + 1
            x, y = (model.began_x, model.began_y)
            if model.status == Status.RESERVE or model.entered:
                board = table.board
                x, y = against_edge(
                    board, model.arrival_edge, 0.0, board.width / 2, board.depth / 2
                )
            for goal in range(markers):
                costs[model.index * markers + goal] = route_cost(nav, model, goal, x, y)
        elif model.side == side:
            model.intent = 0
    while undrafted:
        drafted = _draft_round(table, scratch, side)
        undrafted = undrafted - drafted if drafted else 0
    for model in table.models:
        if model.side == side:
            model.intent = max(model.intent, 0)


@kernel
def _draft_round(table: Table, scratch: ScriptScratch, side: int) -> int:
    """Give each marker one more model, the closest pair first. Returns how many got one."""
    costs, markers, served = scratch.costs, table.board.marker_count, 0
    for count in range(markers):
        drafted, to, least = NOBODY, NOBODY, FAR
        for model in table.models:
            for goal in range(markers if model.side == side and model.intent == NOBODY else 0):
                if not served >> goal & 1 and costs[model.index * markers + goal] < least:
                    drafted, to, least = model.index, goal, costs[model.index * markers + goal]
        if drafted == NOBODY:
            return count
        table.models[drafted].intent, served = to, served | 1 << to
    return markers


@kernel
def _plan_contest(table: Table, model: Model, goal: int, plan: Plan) -> bool:
    """Charge the nearest enemy that holds the model's marker, if it can."""
    around, marker = table.scratch.around, table.board.markers[goal]
    passed = -NEVER
    for enemy in table.models[: len(table.models) * model.fly]:  # Its survey is only of its walk.
        holds = enemy.side != model.side and counts(table.board, marker, enemy)
        if holds and try_charge(table, model, enemy.index, NOBODY, plan):
            return True
    while True:
        nearest, least = NOBODY, NEVER
        for other in around.neighbours[: around.neighbour_count]:
            closer = other.enemy and passed < other.distance < least
            if closer and counts(table.board, marker, table.models[other.index]):
                nearest, least = other.index, other.distance
        if nearest == NOBODY or try_charge(table, model, nearest, NOBODY, plan):
            return nearest != NOBODY
        passed = least


@kernel
def _has_settled(table: Table, model: Model, goal: int) -> bool:
    """Far enough in to leave room behind it, and to still count after backing away."""
    board, marker = table.board, table.board.markers[goal]
    inside = norm(marker.x - model.x, marker.y - model.y) <= max(board.marker_radius - 0.75, 0.5)
    return counts(board, marker, model) and (inside or model.orders >= 4)


@kernel
def plan_best_entry(table: Table, nav: Navigator, model: Model, goal: int, plan: Plan) -> bool:
    best, least = NOBODY, NEVER
    for place in range(ENTRY_PLACES):
        if plan_entry(table, model, (place + 0.5) / ENTRY_PLACES, plan):
            cost = route_cost(nav, model, goal, plan.end.x, plan.end.y)
            if cost < least - 0.05:
                best, least = place, cost
    if best != NOBODY:
        return plan_entry(table, model, (best + 0.5) / ENTRY_PLACES, plan)
    x, y = viewpoint(table, model)
    x, y = goal_point(table.board, goal, x, y)
    return plan_entry_near(table, model, x, y, plan)


@kernel
def plan_hunt(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> bool:
    """With nowhere to go, charge the nearest enemy that it can, or else go after the nearest."""
    menu = scratch.menu
    look(table, nav, scratch.menu, model)
    if model.status == Status.RESERVE:
        x, y = viewpoint(table, model)
        if menu.enemy_count > 0:
            x, y = table.models[menu.enemies[0].index].x, table.models[menu.enemies[0].index].y
        return plan_entry_near(table, model, x, y, plan)
    for nearest in menu.enemies[: menu.enemy_count]:
        in_reach = gap_between(model, table.models[nearest.index]) <= charge_range(model) + 1
        if in_reach and try_charge(table, model, nearest.index, NOBODY, plan):
            return True
    if menu.enemy_count == 0:
        return False
    if plan_pursuit(table, nav, model, table.models[menu.enemies[0].index], plan):
        return True
    blocker = plan.hindrance.model
    if blocker == NOBODY or model.on_face or table.models[blocker].side != model.side:
        return False
    for way in (1.0, -1.0):
        x, y = point_past(model, table.models[blocker], way)
        if try_order(table, model, Verb.MOVE, x, y, plan) and goes_somewhere(model, plan):
            return True
    return False
