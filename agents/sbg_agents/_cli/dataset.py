"""`sbg dataset`."""

from typing import Annotated

import numpy as np
import typer

from sbg_agents._cli.common import (
    AgentName,
    EnvVersion,
    Games,
    Json,
    Levels,
    Observation,
    Seed,
    Task,
    parse_levels,
    progress_bar,
    report,
)
from sbg_agents._common.extras import require
from sbg_agents._players.loading import load_or_import
from sbg_env.toolkit.running import open_tasks


def dataset(
    agent: AgentName,
    task: Task = "skirmish",
    opponent: Annotated[str, typer.Option(help="A script, or champion.")] = "pathfinder",
    observation: Observation = "flat",
    games: Games = 200,
    levels: Levels = "train",
    seed: Seed = 0,
    dataset_id: Annotated[
        str | None, typer.Option("--id", help="Its id in Minari.", show_default="sbg/TASK-AGENT-vN")
    ] = None,
    env_version: EnvVersion = None,
    as_json: Json = False,
) -> None:
    """Record an agent's games, with their action masks, as a Minari dataset."""
    recording = require("sbg_agents._learning.dataset", "sbg dataset")
    ids = [dataset_id] if dataset_id else recording.default_ids(task, agent)
    if dataset_id:
        recording.first_free(ids)  # So that no games are played in vain.
    keywords = {"opponent": opponent, "observation": observation, "levels": parse_levels(levels)}
    (opened,), version = open_tasks(task, env_version)
    seeds = np.random.SeedSequence(seed).generate_state(games, np.uint64).tolist()
    with progress_bar() as bar:
        recorder = recording.Recorder(load_or_import(agent), opened, version, **keywords)
        dataset_id, folder = recorder.record(
            ids,
            bar.track(seeds, description=f"Recording {games:,} games"),
            algorithm_name=agent,
            description=f"{agent} on {task}, playing the offered action nearest to each order.",
        )
    steps, score, unmatched = recorder.steps, recorder.score, recorder.unmatched
    report(
        as_json,
        {"id": dataset_id, "games": games, "steps": steps, "score": score, "unmatched": unmatched},
        f"{dataset_id}: {games:,} games and {steps:,} steps, in {folder}",
        f"The actions that it holds scored {score:.3f}",
        *[f"{unmatched:,} of the orders matched no action, and became `end`"] * bool(unmatched),
    )
