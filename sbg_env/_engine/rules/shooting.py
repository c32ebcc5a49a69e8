"""Q: shooting."""

from sbg_env._engine.data.board import Ground
from sbg_env._engine.data.log import EventKind, note_pair, result_of, write
from sbg_env._engine.data.state import NOBODY, Model, full_move, on_table
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import modified, roll
from sbg_env._engine.rules.wounds import chance_to_wound, roll_to_wound, suffer
from sbg_env._engine.space.cover import find_in_the_way
from sbg_env._engine.space.geometry import EPSILON, NEVER
from sbg_env._engine.space.sight import gap_between, sees
from sbg_env._engine.space.survey import overlaps
from sbg_env._jit.decorators import kernel, rare

IN_THE_WAY_ROLL = 4


@rare
def resolve_shooting(table: Table) -> None:
    for second in range(2):
        side = table.state.priority ^ second
        for model in table.models:
            if model.side == side and may_shoot(table, model):
                target = pick_target(table, model)
                if target != NOBODY:
                    _shoot(table, model, table.models[target])


@kernel
def move_to_spare(model: Model) -> float:
    """Q1: what a model may yet spend, and still shoot."""
    return full_move(model) / 2 - model.spent


@kernel
def may_shoot(table: Table, model: Model) -> bool:
    """Q1."""
    if model.bow_range == 0 or not on_table(model) or move_to_spare(model) < -EPSILON:
        return False
    if model.prone or model.engaged or model.on_face or model.flew or model.tested:
        return False
    return table.board.fights and not overlaps(table, Ground.DEEP_WATER, model, model.x, model.y)


@rare
def pick_target(table: Table, shooter: Model) -> int:
    """Q3. It tries the nearest first, since nothing betters a clear shot at that."""
    best, fewest, passed, after = NOBODY, NEVER, -NEVER, NOBODY
    while fewest > 0:
        index, least = NOBODY, NEVER
        for enemy in table.models:
            if enemy.side != shooter.side and on_table(enemy) and not enemy.engaged:
                gap = round(gap_between(shooter, enemy) / EPSILON) * EPSILON
                if (gap > passed or (gap == passed and enemy.index > after)) and gap < least:
                    index, least = enemy.index, gap
        if least > shooter.bow_range + EPSILON:
            break
        count = _hindrances(table, shooter, table.models[index])
        if count < fewest:
            best, fewest = index, count
        passed, after = least, index
    return best


@kernel
def _hindrances(table: Table, shooter: Model, enemy: Model) -> float:
    """How many things are in the way, or `NEVER` if the enemy is no target."""
    if chance_to_wound(shooter.bow_strength, enemy.defence) == 0.0:
        return NEVER
    if not sees(table, shooter, enemy):
        return NEVER
    count = find_in_the_way(table, shooter, enemy)
    for thing in table.scratch.in_the_way[:count]:
        if thing.model != NOBODY:
            other = table.models[thing.model]
            if other.side == shooter.side or other.engaged:
                return NEVER
    return float(count)


@kernel
def _hits(shooter: Model, die: int) -> bool:
    return die == 6 or modified(die, -1 if shooter.spent > EPSILON else 0) >= shooter.shoot


@rare
def _shoot(table: Table, shooter: Model, target: Model) -> None:
    """Q4."""
    log, shooter.shot, hits = table.scratch.log, True, _hits(shooter, roll(table))
    note_pair(log, EventKind.SHOT, shooter, target.index, result_of(hits))
    if not hits:
        return
    victim, side, index = target.index, shooter.side, shooter.index
    for thing in table.scratch.in_the_way[: find_in_the_way(table, shooter, target)]:
        passes = roll(table) >= IN_THE_WAY_ROLL
        result = result_of(passes)
        write(log, EventKind.IN_THE_WAY, side, index, thing.model, result, thing.distance)
        if not passes:
            victim = thing.model
            break
    if victim != NOBODY:
        result = roll_to_wound(table, shooter.bow_strength, table.models[victim])
        note_pair(log, EventKind.STRIKE, shooter, victim, result)
        suffer(table, table.models[victim], result)
