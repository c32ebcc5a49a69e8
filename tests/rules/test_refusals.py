"""A refusal names its cause in a player's words."""

import pytest
from tables import man, position, wall

from sbg_env import IllegalOrder
from sbg_env._engine.data.plan import Blocker, Verdict
from sbg_env._game.refusals import _BLOCKERS, _REASONS

CHASM = {"kind": "pit", "rect": [7.5, 2, 10, 20], "depth": 3}


@pytest.mark.parametrize(
    ("terrain", "order", "reason"),
    [
        (
            [wall(7.5, 2)],
            "a jump 20 10",
            'a 2" face is in the way; a is 1.2" tall, so it must be cl',
        ),
        ([wall(5.5, 1)], "a move 20 10", "so it must be jumped"),
        ([wall(7.5, 2)], "a climb 20 10", "no handholds"),
        ([wall(7.5, 2, climbable=True)], "a climb 20 10", "nowhere wide enough to stand"),
        ([wall(10.5, 1)], "a jump 20 10", 'it needs 6.50" of Move and has 6.00"'),
        ([CHASM], "a leap 20 10", 'the gap is 2.50" wide'),
        ([], "a leap 20 10", "there is no gap that way"),
        ([], "a charge spare_good", "spare_good is not an enemy"),
        ([], "a charge spare_evil", "it needs"),
        ([], "spare_evil end", "it is the other side's move"),
        ([], "a stand", "it is already standing"),
    ],
)
def test_a_refusal_gives_its_reason(terrain, order, reason):
    game = position(*terrain, good=[man("a", 5, 10)])
    with pytest.raises(IllegalOrder, match=reason):
        game.play(order)


def test_every_verdict_has_words():
    assert _REASONS.keys() == set(Verdict) - {Verdict.LEGAL}
    assert _BLOCKERS.keys() == set(Blocker)
