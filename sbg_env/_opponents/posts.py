"""Where the tactician's models stand so that their control zones shut the enemy out."""

from sbg_env._engine.data.state import NOBODY, Model, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.goals import counts
from sbg_env._engine.space.geometry import NEVER, norm, unit
from sbg_env._jit.decorators import kernel
from sbg_env._navigation.navigator import Navigator
from sbg_env._navigation.routes import first_hop, grid_hop
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.strategy import power

INSET = 0.42  # How far inside a marker's reach a sentry stands.
COVERED = 1.3  # A friend this near a post already holds it.
ESCORT = 2.2  # How far from a runner its guard stands, so that its zone covers the runner's front.
MOST_HOPS = 12


@kernel
def sentry_post(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model
) -> tuple[float, float]:
    """The rim of the model's marker, where the route of the nearest unopposed enemy comes in.

    There it blocks the top of a ladder or defends a wall, an enemy that charges it does not count
    at the marker, and if it loses the fight it backs away inward.
    """
    menu, board, goal = scratch.menu, table.board, model.intent
    marker, reach = board.markers[goal], board.marker_radius + model.radius - INSET
    best_x, best_y, least = marker.x, marker.y, NEVER
    for near in menu.enemies[: menu.enemy_count]:
        enemy = table.models[near.index]
        cost = scratch.shares[enemy.index * board.marker_count + goal].cost
        if cost >= least or counts(board, marker, enemy):
            continue
        x, y = _last_stop(table, nav, enemy, goal)
        dx, dy = unit(x - marker.x, y - marker.y)
        x, y = marker.x + dx * reach, marker.y + dy * reach
        if not _is_covered(table, scratch, x, y):
            best_x, best_y, least = x, y, cost
    return best_x, best_y


@kernel
def _last_stop(table: Table, nav: Navigator, enemy: Model, goal: int) -> tuple[float, float]:
    """The last place on an enemy's route to a marker that is well outside it."""
    route, marker = nav.maps[enemy.routes], table.board.markers[goal]
    x, y, hop = enemy.x, enemy.y, grid_hop(nav, route, goal, enemy.x, enemy.y)
    for _ in range(MOST_HOPS):
        if hop == NOBODY or nav.hops[hop].to == NOBODY:
            break
        waypoint = nav.waypoints[route.first_waypoint + nav.hops[hop].to]
        if (
            norm(waypoint.x - marker.x, waypoint.y - marker.y)
            > table.board.marker_radius + enemy.radius
        ):
            x, y = waypoint.x, waypoint.y
        hop = first_hop(route, goal) + nav.hops[hop].to
    return x, y


@kernel
def _is_covered(table: Table, scratch: ScriptScratch, x: float, y: float) -> bool:
    for near in scratch.menu.friends[: scratch.menu.friend_count]:
        friend = table.models[near.index]
        if not friend.prone and norm(friend.x - x, friend.y - y) < COVERED:
            return True
    return False


@kernel
def escort_post(table: Table, scratch: ScriptScratch, model: Model) -> tuple[float, float]:
    """Between the runner that most needs a guard and its hunter; `NEVER` if none does."""
    best_x, best_y, most = NEVER, NEVER, 0.0
    for near in scratch.menu.friends[: scratch.menu.friend_count]:
        runner = table.models[near.index]
        for hunter in table.models[: len(table.models) if runner.worth > model.worth else 0]:
            if hunter.side == model.side or not on_table(hunter) or hunter.engaged:
                continue
            dx, dy = unit(hunter.x - runner.x, hunter.y - runner.y)
            lead = ESCORT + (runner.move_left if may_move(runner) else 0.0)
            x, y = runner.x + dx * lead, runner.y + dy * lead
            away = norm(hunter.x - x, hunter.y - y) / max(hunter.move, 1.0)
            need = (
                runner.worth
                * power(hunter)
                / (1.0 + away + norm(x - model.x, y - model.y) / max(model.move, 1.0))
            )
            if need > most and not _is_covered(table, scratch, x, y):
                best_x, best_y, most = x, y, need
    return best_x, best_y
