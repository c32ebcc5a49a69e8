"""What a charge would lead to, as the observations show it."""

from sbg_env._engine.data.plan import Command, Place
from sbg_env._engine.data.state import NOBODY, Model, engaged_with
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.duels import duel_chance
from sbg_env._engine.space.geometry import EPSILON, norm, unit
from sbg_env._jit.decorators import kernel


@kernel
def estimate_fight(
    table: Table, model: Model, charge: Command, end: Place
) -> tuple[float, int, bool]:
    """The chance to win the duel, the friends in it, and whether the enemy would be trapped.

    It leaves out rough ground, barriers and walls.
    """
    enemy = table.models[charge.target]
    dice, fight, allies = model.attacks + (model.cavalry and not enemy.cavalry), model.fight, 0
    push_x, push_y = unit(enemy.x - end.x, enemy.y - end.y)
    for friend in table.models[: len(table.models) if enemy.engaged else 0]:
        if engaged_with(friend, enemy):
            dice, fight, allies = dice + friend.attacks, max(fight, friend.fight), allies + 1
            dx, dy = unit(enemy.x - friend.x, enemy.y - friend.y)
            push_x, push_y = push_x + dx, push_y + dy
    enemy_dice, enemy_fight = enemy.attacks, enemy.fight
    if charge.second_target != NOBODY:
        second = table.models[charge.second_target]
        enemy_dice, enemy_fight = enemy_dice + second.attacks, max(enemy_fight, second.fight)
    traps = enemy.prone or norm(push_x, push_y) <= EPSILON
    return duel_chance(dice, fight, enemy_dice, enemy_fight), allies, traps
