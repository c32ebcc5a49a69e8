"""Spellings of a word, what to say of one that is unknown, and chances."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

_SPELLINGS = {"defense": "defence", "center": "centre", "impassible": "impassable"}


def fold(word: str) -> str:
    """The one spelling of a key or a kind."""
    folded = re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", word).strip().lower())
    return _SPELLINGS.get(folded, folded)


def nearest(word: object, known: Iterable[str]) -> str | None:
    """The valid word that was most likely meant, whatever its letter case."""
    text, choices = str(word)[:60].lower(), {choice.lower(): choice for choice in known}
    # Swapped letters spoil a short word's likeness: `ta` for `at`.
    swapped = [choice for choice in choices if len(text) <= 4 and sorted(choice) == sorted(text)]
    found = swapped or difflib.get_close_matches(text, choices, n=1)
    return choices[found[0]] if found else None


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Complain of a word, and offer the nearest valid one, or all of them."""
    choices = list(known)
    meant = nearest(word, choices)
    listed = ", ".join(choices[:20]) + ", ..." * (len(choices) > 20)
    hint = f"did you mean {meant!r}?" if meant else f"choose from {listed}"
    return f"unknown {what} {str(word)[:60]!r}" + (f"; {hint}" if choices else "")


def decimal_comma(number: str) -> str:
    return f"{number[:40]!r} has a decimal comma; write {number[:40].replace(',', '.')}"


def percent(chance: float) -> str:
    """Only what is certain is 100%, and only what is impossible 0%. A small one has a decimal."""
    if not 1e-9 < chance < 1 - 1e-9:
        return f"{chance:.0%}"
    return f"{max(chance, 0.001):.1%}" if chance < 0.095 else f"{min(chance, 0.99):.0%}"
