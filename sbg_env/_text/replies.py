"""Finds the order, or the action's number, in a reply that may say much else besides."""

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sbg_env._encoding.v1.actions import WAIT
from sbg_env._scenario.values import SIDES
from sbg_env.game import Game
from sbg_env.orders import IllegalOrder, Order

_FLAGS = re.IGNORECASE | re.MULTILINE
_POINTED = "move|jump|leap|climb|swim|enter"
_NUMBER = r"[-+]?(?:\d{1,9}(?:\.\d{1,20})?|\.\d{1,20})(?:e[-+]?\d{1,3})?(?!\w|\.\d)"
_POINT = rf"""(?<![\w.])(?:x ?[=:] ?)?(?P<x>{_NUMBER})"?[, ]{{1,4}}(?:y ?[=:] ?)?(?P<y>{_NUMBER})"""
# Some words of the same sentence, with no other verb among them.
_ASIDE = rf"(?:(?!\b(?:{_POINTED}|charge)s?\b|[.!?;] )[^\n]){{0,60}}?"
_STILL = (
    r"(?P<verb>stand|lie|end)s?(?: up| down| (?:its|his|her|my|the) (?:move|turn)| move| turn)?"
)
_EDGE = r"[^\w\n]{0,8}"

_LABEL = re.compile(r"\b(?:order|action|answer|choice|decision)[\"']? ?[:=]\s{0,8}([^\n]*)", _FLAGS)
_ACTION = re.compile(
    rf"(?:^{_EDGE}(?=\d+(?::|{_EDGE}$))"
    rf"|\b(?:action|option|order|number|choose|pick|answer(?: is)?){_EDGE})"
    r"""(?P<number>(?<!-)\d{1,9})(?![.,]?\d|\w|" | inch)""",
    _FLAGS,
)
_ALONE = re.compile(rf"^{_EDGE}(?:{_STILL}|pass|(?P<waits>wait)){_EDGE}$", _FLAGS)


class _Grammar(NamedTuple):
    """The forms of an order in one game, for one side."""

    forms: tuple[re.Pattern[str], ...]
    names: dict[str, str]  # By their own spelling, and in lower case.
    enemies: frozenset[str]


def find_order(reply: str, game: Game, model: str) -> Order | int:
    """What follows the last label such as "Order:", or else the last order in the reply.

    One that names no model is for `model`. Raises `IllegalOrder` if there is none.
    """
    forces, side = game.scenario._forces, SIDES.index(game.model(model).side)
    with suppress(IllegalOrder):
        if (order := Order.parse(reply)).model in forces.indices and set(order.targets) <= {
            *forces.names
        }:
            return order
    enemies = frozenset(entry.name for entry in forces.roster if entry.side != side)
    grammar = _grammar(tuple(forces.names), enemies)
    text = re.sub(r"[*`]", "", unicodedata.normalize("NFC", reply).rpartition("</think>")[2])
    text = re.sub(r"[^\S\n]+", " ", text)
    for part in [*_LABEL.findall(text)[-1:], text]:
        if (found := _last_in(part, grammar, model)) is not None:
            return found
    raise IllegalOrder(f"it held no order such as '{Order(model, 'end')}', and no action's number")


@lru_cache(maxsize=64)
def _grammar(names: tuple[str, ...], enemies: frozenset[str]) -> _Grammar:
    def one_of(some: list[str]) -> str:
        longest_first = sorted(some, key=len, reverse=True)
        return rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})(?!\w)"

    anyone, enemy = one_of(list(names)), one_of(list(enemies))
    subject = rf"""(?P<model>{anyone})["']?[,:]? (?:(?:will|should|must|can|to) )?"""
    stranger = r"(?(model)[\w-]{1,60}|(?!))"  # After a model's name, so that it can be refused.
    target = rf"""(?:(?:at|into|the) ){{0,2}}["']?(?P<target>{anyone}|{stranger})["']?"""
    more = rf"""(?: (?:and )?["']?(?P<second>{enemy})| (?:(?:at|to|via) )?[(\[]?{_POINT})?"""
    moved = rf"""(?: ["']?(?P<object>{anyone}))?"""
    forms = (
        rf"(?:{subject})?\b(?P<verb>{_POINTED})s?\b{moved}{_ASIDE}{_POINT}",
        rf"(?:{subject})?\b(?P<verb>charge)s? {target}{more}",
        rf"{subject}{_STILL}(?= ?(?:$|[^\w ]))",
    )
    spellings = {name.lower(): name for name in names} | {name: name for name in names}
    return _Grammar(
        (*(re.compile(form, _FLAGS) for form in forms), _ALONE, _ACTION), spellings, enemies
    )


def _last_in(text: str, grammar: _Grammar, model: str) -> Order | int | None:
    """Talk of what an enemy may do is no order."""

    def named(word: str) -> str:
        return grammar.names.get(word) or grammar.names.get(word.lower(), word)

    matches = (match for form in grammar.forms for match in form.finditer(text))
    for match in sorted(matches, key=re.Match.end, reverse=True):
        parts = {name: word for name, word in match.groupdict().items() if word is not None}
        if "number" in parts:
            return int(parts["number"])
        if "verb" not in parts:
            return WAIT if "waits" in parts else Order(None, "pass")
        mover = named(parts.get("model") or parts.get("object") or model)
        if mover not in grammar.enemies:
            point = (float(parts["x"]), float(parts["y"])) if "x" in parts else None
            targets = tuple(named(parts[name]) for name in ("target", "second") if name in parts)
            return Order(mover, parts["verb"].lower(), point, targets)
    return None
