"""Measures the ladder of opponents, the fairness of seats, and what terrain is worth.

python benchmarks/opponents.py [GAMES] prints the tables of docs/tasks.md.
"""

import sys
from statistics import mean

from sbg_env import evaluate
from sbg_env._runtime.evaluation import GameResult, fixtures_for, play_fixtures
from sbg_env._scenario import library
from sbg_env._scenario.scenario import Task, open_task
from sbg_env._scenario.values import SIDES

LADDER = ("random", "greedy", "pathfinder", "tactician")


def play_as(side: str, task: Task, opponent: str, games: int) -> list[GameResult]:
    """The tactician's games from one seat only."""
    fixtures = fixtures_for([side], games, "test", seed=0)
    return play_fixtures(task, "tactician", opponent, fixtures)


def score_of(games: list[GameResult]) -> float:
    return mean((game.result + 1) / 2 for game in games)


def grounded(task: str, side: str) -> Task:
    """The task, but one side's routes have no jump, leap or climb in them."""
    changed = open_task(open_task(task).data)  # A copy of its own, with no levels built.
    models = changed.first._forces.records
    own = models["side"] == SIDES.index(side)
    models["shuns_tests"] = own
    models["routes"][own] += models["routes"].max() + 1
    return changed


def grounded_scores(task: str, games: int) -> list[float]:
    variants = {side: grounded(task, side) for side in SIDES}
    return [
        mean(score_of(play_as(side, variants[side], opponent, games // 2)) for side in SIDES)
        for opponent in ("random", "tactician")
    ]


def print_row(*cells: str | float) -> None:
    print(
        "| " + " | ".join(c if isinstance(c, str) else f"{c:.3f}" for c in cells) + " |", flush=True
    )


def print_heading(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def main(games: int) -> None:
    tasks = [task for task in library.tasks() if library.version_of(task) == 1]
    battles = [task for task in tasks if len(open_task(task).sides) == 2]
    print_heading("Drill", *(f"`{name}`" for name in LADDER))
    for task in (task for task in tasks if task not in battles):
        print_row(
            open_task(task).spec.name, *(evaluate(name, task, games=games).score for name in LADDER)
        )

    rungs = list(zip(LADDER[1:], LADDER, strict=False))
    print_heading("Task", *(f"`{a}` v `{b}`" for a, b in rungs), "Good's score", "Drawn")
    for task in battles:
        scores = [evaluate(agent, task, opponent, games).score for agent, opponent in rungs]
        mirror = play_as("good", open_task(task), "tactician", games)
        print_row(
            open_task(task).spec.name,
            *scores,
            score_of(mirror),
            mean(game.result == 0 for game in mirror),
        )

    print_heading("`tactician` with no jump, leap or climb", "v `random`", "v the full `tactician`")
    for task in ("skirmish", "ruins"):
        print_row(open_task(task).spec.name, *grounded_scores(task, games))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
