"""I4: the To Wound chart, cell by cell."""

from itertools import product

import pytest
from tables import MAN, PROFILES, man, position

CHART = {-4: [3], -2: [3], -1: [4], 0: [4], 1: [5], 2: [5], 3: [6], 4: [6]}
CHART |= {5: [6, 4], 6: [6, 5], 7: [6, 6], 8: [7], 9: [7]}


@pytest.mark.parametrize(("margin", "needed"), CHART.items())
def test_the_roll_to_wound(margin, needed):
    strength = max(1, 1 - margin)
    profiles = PROFILES | {"odd": MAN | {"strength": strength, "defence": strength + margin}}
    start = position(
        good=[man("a", 5, 10, "odd")], evil=[man("e", 9, 10, "odd")], profiles=profiles
    )
    start.play("a charge e")
    start.play("pass")
    for dice in product(range(1, 7), repeat=2):
        game = start.copy()
        game.play("pass", dice=[6, 1, *dice])
        wounds = all(die >= least for die, least in zip(dice, needed, strict=False))
        assert (game.model("e").status == "slain") == wounds, dice
