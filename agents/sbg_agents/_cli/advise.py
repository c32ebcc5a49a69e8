"""`sbg advise` and `sbg judge`."""

import re
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from sbg_agents import _advice
from sbg_agents._advice.answers import questions_for
from sbg_agents._advice.plans import Comparison
from sbg_agents._advice.text import as_data, tell, tell_verdict
from sbg_agents._cli.common import (
    Json,
    Level,
    PageOut,
    Player,
    Position,
    Seed,
    console,
    report,
    wrote,
)
from sbg_agents._cli.outputs import check_out, home
from sbg_agents._players.loading import load_or_import
from sbg_agents._search.budget import usual_simulations
from sbg_env import Game, IllegalOrder, load_scenario
from sbg_env.toolkit.running import CHAMPION, read_text, write_atomically

ANSWER_SHARE = 4  # A question before the moves gets the budget over this.

_LEAD = re.compile(r"^ *(?:\d+\. |then |- )?")


class Side(StrEnum):
    """The values of `--side`."""

    GOOD = "good"
    EVIL = "evil"


Whom = Annotated[
    Side | None,
    typer.Option(case_sensitive=False, help="Whose plan it is; by default, the side to move."),
]
Simulations = Annotated[
    int | None,
    typer.Option(min=1, max=10**9, help="The search's budget; by default, a few seconds."),
]


def advise(
    file: Position,
    side: Whom = None,
    opponent: Player = CHAMPION,
    simulations: Simulations = None,
    in_full: Annotated[
        bool, typer.Option("--all", help="List a large plan's every order.")
    ] = False,
    level: Level = 0,
    seed: Seed = 0,
    out: PageOut = None,
    as_json: Json = False,
) -> None:
    """Find the best plan for one side's Move phase, with its reasons and its odds."""
    check_out(out, "an .html")
    enemy, answers = load_or_import(opponent), []
    with console(stderr=True).status("Thinking"):
        game = _opened(file, level, seed, side)
        for _ in _questions(file, game, side):
            budget = max((simulations or usual_simulations(game)) // ANSWER_SHARE, 1)
            answers.append(_advice.advise(game, budget, seed, enemy))
            game.play(answers[-1].orders[0].order)
        advice = _advice.advise(game, simulations, seed, enemy)
        told = [] if as_json else [*map(_answer_told, answers), tell(advice, in_full)]
        data = as_data(advice) | {"answers": as_data(tuple(answers))} if as_json else {}
    if out is not None:
        from sbg_agents._advice.page import write_page

        write_atomically(out, write_page(advice))
    lines = (line for text in told for line in _wrapped(text))
    report(as_json, data | {"position": game.position()}, *lines, *wrote(out))


def judge(
    file: Position,
    plan: Annotated[Path, typer.Argument(callback=home, help="A text file, with an order a line.")],
    side: Whom = None,
    opponent: Player = CHAMPION,
    simulations: Simulations = None,
    level: Level = 0,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Score your own plan beside the best that is found, and name the order that costs most."""
    game, orders = _opened(file, level, seed, side), read_text(plan)
    next(_questions(file, game, side), None)  # The plan itself answers them.
    with console(stderr=True).status("Thinking"):
        try:
            verdict = _advice.judge(game, orders, simulations, seed, load_or_import(opponent))
        except IllegalOrder as refusal:
            raise IllegalOrder(f"{plan}, {refusal}") from None
        data = as_data(verdict) | {"position": verdict._position.position()} if as_json else {}
        report(as_json, data, *() if as_json else _wrapped(tell_verdict(verdict)))


def _answer_told(advice: Comparison) -> Text:
    step, gain = advice.orders[0], advice.score - advice.standing_still.score
    why = f", which gains about {gain:.2f} over passing" * (step.order.verb != "pass")
    return Text(f"Before the moves, {step.words}{why}. The enemy is taken to pass.\n")


def _wrapped(text: Text) -> Iterator[Text]:
    """A long line goes on under its own start, and not at the margin."""
    terminal = console()
    for line in text.split(allow_blank=True):
        indent = len(_LEAD.findall(line.plain)[0])
        parts = line[indent:].wrap(terminal, max(terminal.width - indent, 20))
        for number, part in enumerate(parts):
            part.rstrip()
            yield (Text(" " * indent) if number else line[:indent]) + part


def _opened(file: str, level: int, seed: int, side: Side | None) -> Game:
    """The side gets priority if the file leaves that open."""
    scenario = load_scenario(file, level)
    if side is not None and "priority" not in scenario.to_dict():
        scenario = load_scenario(scenario.to_dict() | {"priority": side.value})
    game = Game(scenario, seed)
    if game.over:
        raise ValueError(f"{file}: the game is over, so there is nothing to advise")
    return game


def _first_mover(game: Game) -> str:
    return str(game.to_move if game.phase == "move" else game.position()["priority"])


def _questions(file: str, game: Game, side: Side | None) -> Iterator[str]:
    try:
        yield from questions_for(game, side or _first_mover(game))
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
