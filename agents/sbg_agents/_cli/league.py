"""`sbg league`."""

from collections import defaultdict
from collections.abc import Iterator
from importlib import metadata
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Column, Table
from typer.core import TyperCommand

from sbg_agents._cli.common import (
    EnvVersion,
    Games,
    Json,
    Levels,
    Ray,
    Seed,
    parse_levels,
    progress_bar,
    report,
)
from sbg_agents._cli.outputs import home
from sbg_agents._cluster.cluster import Cluster, connect
from sbg_agents._common.folders import claimed, in_use
from sbg_agents._league.chart import draw_standings
from sbg_agents._league.schedule import Chunk, Match, play, schedule
from sbg_agents._league.standings import Standings, save, standings_of
from sbg_env.toolkit.running import AGENT_FILE, SCRIPTS, GameResult, library


class Command(TyperCommand):
    """Lets `--agents` take every word up to the next option, which Typer cannot.

    A task's name ends the list too, unless a task came first: shipped agents are named after tasks.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        before = takewhile(lambda word: not word.startswith("--agents"), args)
        task_to_come = not any(map(_is_task, before))
        spelt_out: list[str] = []
        for word in args:
            ends_list = word.startswith("-") or (task_to_come and _is_task(word))
            if word.startswith("--agents="):
                spelt_out += word.split("=", 1)
            elif spelt_out[-2:-1] == ["--agents"] and not ends_list:
                spelt_out += ["--agents", word]
            else:
                spelt_out.append(word)
        return super().parse_args(ctx, spelt_out)


def league(
    tasks: Annotated[
        list[str] | None,
        typer.Argument(help="Tasks' names, or scenario files.", show_default="skirmish"),
    ] = None,
    agents: Annotated[
        list[str] | None,
        typer.Option(
            help="Names from `sbg list`, run folders, folders of seeds, or module:object;"
            " with spaces or commas between them.",
            show_default="the scripted agents",
        ),
    ] = None,
    games: Games = 2000,
    levels: Levels = "test",
    seed: Seed = 0,
    out: Annotated[
        Path | None,
        typer.Option(callback=home, help="The results' folder.", show_default="a new one in runs/"),
    ] = None,
    env_version: EnvVersion = None,
    ray: Ray = None,
    as_json: Json = False,
) -> None:
    """Play every agent against every other, --games times on each task, and rate them."""
    tasks, agents = tasks or ["skirmish"], _split(agents) if agents else list(SCRIPTS)
    chunks = schedule(tasks, agents, games, parse_levels(levels), seed, env_version)
    settings = {"tasks": tasks, "agents": agents, "games": games, "levels": levels, "seed": seed}
    settings |= {} if env_version is None else {"env_version": env_version}
    with claimed(out, "league") as folder:  # First, so that no games are played in vain.
        if in_use(folder):
            raise ValueError(f"{folder} is already in use; give another --out")
        with connect(ray) as cluster:
            played = _play(chunks, cluster)
        standings = standings_of(played)
        save(folder, settings | {"version": metadata.version("sbg-env")}, standings, played)
        draw_standings(standings).save(folder / "league.png")
    report(
        as_json,
        standings.to_dict() | {"folder": str(folder)},
        *_tables(standings),
        f"The results, every game and a picture are in {folder}",
    )


def _play(chunks: list[Chunk], cluster: Cluster | None) -> dict[Match, list[GameResult]]:
    """The games in the order of the schedule, whatever the order in which they finish."""
    done = {}
    with progress_bar() as bar:
        total = sum(len(chunk.fixtures) for chunk in chunks)
        line = bar.add_task(f"Playing {total:,} games", total=total)
        for index, games in cluster.map(play, chunks) if cluster else enumerate(map(play, chunks)):
            done[index] = games
            bar.advance(line, len(games))
    played: dict[Match, list[GameResult]] = defaultdict(list)
    for index, chunk in enumerate(chunks):
        played[chunk.match] += done[index]
    return played


def _is_task(word: str) -> bool:
    built_in = library.name_of(word) is not None and not Path(word).is_dir()
    file = word.lower().endswith((".yaml", ".yml", ".json")) and Path(word).name != AGENT_FILE
    return built_in or file


def _split(words: list[str]) -> list[str]:
    lists = ([word] if word and Path(word).exists() else word.split(",") for word in words)
    return [name.strip() for names in lists for name in names if name.strip()]


def _tables(standings: Standings) -> Iterator[Table | str]:
    """Each pairing is shown once, from the side of the higher rating."""
    ranks = [*standings.ratings, None]
    shown = [row for row in standings.table if ranks.index(row.agent) < ranks.index(row.opponent)]
    for task in dict.fromkeys(row.task for row in shown):
        rows = [row for row in shown if row.task == task]
        table = _table([task, *["Against"] * bool(rows[0].opponent)], ["Score (95% interval)"])
        if any(row.seeds for row in rows):
            table.add_column("IQM over seeds", no_wrap=True)
        for row in rows:
            cells = [row.agent, row.opponent, _figure(row.score, row.interval)]
            cells += [(seeds := row.seeds) and _figure(seeds.iqm, seeds.iqm_interval)]
            table.add_row(*filter(None, cells))
        yield from (table, "")
    table = _table(["Agent"], ["Rating"])
    for agent, rating in standings.ratings.items():
        table.add_row(agent, f"{rating:6.0f}")
    yield from (table, "")


def _table(names: list[str], figures: list[str]) -> Table:
    columns = [Column(name, overflow="fold") for name in names]
    columns += [Column(figure, no_wrap=True) for figure in figures]
    return Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))


def _figure(score: float, interval: tuple[float, float]) -> str:
    return f"{score:.3f} ({interval[0]:.3f}-{interval[1]:.3f})"
