"""Chances, in a player's words."""

from fractions import Fraction


def percent(chance: float) -> str:
    """Only what is certain is 100%, and only what is impossible 0%. A small one has a decimal."""
    if not 1e-9 < chance < 1 - 1e-9:
        return f"{chance:.0%}"
    return f"{max(chance, 0.001):.1%}" if chance < 0.095 else f"{min(chance, 0.99):.0%}"


def odds(chance: float) -> str:
    share = Fraction(chance).limit_denominator(6**6)
    return f"{share.numerator} in {share.denominator}" if share < 1 else "certain"


def odds_and_percent(chance: float) -> str:
    told = odds(chance)
    return told if told == "certain" else f"{told} ({percent(chance)})"


def needs(roll: int) -> str:
    return "needs a 6" if roll == 6 else f"needs {roll}+"
