"""What the tactician expects of a fight that it starts, and of one that it could be drawn into."""

from typing import NamedTuple

from sbg_env._engine.data.board import Edition, Goal
from sbg_env._engine.data.plan import Place, Plan
from sbg_env._engine.data.state import NOBODY, Model, engaged_with, may_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.duels import duel_chance
from sbg_env._engine.rules.support import BANNER_RANGE, could_support
from sbg_env._engine.rules.wounds import chance_to_wound
from sbg_env._engine.space.geometry import EPSILON, norm, unit
from sbg_env._engine.space.room import TOUCH
from sbg_env._engine.space.sight import gap_between
from sbg_env._jit.decorators import kernel, rare
from sbg_env._navigation.navigator import Navigator
from sbg_env._opponents.scratch import ScriptScratch
from sbg_env._opponents.strategy import delay, power, stake, turns_left

HELP = 0.93  # The chance that a friend who could still join a fight does.
COUNTER = 0.15  # The same, for an enemy.
PIN = 1.7  # How much of an unmoved enemy's delay a charge is credited with.
HOLD_UP = 0.15  # The same, for one that has moved, and may be caught again.
THREAT = 0.17  # The chance that an enemy who could charge a model does.
GUARD = 0.6  # The share of a runner's danger that pinning its hunter takes away.
BULLY = 0.069  # For picking on the weaker, beyond what one fight's odds show: the fight may go on.
GANG = 0.13  # The same, for joining a friend's fight.
BOLDNESS = 0.33  # How much a losing score raises, and a winning one lowers, the price of a kill.


class Party(NamedTuple):
    """One side of a fight."""

    dice: int
    fight: int
    strength: int


@kernel
def _joined(party: Party, model: Model, bonus: bool) -> Party:
    dice = party.dice + model.attacks + bonus
    return Party(dice, max(party.fight, model.fight), max(party.strength, model.strength))


@kernel
def _harm(party: Party, victim: Model, rate: float) -> float:
    """The share of a victim that a party's strikes take, if it wins."""
    chance = chance_to_wound(party.strength, victim.defence)
    if victim.wounds == 1:
        return 1.0 - (1.0 - chance * min(rate, 1.0)) ** (party.dice * (2 if rate > 1.0 else 1))
    return min(party.dice * rate * chance / victim.wounds, 1.0)


@kernel
def _fight_value(
    own: Party,
    model: Model,
    own_stake: float,
    foes: Party,
    enemy: Model,
    enemy_stake: float,
    rate: float,
) -> float:
    """`rate` is 2 if the enemy would be trapped, and a half if it is behind a barrier."""
    if own.dice == 0:
        return 0.0
    wins = duel_chance(own.dice, own.fight, foes.dice, foes.fight)
    losses = 0.0 if enemy.prone else _harm(foes, model, 1.0) * own_stake
    return wins * _harm(own, enemy, rate) * enemy_stake - (1.0 - wins) * losses


@kernel
def _appetite(table: Table, side: int) -> float:
    """A side that is behind needs something to happen; one that is ahead does not."""
    lead = table.state.score[side] - table.state.score[1 - side]
    return 1.0 - BOLDNESS * min(max(lead / (turns_left(table) + 1), -2.0), 2.0)


@kernel
def charge_value(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, plan: Plan
) -> float:
    """What a planned charge adds to the fight that it joins, and what it stops the enemy doing."""
    side, end, enemy = model.side, plan.end, table.models[plan.command.target]
    own, foes = Party(0, 0, 0), _joined(Party(0, 0, 0), enemy, False)
    push_x, push_y = unit(enemy.x - end.x, enemy.y - end.y)
    helper, rescuer, fights_for = NOBODY, NOBODY, 0
    for other in table.models:
        if other.index == model.index or other.index == enemy.index or not on_table(other):
            continue
        if enemy.engaged and engaged_with(other, enemy):
            own, fights_for = _joined(own, other, False), other.index
            dx, dy = unit(enemy.x - other.x, enemy.y - other.y)
            push_x, push_y = push_x + dx, push_y + dy
        elif may_move(other) and _could_reach(other, enemy.x, enemy.y, enemy.z, enemy.radius):
            if other.side == side:
                helper = other.index
            else:
                rescuer = other.index

    if table.board.edition != Edition.CLASSIC:
        foes = Party(
            foes.dice + _helpers(table, enemy, enemy.x, enemy.y), foes.fight, foes.strength
        )
    own_stake = stake(table, nav, scratch, model, side)
    enemy_stake = stake(table, nav, scratch, enemy, side) * _appetite(table, side)
    value = (
        BULLY * (power(model) - power(enemy))
        + GANG * (own.dice > 0)
        + _pin_value(table, nav, scratch, enemy, side)
    )
    if plan.command.second_target != NOBODY:
        second = table.models[plan.command.second_target]
        foes, value = (
            _joined(foes, second, False),
            value + _pin_value(table, nav, scratch, second, side),
        )
    if not table.board.fights:
        return value
    if own.dice > 0:
        value -= _fight_value(
            own, table.models[fights_for], own_stake, foes, enemy, enemy_stake, 1.0
        )

    barrier = norm(enemy.x - end.x, enemy.y - end.y) > model.radius + enemy.radius + 10 * EPSILON
    # An estimate of K4, which leaves out rough ground.
    rides_down = model.cavalry and not enemy.cavalry and not barrier
    if table.board.edition != Edition.CLASSIC:
        rides_down |= model.monstrous_charge and not barrier
        own = Party(own.dice + _helpers(table, model, end.x, end.y), own.fight, own.strength)
    trapped = enemy.prone or rides_down or norm(push_x, push_y) <= EPSILON
    rate, own = 0.5 if barrier else 2.0 if trapped else 1.0, _joined(own, model, rides_down)
    alone = _fight_value(own, model, own_stake, foes, enemy, enemy_stake, rate)
    value += alone
    if helper != NOBODY and not enemy.engaged:
        helped = _joined(own, table.models[helper], False)
        with_help = _fight_value(helped, model, own_stake, foes, enemy, enemy_stake, rate)
        value += HELP * (with_help - alone)
    if rescuer != NOBODY:
        more = _joined(foes, table.models[rescuer], False)
        outnumbered = _fight_value(own, model, own_stake, more, enemy, enemy_stake, rate)
        value += COUNTER * (outnumbered - alone)
    return value


@rare
def _helpers(table: Table, model: Model, x: float, y: float) -> int:
    """The dice that a spear and a banner are likely to add, if a model fights at a place."""
    spear = banner = False
    for friend in table.models:
        if friend.side == model.side and friend.index != model.index and on_table(friend):
            gap = norm(friend.x - x, friend.y - y) - friend.radius - model.radius - friend.move_left
            spear |= gap <= TOUCH and could_support(friend, model)
            banner |= gap <= BANNER_RANGE and friend.banner and not friend.prone
    return int(spear) + int(banner)


@kernel
def _pin_value(
    table: Table, nav: Navigator, scratch: ScriptScratch, enemy: Model, side: int
) -> float:
    if enemy.engaged:
        return 0.0
    value = (PIN if may_move(enemy) else HOLD_UP) * delay(table, nav, scratch, enemy, side)
    if table.board.goal != Goal.ESCAPE or not may_move(enemy):
        return value
    prize = 0.0
    for runner in table.models:
        near = (
            runner.side == side
            and on_table(runner)
            and gap_between(enemy, runner) < enemy.move + runner.move / 2
        )
        if near and power(runner) < power(enemy):
            prize = max(prize, stake(table, nav, scratch, runner, side))
    return value + GUARD * prize / 2


@kernel
def _could_reach(model: Model, x: float, y: float, z: float, radius: float) -> bool:
    """An estimate, as the crow flies."""
    reach = model.move + model.radius + radius - (model.move / 2 if model.prone else 0.0)
    return (model.x - x) ** 2 + (model.y - y) ** 2 <= reach * reach and abs(
        model.z - z
    ) <= model.height / 2


@kernel
def danger(
    table: Table, nav: Navigator, scratch: ScriptScratch, model: Model, place: Place
) -> float:
    """What a model should expect to lose by being charged at a place."""
    menu, side = scratch.menu, model.side
    foes, worst, count = Party(0, 0, 0), NOBODY, 0
    for near in menu.enemies[: menu.enemy_count]:
        enemy = table.models[near.index]
        if (
            count < 2
            and not enemy.engaged
            and _could_reach(enemy, place.x, place.y, place.z, model.radius)
        ):
            foes = _joined(foes, enemy, enemy.cavalry and not model.cavalry)
            worst, count = enemy.index if worst == NOBODY else worst, count + 1
    if worst == NOBODY or place.escapes:
        return 0.0
    support = 0
    for near in menu.friends[: menu.friend_count]:
        friend = table.models[near.index]
        support += norm(friend.x - place.x, friend.y - place.y) < model.move / 2
    enemy, own = table.models[worst], _joined(Party(0, 0, 0), model, False)
    own_stake, enemy_stake = (
        stake(table, nav, scratch, model, side),
        stake(table, nav, scratch, enemy, side),
    )
    loss = -_fight_value(own, model, own_stake, foes, enemy, enemy_stake, 1.0) * table.board.fights
    return THREAT * max(loss, 0.0) / (1.0 + support / 2)
