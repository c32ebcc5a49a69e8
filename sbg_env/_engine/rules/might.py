"""N1: spending Might and Will."""

from sbg_env._engine.data.log import EventKind, note_amount
from sbg_env._engine.data.state import Model
from sbg_env._engine.data.table import Table
from sbg_env._jit.decorators import kernel, rare


@rare
def spend_might(table: Table, hero: Model, points: int) -> None:
    if points > 0:
        hero.might -= points
        note_amount(table.scratch.log, EventKind.MIGHT, hero, float(points))


@kernel
def spend_will(table: Table, hero: Model, points: int) -> None:
    if points > 0:
        hero.will -= points
        note_amount(table.scratch.log, EventKind.WILL, hero, float(points))


@kernel
def spare_might(hero: Model) -> int:
    """What it may spend in a fight."""
    return max(int(hero.might) - int(hero.keep_might), 0)


@kernel
def might_for_test(hero: Model, score: int) -> int:
    """N1 and N2: what it adds to a Jump, Leap, Climb or Swim that came to this."""
    if hero.strives and 6 - score <= hero.might:
        return 6 - score
    return 1 if score == 1 and hero.might > 0 else 0
