"""The rules in brief."""

from sbg_env._common.checks import check_choice
from sbg_env._scenario.schema import Rules

_SUMMARY = """\
You command one side in a miniatures battle. The table has no grid. Lengths are in inches, x runs \
east and y north, and each model stands on a round base.

In each turn, the side with priority moves its models one at a time, and then the other side does. \
Then engaged models fight, and points are scored. After the last turn the higher score wins, and a \
side that is wiped out loses. With no enemy, you win by scoring.

A model takes orders until its Move is spent. M is its name, and X Y a point:
- M move X Y: a straight line, which stops at a wall, a drop, a base or an enemy's control zone \
(1" round its base). Give several to turn corners. Difficult ground costs double.
- M jump X Y: walk that way, and cross the first wall. A model walks over anything up to half its \
height, and can jump up to its height.
- M leap X Y: walk that way, and cross a gap up to twice its height wide.
- M climb X Y: walk that way, and climb a taller face at double cost, if it is climbable. A ladder \
costs its height, and needs no die.
- M swim X Y: cross deep water.
- M charge E: move into contact with an enemy in sight. Both are engaged, and move no more this \
turn. M charge E X Y ends on that side of it, and M charge E F engages two.
- M stand, M lie: each costs half its Move. A prone model can only crawl 1".
- M enter X Y: bring a model on from reserve, at its edge.
- M end: finish its move.

A jump, leap or climb rolls a die. On a 1 it fails, and a leaper or climber falls. On 2 to 5 it \
succeeds, and the move ends. On a 6 the model may go on. A swimmer may drown.

In a fight each side rolls a die for each Attack. The best die wins, and Fight breaks a tie. The \
losers back away 1", and the winners strike: Strength against Defence, twice over if the loser has \
no room to back away. A model with no Wounds left is slain. So gang up, and surround.
{edition}
Reply with one order for the model that is to move, or with the number of a listed one. If you \
explain yourself, end with a line such as "Order: M move X Y". A reply with no legal order \
ends that model's move."""


_EDITIONS = """
Before the moves, a hero may spend 1 Might, or its side may pass:
- M heroic_move: it and its friends within 6" move before anyone else.
- M heroic_march: they move 3" further, and cannot charge.
The hero moves first, and its followers must end within 6" of it, unless its first order is \
M alone. Might also lifts a hero's dice by itself, and M strive spends it for a 6 on each test \
this turn. Fate cancels a wound on a 4+.

A spear that touches a fighter adds a die and a strike, and a banner within 3" gives a re-roll. A \
model with a bow shoots by itself after the moves, if it spent half its Move at most. One that \
can fly may use M fly X Y in place of walking: 12", over anything. To charge an enemy with terror \
takes a Courage test: two dice plus Courage must make 10. Once a side has lost over half its \
models, each must pass one every turn or flee, unless it is within 6" of a hero who has passed.
"""
_PRIORITY = """
The winner of the roll for priority chooses: pass takes it, and yield gives it away.
"""


def rules_summary(rules: str = "classic") -> str:
    """The rules of a `Scenario.rules`, and the form of a reply, for a language model's prompt."""
    added = {"classic": "", "2018": _EDITIONS, "2024": _EDITIONS + _PRIORITY}
    return _SUMMARY.format(edition=added[check_choice("rules", str(rules), Rules)])
