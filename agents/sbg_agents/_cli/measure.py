"""`sbg eval` and `sbg speed`."""

from collections import Counter
from typing import Annotated

import typer

import sbg_env
from sbg_agents._cli.common import (
    AgentName,
    EnvVersion,
    Games,
    Json,
    Levels,
    Observation,
    Player,
    Seed,
    Task,
    parse_levels,
    progress_bar,
    report,
    with_interval,
)
from sbg_agents._cli.throughput import RandomPlay
from sbg_agents._players.loading import load_or_import


def evaluate(
    agent: AgentName,
    task: Task = "skirmish",
    opponent: Player = "pathfinder",
    games: Games = 2000,
    levels: Levels = "test",
    seed: Seed = 0,
    env_version: EnvVersion = None,
    as_json: Json = False,
) -> None:
    """Score one agent against another, from both seats."""
    with progress_bar() as bar:
        bar.add_task(f"Playing {games:,} games", total=None)
        players = load_or_import(agent), load_or_import(opponent)
        result = sbg_env.evaluate(
            players[0], task, players[1], games, parse_levels(levels), seed, version=env_version
        )
    count = Counter(game.result for game in result.games)
    data = {"score": result.score, "interval": result.interval, "games": len(result.games)}
    two_sided = len({game.side for game in result.games}) == 2
    tally = f"{count[1]:,} won, {count[0]:,} drawn, {count[-1]:,} lost"
    against = f" against {opponent}" if two_sided else ""
    report(
        as_json,
        data | {"wins": count[1], "draws": count[0], "losses": count[-1]},
        f"{agent}{against} on {task}: {with_interval(result.score, result.interval)}",
        f"{len(result.games):,} games: {tally if two_sided else f'{count[1]:,} succeeded'}",
    )


def speed(
    task: Task = "skirmish",
    opponent: Player = "pathfinder",
    observation: Observation = "flat",
    envs: Annotated[int, typer.Option(min=1, max=65_536, help="Games in the batch.")] = 1024,
    threads: Annotated[int, typer.Option(min=1, max=256)] = 1,
    seconds: Annotated[float, typer.Option(min=0.01, help="How long to measure for.")] = 3.0,
    env_version: EnvVersion = None,
    as_json: Json = False,
) -> None:
    """Measure the vector env with random legal actions, once its levels are built."""
    with progress_bar() as bar:
        bar.add_task("Measuring", total=None)
        keywords = {"opponent": load_or_import(opponent), "observation": observation}
        rate = (
            RandomPlay(task, envs, num_threads=threads, version=env_version, **keywords)
            .warmed()
            .measure(seconds)
        )
    report(
        as_json,
        {"steps_per_second": rate.steps, "games_per_second": rate.games},
        f"{task}: {rate.steps:,.0f} steps and {rate.games:,.0f} games a second"
        f" ({envs:,} envs, threads: {threads}, {observation}, against {opponent})",
    )
