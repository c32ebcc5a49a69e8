"""Finds the order, or the action's number, in a reply that may say much else besides."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from sbg_env._analysis.positions import idle_order
from sbg_env._encoding.v1.actions import WAIT
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game
from sbg_env.orders import IllegalOrder, Order

_FLAGS = re.IGNORECASE | re.MULTILINE
_POINTED = "move|jump|leap|climb|swim|enter|fly|flies"
_NUMBER = r"[-+]?(?:\d{1,9}(?:\.\d{1,20})?|\.\d{1,20})(?:e[-+]?\d{1,3})?(?!\w|\.\d)"
_POINT = rf"""(?<![\w.])(?:x ?[=:] ?)?(?P<x>{_NUMBER})"?[, ]{{1,4}}(?:y ?[=:] ?)?(?P<y>{_NUMBER})"""
# Some words of the same sentence, with no other verb among them.
_ASIDE = rf"(?:(?!\b(?:{_POINTED}|charge)s?\b|[.!?;] )[^\n]){{0,60}}?"
_BARE = "stand|lie|end|strive|alone|heroic[ _-]move|heroic[ _-]march"
_STILL = (
    rf"(?:(?:declare|call|go|goe)s? (?:an? )?)?(?P<verb>{_BARE})s?"
    r"(?: up| down| (?:its|his|her|my|the) (?:move|turn)| move| turn)?"
)
_WORD_ALONE = rf"(?:{_STILL}|pass|(?P<yields>yield)|(?P<waits>wait))"
_EDGE = r"[^\w\n]{0,8}"
_ACTION = r"""(?P<number>(?<!-)\d{1,9})(?!\.\d|,? ?\d|\w|" (?![^\w\n])| inch)"""
_CHOOSING = r"action|option|order|choose|pick|select|go with|boxed|answer|choice"
_CLAUSE = 80  # Characters: how far back a verb's subject is looked for.

_MARKDOWN = re.compile(r"[*`]|(?<!\w)_+|_{1,3}(?!\w)")
_PLAIN = str.maketrans("\u201c\u201d\u2018\u2019[]", "\"\"''  ")
_START = re.compile(rf"\bfrom \(?{_POINT}\)? ", _FLAGS)
_LABEL = re.compile(
    rf"""(?:^{_EDGE}|[.!?] |["'])(?:(?:my|the|final|best|next) ){{0,2}}"""
    r"""(?:order|action|answer|choice|decision)["']? ?[:=]\s{0,8}([^\n]*)""",
    _FLAGS,
)
_BREAK = re.compile(r"[.!?;:,] |\n|\b(?:so|and|but|then|because|while)\b", _FLAGS)
_NOT_MEANT = re.compile(r"\b(?:not|cannot|never|than|enemy|enemies|opponent|they)\b|n't", _FLAGS)
_NUMBERED = re.compile(r"\b([^\W\d]+) ?(\d+) $")


def find_order(reply: str, game: Game, model: str) -> Order | int:
    """The first order after the last label, such as "Order:", or else the last in the reply.

    One that names no model is for `model`. Raises `IllegalOrder` if there is none.
    """
    forces, side = game.scenario._forces, SIDES.index(game.model(model).side)
    with suppress(IllegalOrder):
        order = Order.parse(reply)
        if {order.model, *order.targets} <= {*forces.names}:
            return order
    enemies = frozenset(entry.name for entry in forces.roster if entry.side != side)
    grammar, text = _grammar(tuple(forces.names), enemies), _tidied(reply)
    for line in _LABEL.findall(text)[-1:]:
        if (found := grammar.first_in(line, model)) is not None:
            return found
    if (found := grammar.last_in(text, model)) is not None:
        return found
    raise IllegalOrder(
        f"it held no order such as '{idle_order(game, model)}', and no action's number"
    )


def _tidied(reply: str) -> str:
    text = unicodedata.normalize("NFC", reply).rpartition("</think>")[2].translate(_PLAIN)
    return _START.sub("", re.sub(r"[^\S\n]+", " ", _MARKDOWN.sub("", text)))


def _one_of(names: Iterable[str]) -> str:
    longest_first = sorted(names, key=len, reverse=True)
    return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)"


class _Grammar:
    """The forms of an order in one game, for one side."""

    def __init__(self, names: tuple[str, ...], enemies: frozenset[str]) -> None:
        anyone, enemy = _one_of(names), _one_of(enemies)
        helper = "(?:(?:will|should|must|can|to) )?"
        subject = rf"""(?!{enemy},)(?P<model>{anyone})["']?[,:]? {helper}"""
        stranger = r"(?(model)[\w-]{1,60}|(?!))"  # After a model's name, so that it can be refused.
        target = rf"""(?:(?:at|into|the) ){{0,2}}["']?(?P<target>{anyone}|{stranger})["']?"""
        more = rf"""(?: (?:and )?["']?(?P<second>{enemy})| (?:(?:at|to|via) )?\(?{_POINT})?"""
        moved = rf"""(?: ["']?(?P<object>{anyone}))?"""
        anywhere = (
            rf"(?:{subject})?\b(?P<verb>{_POINTED})s?\b{moved}{_ASIDE}{_POINT}",
            rf"(?:{subject})?\b(?P<verb>charge)s?(?: ?\(| ){target}{more}",
            rf"{subject}{_STILL}(?= ?(?:$|[^\w ]))",
            rf"^{_EDGE}{_WORD_ALONE}{_EDGE}$",
            rf"^{_EDGE}(?=\d+(?::|{_EDGE}$)){_ACTION}",
            rf"\b(?:{_CHOOSING})(?: is| number)?{_EDGE}{_ACTION}",
        )
        # A label makes plain what would otherwise be only a word or a number.
        labelled = (
            rf"^{_EDGE}(?:{subject})?{_WORD_ALONE}\b(?! (?:up )?(?:near|at|on|by)\b)",
            rf"^{_EDGE}{_ACTION}(?!: {_EDGE}{anyone})",
        )
        self._anywhere = [re.compile(form, _FLAGS) for form in anywhere]
        self._labelled = [re.compile(form, _FLAGS) for form in (*anywhere[:3], *labelled)]
        self._labelled.append(self._anywhere[-1])
        self._anyone, self._enemies = re.compile(anyone, _FLAGS), enemies
        self._spellings = {name.lower(): name for name in names} | {name: name for name in names}

    def first_in(self, line: str, model: str) -> Order | int | None:
        matches = (match for form in self._labelled for match in form.finditer(line))
        return self._first_meant(sorted(matches, key=re.Match.start), model)

    def last_in(self, text: str, model: str) -> Order | int | None:
        matches = (match for form in self._anywhere for match in form.finditer(text))
        return self._first_meant(sorted(matches, key=re.Match.end, reverse=True), model)

    def _first_meant(self, matches: list[re.Match[str]], model: str) -> Order | int | None:
        """Talk of what an enemy may do, or of what not to do, is no order."""
        for match in matches:
            parts = {name: word for name, word in match.groupdict().items() if word is not None}
            start = match.start()
            clause = _BREAK.split(match.string[max(start - _CLAUSE, 0) : start])[-1]
            if "model" not in parts and _NOT_MEANT.search(clause):
                continue
            if "number" in parts:
                return int(parts["number"])
            if "verb" not in parts:
                return (
                    WAIT
                    if "waits" in parts
                    else Order(None, "yield" if "yields" in parts else "pass")
                )
            named = parts.get("model") or parts.get("object") or self._subject_in(clause)
            if (mover := self._spelt(named or model)) not in self._enemies:
                point = (float(parts["x"]), float(parts["y"])) if "x" in parts else None
                targets = (self._spelt(parts[key]) for key in ("target", "second") if key in parts)
                verb = re.sub("[ -]", "_", parts["verb"].lower()).replace("flies", "fly")
                return Order(mover, verb, point, tuple(targets))
        return None

    def _subject_in(self, clause: str) -> str | None:
        """One that only looks like a name counts too, so that it can be refused."""
        if numbered := _NUMBERED.search(clause):
            name = "".join(numbered.groups())
            if name.lower() in self._spellings or name in clause:
                return name
        return next(reversed(self._anyone.findall(clause)), None)

    def _spelt(self, word: str) -> str:
        return self._spellings.get(word) or self._spellings.get(word.lower(), word)


_grammar = lru_cache(maxsize=64)(_Grammar)
