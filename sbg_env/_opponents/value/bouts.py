"""The odds of the fights that a position has so far."""

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.state import NOBODY, Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.duels import duel_chance, duellists
from sbg_env._engine.rules.fights import arrange_fights, gather_fight
from sbg_env._engine.rules.might import spare_might
from sbg_env._engine.rules.strikes import BARRIER_ROLL
from sbg_env._engine.rules.support import add_supporters, banner_for
from sbg_env._engine.rules.wounds import chance_to_wound
from sbg_env._engine.space.geometry import unit
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows
from sbg_env._opponents.value.summaries import Summary

# Roughly what each adds to, or takes from, the log odds of a duel.
MIGHT = 0.45
BURDEN = 0.5  # Of carrying a banner.


@rare
def find_bouts(table: Table, summaries: Rows[Summary]) -> None:
    """A model whose bout changes goes stale."""
    arrange_fights(table)
    edition = table.board.edition != Edition.CLASSIC
    for model in table.models:
        fighters = table.scratch.queue[: gather_fight(table, model) if model.engaged else 0]
        if len(fighters) == 0:
            continue
        party = table.scratch.queue[: add_supporters(table, table.scratch.queue[:], len(fighters))]
        dice, fight, _ = duellists(table, party, model.side)
        enemy_dice, enemy_fight, _ = duellists(table, party, 1 - model.side)
        wins = duel_chance(dice, fight, enemy_dice, enemy_fight)
        if edition:
            wins = _with_heroics(table, party, model.side)
        for index in fighters:
            if table.models[index].side == model.side:
                _note(table, table.models[index], fighters, wins, enemy_dice, summaries[index])
            else:
                _note(table, table.models[index], fighters, 1.0 - wins, dice, summaries[index])
    for index in range(len(summaries) * edition):
        supports, summary = table.scratch.pairings[index].supports, summaries[index]
        summary.stale |= summary.bout.supports != supports
        summary.bout.supports = supports


@rare
def _with_heroics(table: Table, party: Rows[int], side: int) -> float:
    """An estimate of a side's chance, with a banner as one more die."""
    dice, fight, _ = duellists(table, party, side)
    enemy_dice, enemy_fight, _ = duellists(table, party, 1 - side)
    dice += banner_for(table, party, side) != NOBODY
    enemy_dice += banner_for(table, party, 1 - side) != NOBODY
    chance = duel_chance(dice, fight, enemy_dice, enemy_fight)
    for index in party:
        model = table.models[index]
        edge = MIGHT * min(spare_might(model), 2) - BURDEN * model.banner
        chance += (edge if model.side == side else -edge) * chance * (1.0 - chance)
    return chance


@kernel
def _note(
    table: Table, model: Model, fighters: Rows[int], wins: float, blows: int, summary: Summary
) -> None:
    away_x, away_y, wounding, fellows, gives_ground = 0.0, 0.0, 0.0, 0, True
    for index in fighters:
        other, pairing = table.models[index], table.scratch.pairings[index]
        gives_ground &= not pairing.across_barrier
        if other.side == model.side:
            fellows += 1
            continue
        dx, dy = unit(model.x - other.x, model.y - other.y)
        away_x, away_y = away_x + dx, away_y + dy
        lands = (7 - BARRIER_ROLL) / 6 if pairing.across_barrier else 1.0
        chance = lands * chance_to_wound(other.strength, model.defence) * (not other.prone)
        wounding = max(wounding, min(chance * (1.0 + 0.7 * pairing.rides_down), 1.0))
    bout = summary.bout
    odds = (bout.wins != wins) | (bout.blows != blows) | (bout.wounding != wounding)
    ground = (bout.away_x != away_x) | (bout.away_y != away_y) | (bout.gives_ground != gives_ground)
    summary.stale |= odds | ground | (bout.fellows != fellows)
    bout.wins, bout.blows, bout.wounding, bout.fellows = wins, blows, wounding, fellows
    bout.away_x, bout.away_y, bout.gives_ground = away_x, away_y, gives_ground
