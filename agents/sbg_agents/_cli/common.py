"""Arguments and output that the commands share."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from sbg_agents._cli.outputs import home
from sbg_env.toolkit.running import LEVELS

_AGENTS = "A name from `sbg list`, a run folder, or module:object."

Task = Annotated[str, typer.Argument(help="A task's or scenario's name, or a scenario file.")]
Position = Annotated[str, typer.Argument(help="A scenario file, or a built-in name.")]
AgentName = Annotated[str, typer.Argument(help=_AGENTS)]
Player = Annotated[str, typer.Option(help=_AGENTS)]
Observation = Annotated[
    str, typer.Option(help="flat or entities; in -v1, also previews, planes or text.")
]
Seed = Annotated[int, typer.Option(min=0, help="One seed gives one result.")]
Games = Annotated[int, typer.Option(min=1, max=10_000_000, help="How many games to play.")]
Level = Annotated[int, typer.Option(min=0, help="Which of a task's tables.")]
Levels = Annotated[str, typer.Option(help="train, test, hard, or numbers such as 7 or 0-99,500.")]
EnvVersion = Annotated[
    int | None,
    typer.Option(min=0, max=1, help="The env's version, for a scenario file.", show_default="0"),
]
Ray = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Work on a Ray cluster: HOST:PORT, auto, or local."),
]
PictureOut = Annotated[
    Path | None, typer.Option(callback=home, help="Draw it to a .png or .svg file.")
]
PageOut = Annotated[Path | None, typer.Option(callback=home, help="Write it to an .html page.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]


def console(stderr: bool = False) -> Console:
    """With markup off, so that a user's names stay text."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def report(as_json: bool, data: dict[str, Any], *shown: RenderableType) -> None:
    if as_json:
        print(json.dumps(data))
        return
    for part in shown:
        console().print(part, soft_wrap=isinstance(part, str))


def wrote(out: Path | None) -> list[str]:
    return [f"Wrote {out}"] if out else []


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On standard error, as is anything that a user's agent prints meanwhile."""
    errors = console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = Progress(*columns, TimeRemainingColumn(), console=errors, disable=not errors.is_terminal)
    with redirect_stdout(errors.file), bar:
        yield bar


def parse_levels(text: str) -> str | list[int]:
    if text.lower() in LEVELS:
        return text.lower()
    levels: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d+)\s*(?:-\s*(\d+)\s*)?", part)
        if not match or not 0 <= int(match[2] or match[1]) - int(match[1]) < 10**6:
            forms = "train, test, hard, or numbers such as 7 or 0-99,500"
            raise ValueError(f"--levels is {forms}; not {text!r}")
        levels += range(int(match[1]), int(match[2] or match[1]) + 1)
    return levels


def with_interval(score: float, interval: tuple[float, float]) -> str:
    return f"{score:.3f} (95% interval {interval[0]:.3f} to {interval[1]:.3f})"
