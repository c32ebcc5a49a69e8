"""The state says what happens next."""

from tables import man, position

from sbg_env._analysis.positions import table_in
from sbg_env._engine.data.state import EVIL, GOOD, NOBODY, Ask, Phase


def standing(game):
    state = table_in(game).state
    return state.turn, state.phase, *state.decision.tolist()


def test_a_turn_pauses_at_each_side_s_moves_and_names_the_model_to_move():
    game = position(good=[man("a", 5, 10)], turns=2)
    assert standing(game) == (1, Phase.FIRST_MOVES, Ask.ORDER, GOOD, 0)
    game.play("a end")
    assert standing(game) == (1, Phase.FIRST_MOVES, Ask.ORDER, GOOD, 1)
    game.play("pass")
    assert standing(game) == (1, Phase.SECOND_MOVES, Ask.ORDER, EVIL, 2)
    game.play("pass", dice=[1, 6])
    assert standing(game) == (2, Phase.FIRST_MOVES, Ask.ORDER, EVIL, 2)
    game.play("pass")
    game.play("pass")
    assert standing(game) == (2, Phase.SCORING, Ask.NOTHING, GOOD, NOBODY)
