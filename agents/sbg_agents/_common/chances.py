"""Chances, in a player's words."""

from fractions import Fraction

from sbg_env.toolkit.running import percent


def odds(chance: float) -> str:
    share = Fraction(chance).limit_denominator(6**6)
    return f"{share.numerator} in {share.denominator}" if share < 1 else "certain"


def odds_and_percent(chance: float) -> str:
    told = odds(chance)
    return told if told == "certain" else f"{told} ({percent(chance)})"


def needs(roll: int) -> str:
    return "needs a 6" if roll == 6 else f"needs {roll}+"
