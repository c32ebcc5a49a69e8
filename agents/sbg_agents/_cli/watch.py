"""`sbg play` and `sbg replay`."""

import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from sbg_agents._cli.common import Json, Level, Player, Seed, Task, report
from sbg_agents._cli.outputs import check_out, home
from sbg_agents._players.loading import load_or_import
from sbg_env import load_scenario
from sbg_env.toolkit.drawing import about_told, read_story, replay_file
from sbg_env.toolkit.running import play_game, read_json, write_atomically, write_json

_KINDS = "a .json, .gif or .html"

Out = Annotated[
    Path | None,
    typer.Option(
        callback=home, help="A .json, .gif or .html file. Without one, the game is told in words."
    ),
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
    check_out(out, _KINDS)
    scenario = load_scenario(task, level)
    with redirect_stdout(sys.stderr):  # A user's agent may print.
        game = play_game(scenario, load_or_import(good), load_or_import(evil), seed)
    about = {"good": good, "evil": evil, "seed": seed, "level": scenario.level}
    _present(game.record() | {"about": about}, out, as_json)


def replay(
    record: Annotated[
        Path, typer.Argument(callback=home, help="A .json file from `sbg play` or Game.record().")
    ],
    out: Out = None,
    as_json: Json = False,
) -> None:
    """Show a recorded game, as it was played."""
    check_out(out, _KINDS)
    _present(read_json(record), out, as_json)


def _present(record: Any, out: Path | None, as_json: bool) -> None:
    story = read_story(record)
    if out is not None and out.suffix.lower() == ".json":
        write_json(out, record)
    elif out is not None:
        write_atomically(
            out, replay_file(story, out.suffix.lower(), about_told(record, story.setting))
        )
    end = story.end
    report(
        as_json,
        {"winner": end.winner, "score": dict(end.score), "turn": end.turn, "over": end.over},
        story.told() if out is None else f"Wrote {out}",
        story.standing(),
    )
