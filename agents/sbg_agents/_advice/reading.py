"""A plan as a user writes it: an order to a line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from sbg_agents._advice.answers import PASS, questions_for
from sbg_env import Game, IllegalOrder, Order
from sbg_env.toolkit.analysis import MAX_ORDERS, Result, rehearse

_NUMBER_OR_REMARK = re.compile(r"""^\s*(?:\d+[.)]|[-*•])\s|(?:^|\s)#[^"']*$|^\s*#.*""")
_INCHES = r'(-?\d+(?:\.\d+)?)"?'
_POINT = re.compile(rf"\s(?:(?:to|at)\s+)?\(?{_INCHES}(?:\s*,\s*|\s+){_INCHES}\)?$", re.IGNORECASE)
_TOLD_VERB = re.compile(r"(?<=\s)(move|jump|leap|climb|swim|enter|charge)s(?=\s)", re.IGNORECASE)
_ANSWERS = {"priority": ("pass", "yield"), "declare": ("pass", "heroic_move", "heroic_march")}


class Written(NamedTuple):
    """An order, and the number of its line."""

    line: int
    order: Order


def read_plan(game: Game, orders: str | Iterable[Order | str]) -> tuple[Game, list[Written]]:
    """The game at the side's moves, and its legal orders there. Until then, the enemy passes."""
    most = (MAX_ORDERS + 1) * len(game.models) + 2
    written: list[Written] = []
    for each in _parsed(game, orders.splitlines() if isinstance(orders, str) else orders):
        if len(written) == most:
            raise IllegalOrder(f"line {each.line}: a plan here has {most} orders at most")
        written.append(each)
    game = game.copy(0)
    for question in questions_for(game, str(game.to_move)):
        answers = written and written[0].order.verb in _ANSWERS[question]
        line, order = written.pop(0) if answers else Written(0, PASS)
        with _on_line(line):
            game.play(order)
    _check(game, written)
    return game, [each for each in written if each.order.model]


def _parsed(game: Game, lines: Iterable[Order | str]) -> Iterator[Written]:
    names = [model.name for model in game.models]
    for number, line in enumerate(lines, 1):
        if not isinstance(line, Order | str):
            raise TypeError(f"an order is an Order or its text, not {line!r}")
        if text := _NUMBER_OR_REMARK.sub("", str(line)).strip():
            with _on_line(number):
                order = line if isinstance(line, Order) else _typed(text, names)
            yield Written(number, order)


def _typed(text: str, names: Sequence[str]) -> Order:
    """It may be spelt as the advice's own words are: `Sam moves to (4, 7.5)`."""
    order = Order.parse(_POINT.sub(r" \1 \2", _TOLD_VERB.sub(r"\1", text, count=1)))

    def meant(name: str) -> str:
        alike = [each for each in names if each.casefold() == name.casefold()]
        return alike[0] if len(alike) == 1 else name

    model = order.model and meant(order.model)
    return replace(order, model=model, targets=tuple(map(meant, order.targets)))


def _check(game: Game, written: Iterable[Written]) -> None:
    """An order must be legal if the tests before it are passed, or else if they are flawless."""
    games = {Result.PASSED: game, Result.FLAWLESS: game}
    for line, order in written:
        refusals = []
        for result, before in games.items():
            try:
                games[result] = rehearse(before, order, result).after
            except IllegalOrder as refusal:
                refusals.append(refusal)
        if len(refusals) == len(games):
            with _on_line(line):
                raise refusals[-1]


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except IllegalOrder as refusal:
        raise IllegalOrder(f"line {number}: {refusal}") from None
