"""The exact chances that a player would weigh before giving an order."""

from sbg_env._engine.dice import test_chances
from sbg_env._engine.jit import kernel
from sbg_env._engine.plan import Verb
from sbg_env._engine.state import Model
from sbg_env._engine.swimming import swim_bonus
from sbg_env._engine.wounds import FALL_STRENGTH, chance_to_wound, falling_hits


@kernel
def test_odds(model: Model, verb: Verb) -> tuple[float, float]:
    """The chances that an order's test fails, and that it is flawless."""
    if verb != Verb.SWIM:
        return test_chances(model)
    bonus = swim_bonus(model)
    return min(max(1 - bonus, 0), 6) / 6, min(max(1 + bonus, 0), 6) / 6


@kernel
def harm_of_failure(model: Model, verb: Verb, fall: float) -> float:
    """About what share of a model's Wounds a failed test takes."""
    if verb == Verb.SWIM:
        return 1.0
    wounds = falling_hits(model, fall) * chance_to_wound(FALL_STRENGTH, model.defence)
    return min(wounds / model.wounds, 1.0)


@kernel
def duel_chance(dice: int, fight: int, enemy_dice: int, enemy_fight: int) -> float:
    """I2: the chance to win a duel."""
    tie = 1.0 if fight > enemy_fight else 0.5 if fight == enemy_fight else 0.0
    chance, own_below, enemy_below = 0.0, 0.0, 0.0
    for face in range(1, 7):
        own, enemy = (face / 6) ** dice, (face / 6) ** enemy_dice
        chance += (own - own_below) * (enemy_below + tie * (enemy - enemy_below))
        own_below, enemy_below = own, enemy
    return chance if enemy_dice > 0 or dice == 0 else 1.0
