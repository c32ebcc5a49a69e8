"""`sbg advise`."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

import typer
from rich.text import Text

from sbg_agents import _advice
from sbg_agents._advice.text import as_data, tell
from sbg_agents._cli.common import Json, Level, PageOut, Position, Seed, console, report, wrote
from sbg_agents._cli.outputs import check_out
from sbg_env import Game, load_scenario
from sbg_env.toolkit.analysis import enemy_has_moved
from sbg_env.toolkit.running import write_atomically

_LEAD = re.compile(r"^ *(?:\d+\. |then )?")


class Side(StrEnum):
    """The values of `--side`."""

    GOOD = "good"
    EVIL = "evil"


def advise(
    file: Position,
    side: Annotated[
        Side | None,
        typer.Option(case_sensitive=False, help="Whom to advise; by default, the side to move."),
    ] = None,
    simulations: Annotated[
        int | None,
        typer.Option(min=1, max=10**9, help="The search's budget; by default, a few seconds."),
    ] = None,
    level: Level = 0,
    seed: Seed = 0,
    out: PageOut = None,
    as_json: Json = False,
) -> None:
    """Find the best plan for one side's Move phase, with its reasons and its odds."""
    check_out(out, "an .html")
    game = _position(file, level, seed, side)
    with console(stderr=True).status("Thinking"):
        advice = _advice.advise(game, simulations, seed)
    if out is not None:
        from sbg_agents._advice.page import write_page

        write_atomically(out, write_page(advice))
    data = as_data(advice) | {"position": game.position()}
    report(as_json, data, *_wrapped(tell(advice)), *wrote(out))


def _wrapped(text: Text) -> Iterator[Text]:
    """A long line goes on under its own start, and not at the margin."""
    terminal = console()
    for line in text.split(allow_blank=True):
        indent = len(_LEAD.findall(line.plain)[0])
        parts = line[indent:].wrap(terminal, max(terminal.width - indent, 20))
        for number, part in enumerate(parts):
            part.rstrip()
            yield (Text(" " * indent) if number else line[:indent]) + part


def _position(file: str, level: int, seed: int, side: Side | None) -> Game:
    """The side gets priority if the file leaves that open. If it is second, the other is done."""
    scenario = load_scenario(file, level)
    if side is not None and "priority" not in scenario.to_dict():
        scenario = load_scenario(scenario.to_dict() | {"priority": side.value})
    game = Game(scenario, seed)
    if game.over:
        raise ValueError(f"{file}: the game is over, so there is nothing to advise")
    while game.phase in ("priority", "declare"):
        game.play("pass")
    if side is None or side == game.to_move:
        return game
    can_move = any(model.side == side and model.move_left for model in game.models)
    if enemy_has_moved(game) or not can_move:
        raise ValueError(f"{file}: {side.title()} has no model left to move this turn")
    game.play("pass")
    return game
