"""Where spears, banners and bows belong, for the scripts that know."""

import math

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Heroic, Model, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.attempts import try_order, try_simple
from sbg_env._engine.rules.calls import CALL_RANGE, is_follower
from sbg_env._engine.rules.flying import charge_range
from sbg_env._engine.rules.shooting import may_shoot, move_to_spare, pick_target
from sbg_env._engine.rules.support import BANNER_RANGE, could_support
from sbg_env._engine.space.geometry import NEVER, norm, turned, unit, zigzag
from sbg_env._engine.space.room import TOUCH
from sbg_env._engine.space.sight import gap_between, is_within, touches
from sbg_env._jit.decorators import kernel, rare
from sbg_env._menu.headings import is_afoot
from sbg_env._navigation.steering import LEAST_LEG, goes_somewhere

PLACES_BEHIND = 5
SPREAD = math.radians(35)  # Between those places.
BANNER_DEPTH = 2.0  # How far behind the fighting a bearer stands.


@kernel
def is_pressing(table: Table, queued: Model) -> bool:
    """Whether the model that is next in the queue had better not wait for another."""
    leads = table.state.calling and table.state.caller == queued.index
    return queued.orders > 0 or leads or not on_table(queued)


@kernel
def precedence(table: Table, model: Model) -> int:
    """A marching hero goes first, to be followed. Spears and then banners go behind the rest."""
    if table.board.edition == Edition.CLASSIC:
        return 0
    if model.declared == Heroic.MARCH:
        return 1
    return -2 if model.banner else -1 if model.spear or model.pike else 0


@kernel
def nearest_enemy(table: Table, model: Model) -> int:
    nearest, least = NOBODY, NEVER
    for enemy in table.models:
        squared = (enemy.x - model.x) ** 2 + (enemy.y - model.y) ** 2
        if enemy.side != model.side and on_table(enemy) and squared < least:
            nearest, least = enemy.index, squared
    return nearest


@kernel
def _need_of(table: Table, friend: Model) -> int:
    """2 if it will fight this turn, 1 if it has moved and an enemy may yet charge it, or 0."""
    if friend.engaged or may_move(friend) or friend.spear or friend.pike:
        return 2 * friend.engaged
    for enemy in table.models:
        free = enemy.side != friend.side and may_move(enemy) and on_table(enemy)
        if free and is_within(enemy, friend, charge_range(enemy)):
            return 1
    return 0


@rare
def plan_role(table: Table, model: Model, plan: Plan) -> bool:
    """For a spear or a banner that has a fight to help with. It needs the model's survey."""
    if not is_afoot(model) or model.prone or not table.board.fights:
        return False
    if model.banner:
        return _plan_rally(table, model, plan)
    if not (model.spear or model.pike):
        return False
    for need in (2, 1):
        for stays in (True, False):
            for friend in table.models:
                wanted = is_within(model, friend, TOUCH if stays else model.move_left)
                if not (wanted and may_back(table, model, friend)):
                    continue
                if _need_of(table, friend) == need and plan_behind(table, model, friend, plan):
                    return True
    return False


@kernel
def may_back(table: Table, model: Model, friend: Model) -> bool:
    """Whether a spear could support a friend that has no other spear in place."""
    if friend.index == model.index or not on_table(friend) or not could_support(model, friend):
        return False
    for other in table.models:
        placed = other.index != model.index and other.index != friend.index and not may_move(other)
        if placed and is_within(other, friend, TOUCH) and could_support(other, friend):
            return False
    return True


@rare
def plan_behind(table: Table, model: Model, friend: Model, plan: Plan) -> bool:
    """To touch a friend, as nearly as can be on the side away from its enemy."""
    if touches(table, model, friend):
        return try_simple(table, model, Verb.END, plan)
    index, reach = nearest_enemy(table, friend), model.radius + friend.radius + TOUCH / 2
    enemy = table.models[friend.index if index == NOBODY else index]
    for attempt in range(PLACES_BEHIND + 1):
        dx, dy = unit(friend.x - enemy.x, friend.y - enemy.y)
        dx, dy = turned(dx, dy, zigzag(attempt) * SPREAD)
        if attempt == PLACES_BEHIND:
            dx, dy = unit(model.x - friend.x, model.y - friend.y)
        x, y, end = friend.x + dx * reach, friend.y + dy * reach, plan.end
        legal = try_order(table, model, Verb.MOVE, x, y, plan) and not end.escapes
        if legal and norm(end.x - friend.x, end.y - friend.y) < reach + TOUCH / 2:
            return abs(end.z - friend.z) <= model.height / 2
    return False


@kernel
def _plan_rally(table: Table, bearer: Model, plan: Plan) -> bool:
    """Behind the middle of the friends near it that may fight."""
    x, y, total = 0.0, 0.0, 0.0
    for friend in table.models:
        near = is_within(bearer, friend, bearer.move_left + BANNER_RANGE) and on_table(friend)
        if near and friend.side == bearer.side and friend.index != bearer.index:
            weight = _need_of(table, friend) ** 2 / (1.0 + gap_between(bearer, friend))
            if weight > 0.0:
                enemy = table.models[nearest_enemy(table, friend)]
                dx, dy = unit(friend.x - enemy.x, friend.y - enemy.y)
                x += weight * (friend.x + dx * BANNER_DEPTH)
                y, total = y + weight * (friend.y + dy * BANNER_DEPTH), total + weight
    if total == 0.0:
        return False
    walks = bearer.orders == 0 and try_order(table, bearer, Verb.MOVE, x / total, y / total, plan)
    if walks and goes_somewhere(bearer, plan) and not plan.end.escapes:
        return True
    return try_simple(table, bearer, Verb.END, plan)


@rare
def archers_move(table: Table, model: Model) -> float:
    """What a model should let itself spend: half, if it has a shot and nobody to charge."""
    if not may_shoot(table, model) or pick_target(table, model) == NOBODY:
        return model.move_left
    if is_within(model, table.models[nearest_enemy(table, model)], model.move_left):
        return model.move_left
    spare = min(move_to_spare(model), model.move_left)
    return spare if spare > LEAST_LEG else 0.0


@kernel
def is_left_behind(table: Table, model: Model) -> bool:
    """N7: a follower that cannot go anywhere but after its hero."""
    return is_follower(table, model) and not is_within(
        model, table.models[table.state.caller], CALL_RANGE
    )


@rare
def plan_catch_up(table: Table, model: Model, plan: Plan) -> bool:
    hero = table.models[table.state.caller]
    for attempt in range(PLACES_BEHIND):
        dx, dy = turned(hero.x - model.x, hero.y - model.y, zigzag(attempt) * SPREAD / 2)
        if try_order(table, model, Verb.MOVE, model.x + dx, model.y + dy, plan):
            return goes_somewhere(model, plan)
    return False
