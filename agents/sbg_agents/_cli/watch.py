"""`sbg play` and `sbg replay`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from sbg_agents._cli.common import (
    Json,
    Level,
    Player,
    Seed,
    Task,
    check_suffix,
    report,
)
from sbg_agents._players.loading import load_or_import
from sbg_env import load_scenario
from sbg_env._common.files import read_json, write_atomically, write_json
from sbg_env._render import text, words
from sbg_env._render.story import read_story
from sbg_env._runtime.match import play_game

_KINDS = "a .json, .gif or .html"

Out = Annotated[
    Path | None,
    typer.Option(help="A .json, .gif or .html file. Without one, the game is told in words."),
]


def play(
    task: Task = "skirmish",
    good: Player = "pathfinder",
    evil: Player = "pathfinder",
    level: Level = 0,
    seed: Seed = 0,
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Play one game, and save it as a record, an animation or a replay page."""
    check_suffix(out, _KINDS)
    if out is not None and out.resolve() == Path(task).resolve():
        raise ValueError(f"--out would overwrite the scenario {task}")
    scenario = load_scenario(task, level)
    with redirect_stdout(sys.stderr):  # A user's agent may print.
        game = play_game(scenario, load_or_import(good), load_or_import(evil), seed)
    _present(game.record(), out, as_json)


def replay(
    record: Annotated[Path, typer.Argument(help="A .json file from `sbg play` or Game.record().")],
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Show a recorded game, as it was played."""
    check_suffix(out, _KINDS)
    _present(read_json(record), out, as_json)


def _present(record: Any, out: Path | None, as_json: bool) -> None:
    story = read_story(record)
    if out is not None:
        match out.suffix.lower():
            case ".json":
                write_json(out, record)
            case ".gif":
                from sbg_env._render.animation import animate

                write_atomically(out, animate(story))
            case ".html":
                from sbg_env._render.page import write_page

                write_atomically(out, write_page(story))
    end = story.end
    report(
        as_json,
        {"winner": end.winner, "score": dict(end.score), "turn": end.turn, "over": end.over},
        text.recount(story) if out is None else f"Wrote {out}",
        f"{words.progress(story.setting, end)}. {words.score(end)}.",
    )
