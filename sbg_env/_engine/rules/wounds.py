"""G and I4: falling, and rolling to wound."""

from sbg_env._engine.data.log import EventKind, Result, note, write
from sbg_env._engine.data.plan import Plan, Verb
from sbg_env._engine.data.state import NOBODY, Model, Status, on_table, remove
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.dice import roll
from sbg_env._engine.rules.walking import go_to, set_off
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._jit.decorators import kernel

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
    first, second = rolls_to_wound(strength, victim.defence)
    if first == IMPOSSIBLE or roll(table) < first or (second > 0 and roll(table) < second):
        return Result.FAILED
    victim.wounds -= 1
    return Result.WOUNDED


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


@kernel
def fall(table: Table, model: Model, plan: Plan) -> None:
    """G: a failed Leap or Climb."""
    log = table.scratch.log
    set_off(table, model)
    go_to(table, model, plan.miss)
    model.prone = lands_prone(model)
    write(log, EventKind.FALL, model.side, model.index, NOBODY, Result.NONE, plan.fall)
    for _ in range(falling_hits(model, plan.fall)):
        if on_table(model):
            note(log, EventKind.HIT, model, roll_to_wound(table, FALL_STRENGTH, model))
            if model.wounds == 0:
                slay(table, model)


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
