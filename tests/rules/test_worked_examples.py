"""The worked examples of docs/rules.md, figure for figure."""

import pytest
from tables import man, position, wall

from sbg_env import Game, IllegalOrder


def at_the_wall():
    good, evil = [man("boromir", 5, 10, "boromir")], [man("orc", 10, 10, "orc")]
    return position(wall(x=7.5, height=1), good=good, evil=evil)


@pytest.mark.parametrize(("die", "x"), [(1, 7.01), (2, 8.49), (5, 8.49)])
def test_e5_short_of_a_six_the_jumper_cannot_charge(die, x):
    game = at_the_wall()
    game.play("boromir jump 20 10", dice=[die])
    assert (round(game.model("boromir").x, 2), game.model("boromir").move_left) == (x, 0)
    with pytest.raises(IllegalOrder):
        game.play("boromir charge orc")


def test_e5_on_a_six_it_can():
    game = at_the_wall()
    game.play("boromir jump 20 10", dice=[6])
    landed = game.model("boromir")
    assert (round(landed.x, 2), round(landed.move_left, 2), landed.engaged) == (8.49, 2.51, False)
    game.play("boromir charge orc")
    assert game.model("orc").engaged
    assert round(game.model("boromir").x - landed.x, 2) == 0.52


@pytest.mark.parametrize(
    ("drop", "boromir", "frodo"), [(1, 0, 1), (1.2, 0, 1), (2, 1, 2), (2.2, 2, 2), (4, 3, 4)]
)
def test_g2_the_table_of_hits(drop, boromir, frodo):
    for name, hits in (("boromir", boromir), ("frodo", frodo)):
        pit = {"kind": "pit", "rect": [6, 2, 7.4, 20], "depth": drop}
        game = position(pit, good=[man(name, 5, 10, name)])
        events = game.play(f"{name} leap 20 10", dice=[1] * 9)
        assert sum(len(event.dice) for event in events) == 1 + hits
        assert game.model(name).prone


def test_g2_boromir_falls_into_the_chasm():
    game = Game("chasm", seed=0)
    game.play("boromir leap 6 12", dice=[1, 5, 2, 6])
    boromir = game.model("boromir")
    assert (boromir.z, boromir.wounds, boromir.prone) == (-4, 1, True)
