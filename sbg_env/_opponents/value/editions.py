"""The features that only the editions have. Under the classic rules they stay 0."""

from sbg_env._engine.data.board import Edition
from sbg_env._engine.data.state import Heroic, Model, Phase, may_move
from sbg_env._engine.data.table import Table
from sbg_env._engine.rules.courage import courage_chance
from sbg_env._engine.rules.shooting import may_shoot
from sbg_env._engine.rules.victory import bounty_on, losses_of
from sbg_env._engine.space.geometry import EPSILON
from sbg_env._jit.decorators import rare
from sbg_env._jit.records import Rows
from sbg_env._opponents.value.features import PAIRS
from sbg_env._opponents.value.summaries import PAIR_FEATURES, Summary, clipped

GAME_EDITION = 40  # Where they begin among the game's features,
MODEL_EDITION = PAIRS + PAIR_FEATURES  # and among a model's.


@rare
def write_game_edition(table: Table, side: int, stake: float, out: Rows[float]) -> None:
    state, board = table.state, table.board
    out[0], out[1] = 1.0, board.edition == Edition.OF_2024
    out[2], out[3] = state.choosing, state.phase < Phase.HEROIC_MOVES
    out[4] = state.phase == Phase.HEROIC_MOVES
    out[5] = min(board.points_for_breaking[1] / stake, 2.0)
    for part in range(2):
        whose, own = side ^ part, out[6 + 5 * part :]
        slain, listed = losses_of(table, whose)
        to_break = listed // 2 + 1 - slain
        own[0], own[1], own[2] = state.broken[whose], to_break <= 0, clipped(1.0 - to_break / 4)
        own[3] = 2 * slain / max(listed, 1)
    for hero in table.models:
        if hero.declared == Heroic.MOVE and may_move(hero):
            out[10 + 5 * (hero.side != side)] = 1.0


@rare
def write_model_edition(
    table: Table, model: Model, summary: Summary, stake: float, out: Rows[float]
) -> None:
    if not summary.in_play:
        return
    out[0], out[1], out[2] = model.hero, min(model.might, 4) / 2, min(model.fate, 3)
    out[3] = min(2 * (model.bounty_slain - bounty_on(model)) / stake, 3.0)
    out[4] = 2 * out[3] * summary.harm
    out[5], out[6], out[7] = summary.spear, summary.bout.supports, summary.banner
    shoots = may_shoot(table, model)
    out[8], out[9], out[10] = model.bow_range > 0, shoots, shoots and model.spent <= EPSILON
    out[11], out[12] = model.fly, model.terror
    out[13] = 2 * (1.0 - courage_chance(model)) if table.state.broken[model.side] else 0.0
    out[14], out[15] = may_move(model) and model.declared == Heroic.MOVE, model.march > 0
