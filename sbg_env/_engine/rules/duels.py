"""I2, M2, M3 and N1: who wins a fight. A *party* is its fighters, and then their supporters."""

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.log import EventKind, Result, note, write
from sbg_env._engine.data.state import EVIL, GOOD, NOBODY, Model
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import modified, roll
from sbg_env._engine.rules.might import spare_might, spend_might
from sbg_env._engine.rules.support import banner_for
from sbg_env._jit.decorators import kernel, rare
from sbg_env._jit.records import Rows


@kernel
def attacks_of(table: Table, model: Model) -> int:
    """K4 and M2."""
    if not model.engaged:
        return 1
    return model.attacks + 1 if table.scratch.pairings[model.index].rides_down else model.attacks


@kernel
def duellists(table: Table, party: Rows[int], side: int) -> tuple[int, int, int]:
    """A side's number of dice, its highest Fight value, and the first of its models."""
    dice, fight, first = 0, 0, NOBODY
    for index in party:
        model = table.models[index]
        if model.side == side:
            dice, fight = dice + attacks_of(table, model), max(fight, model.fight)
            first = index if first == NOBODY else first
    return dice, fight, first


@kernel
def duel(table: Table, party: Rows[int]) -> int:
    """The side that wins."""
    fighters = 0
    for side in (GOOD, EVIL):
        for index in party:
            if table.models[index].side == side:
                _roll_dice(table, table.models[index])
                fighters += table.models[index].engaged
    if table.board.edition != Edition.CLASSIC:
        _use_banners(table, party)
        _use_might(table, party)
    side = _ahead(table, party)
    if side == NOBODY:
        side = GOOD if roll(table) >= 4 else EVIL
    winner, loser = duellists(table, party, side)[2], duellists(table, party, 1 - side)[2]
    write(table.scratch.log, EventKind.DUEL, side, winner, loser, Result.NONE, float(fighters))
    return side


@kernel
def _roll_die(table: Table, model: Model) -> int:
    return modified(roll(table), -1 if model.banner else 0)


@kernel
def _roll_dice(table: Table, model: Model) -> None:
    pairing = table.scratch.pairings[model.index]
    pairing.highest, pairing.lowest = 0, 7
    for _ in range(attacks_of(table, model)):
        die = _roll_die(table, model)
        pairing.highest, pairing.lowest = max(pairing.highest, die), min(pairing.lowest, die)


@kernel
def _standing(table: Table, party: Rows[int], side: int) -> tuple[int, int]:
    """A side's best die, and its best Fight."""
    die, fight = 0, 0
    for index in party:
        if table.models[index].side == side:
            die = max(die, table.scratch.pairings[index].highest)
            fight = max(fight, table.models[index].fight)
    return die, fight


@rare
def _ahead(table: Table, party: Rows[int]) -> int:
    good_die, good_fight = _standing(table, party, GOOD)
    evil_die, evil_fight = _standing(table, party, EVIL)
    lead = good_die - evil_die if good_die != evil_die else good_fight - evil_fight
    return GOOD if lead > 0 else EVIL if lead < 0 else NOBODY


@rare
def _use_banners(table: Table, party: Rows[int]) -> None:
    """M3: the side that is behind, and then the other if that puts it behind."""
    first = _ahead(table, party)
    for side in (1 - first, first):
        if first == NOBODY or _ahead(table, party) != 1 - side:
            return
        bearer, lowest, pairings = banner_for(table, party, side), NOBODY, table.scratch.pairings
        for index in party:
            least = 7 if lowest == NOBODY else pairings[lowest].lowest
            if table.models[index].side == side and pairings[index].lowest < least:
                lowest = index
        if bearer == NOBODY or lowest == NOBODY:
            return
        model, pairing = table.models[lowest], pairings[lowest]
        others = pairing.highest if attacks_of(table, model) > 1 else 0
        pairing.highest = max(others, _roll_die(table, model))
        note(table.scratch.log, EventKind.BANNER, table.models[bearer], Result.NONE)


@rare
def _use_might(table: Table, party: Rows[int]) -> None:
    """N1: the sides outbid each other, until one cannot."""
    bidding = True
    while bidding:
        ahead = _ahead(table, party)
        bidding = ahead != GOOD and _outbids(table, party, GOOD)
        bidding = bidding or (ahead != EVIL and _outbids(table, party, EVIL))


@rare
def _outbids(table: Table, party: Rows[int], side: int) -> bool:
    _, fight = _standing(table, party, side)
    enemy_die, enemy_fight = _standing(table, party, 1 - side)
    needed, hero, least = enemy_die + (fight <= enemy_fight), NOBODY, 7
    for index in party:
        model, die = table.models[index], table.scratch.pairings[index].highest
        points = needed - die
        can = model.side == side and die > 0 and needed <= 6 and points <= spare_might(model)
        if can and points < least:
            hero, least = index, points
    if hero != NOBODY:
        spend_might(table, table.models[hero], least)
        table.scratch.pairings[hero].highest = needed
    return hero != NOBODY


@kernel
def duel_chance(dice: int, fight: int, enemy_dice: int, enemy_fight: int) -> float:
    """I2: the chance to win a duel that has no banner and no Might in it."""
    tie = 1.0 if fight > enemy_fight else 0.5 if fight == enemy_fight else 0.0
    chance, own_below, enemy_below = 0.0, 0.0, 0.0
    for face in range(1, 7):
        own, enemy = (face / 6) ** dice, (face / 6) ** enemy_dice
        chance += (own - own_below) * (enemy_below + tie * (enemy - enemy_below))
        own_below, enemy_below = own, enemy
    return chance if enemy_dice > 0 or dice == 0 else 1.0
