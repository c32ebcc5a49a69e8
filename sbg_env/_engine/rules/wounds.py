"""G, I4 and N3: falling, rolling to wound, and Fate."""

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.log import EventKind, Result, note, note_amount, result_of
from sbg_env._engine.data.plan import Place, Verb
from sbg_env._engine.data.state import Model, Status, on_table, remove
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.might import spend_might
from sbg_env._engine.rules.walking import go_to, set_off
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._jit.decorators import kernel, rare

FATE_ROLL = 4
FALL_STRENGTH = 3
IMPOSSIBLE = 7


@kernel
def rolls_to_wound(strength: int, defence: int) -> tuple[int, int]:
    """I4: the roll needed, and the one needed after it, or 0 if one is enough."""
    margin = defence - strength
    if margin >= 8:
        return IMPOSSIBLE, 0
    if margin >= 5:
        return 6, margin - 1
    return max(3, 4 + (margin + 1) // 2), 0


@kernel
def chance_to_wound(strength: int, defence: int) -> float:
    first, second = rolls_to_wound(strength, defence)
    return (7 - first) * (7 - max(second, 1)) / 36


@kernel
def roll_to_wound(table: Table, strength: int, victim: Model) -> Result:
    """Tell of the roll, and then `suffer` its result."""
    first, second = rolls_to_wound(strength, victim.defence)
    if first == IMPOSSIBLE or roll(table) < first or (second > 0 and roll(table) < second):
        return Result.FAILED
    return Result.WOUNDED


@kernel
def suffer(table: Table, victim: Model, result: Result) -> None:
    if result == Result.WOUNDED and not (victim.fate > 0 and _fate_saves(table, victim)):
        victim.wounds -= 1
        if victim.wounds == 0:
            slay(table, victim)


@rare
def _fate_saves(table: Table, hero: Model) -> bool:
    """N3, and N1 on the last chance to live."""
    short = FATE_ROLL
    while short > 0 and hero.fate > 0:
        hero.fate, short = hero.fate - 1, FATE_ROLL - roll(table)
        if hero.fate == 0 and hero.wounds == 1 and 0 < short <= hero.might:
            spend_might(table, hero, short)
            short = 0
        note(table.scratch.log, EventKind.FATE, hero, result_of(short <= 0))
    return short <= 0


@kernel
def slay(table: Table, model: Model) -> None:
    model.wounds = 0
    remove(model, Status.SLAIN)
    note(table.scratch.log, EventKind.SLAIN, model, Result.NONE)


@kernel
def falling_hits(model: Model, drop: float) -> int:
    """G2: one hit for a drop taller than the model, and one more for each further inch."""
    excess = drop - model.height
    return 1 + int(excess + EPSILON) if excess > EPSILON else 0


@kernel
def lands_prone(model: Model) -> bool:
    """G1."""
    return not model.cavalry


@rare
def fall_to(table: Table, model: Model, place: Place, drop: float) -> None:
    set_off(table, model)
    go_to(table, model, place)
    fall(table, model, drop)


@rare
def fall(table: Table, model: Model, drop: float) -> None:
    """G, for a model that is already at the bottom."""
    model.prone = lands_prone(model)
    note_amount(table.scratch.log, EventKind.FALL, model, drop)
    for _ in range(falling_hits(model, drop)):
        _take_hit(table, model)


@rare
def _take_hit(table: Table, model: Model) -> None:
    if on_table(model):
        result = roll_to_wound(table, FALL_STRENGTH, model)
        note(table.scratch.log, EventKind.HIT, model, result)
        suffer(table, model, result)


@rare
def stumble(table: Table, rider: Model) -> None:
    """L5 and S5: cavalry has failed a Jump or a Leap."""
    if table.board.edition != Edition.CLASSIC and on_table(rider):
        thrown = table.board.edition == Edition.OF_2024 or roll(table) == 1
        note(table.scratch.log, EventKind.THROWN, rider, result_of(not thrown))
        if thrown:
            _take_hit(table, rider)


@kernel
def chance_of_wounds(model: Model, drop: float, count: int) -> float:
    """G2: that just so many of a fall's hits wound."""
    hits, each = falling_hits(model, drop), chance_to_wound(FALL_STRENGTH, model.defence)
    chance = (1.0 - each) ** max(hits - count, 0)
    for hit in range(count):
        chance *= each * (hits - hit) / (hit + 1)
    return chance


@kernel
def harm_of_failure(model: Model, verb: Verb, fall: float) -> float:
    """An estimate of the share of a model's Wounds that a failed test takes."""
    if verb == Verb.SWIM:
        return 1.0
    wounds = falling_hits(model, fall) * chance_to_wound(FALL_STRENGTH, model.defence)
    return min(wounds / model.wounds, 1.0)
