import pytest

from sbg_agents._common.chances import odds_and_percent
from sbg_env.toolkit.running import percent


@pytest.mark.parametrize(
    ("chance", "told"), [(0, "0%"), (1 / 6**5, "0.1%"), (1 - 1 / 216, "99%"), (1, "100%")]
)
def test_rounding_makes_nothing_certain_or_impossible(chance, told):
    assert percent(chance) == told


@pytest.mark.parametrize(
    ("chance", "told"), [(1, "certain"), (5 / 6, "5 in 6 (83%)"), (1 / 36, "1 in 36 (2.8%)")]
)
def test_odds_are_told_as_dice_give_them(chance, told):
    assert odds_and_percent(chance) == told
