"""`sbg playbook`."""

from typing import Annotated

import typer
from rich.table import Column, Table

from sbg_agents._cli.common import (
    AgentName,
    Json,
    Levels,
    PageOut,
    Player,
    Seed,
    Task,
    parse_levels,
    progress_bar,
    report,
    wrote,
)
from sbg_agents._cli.outputs import check_out
from sbg_agents._players.loading import load_or_import
from sbg_env.toolkit.running import CHAMPION, open_task, write_atomically

Games = Annotated[
    int | None,
    typer.Option(min=1, max=100_000, help="How many to play: 200, or fewer on a large task."),
]
Positions = Annotated[
    int | None,
    typer.Option(
        min=0, max=10_000, help="How many to replay for each tactic: 48, or fewer on a large task."
    ),
]


def playbook(
    agent: AgentName = CHAMPION,
    task: Task = "skirmish",
    opponent: Player = "pathfinder",
    games: Games = None,
    positions: Positions = None,
    levels: Levels = "test",
    seed: Seed = 0,
    out: PageOut = None,
    as_json: Json = False,
) -> None:
    """Find the tactics that an agent uses, and measure what each is worth."""
    # SciPy and Jinja take a while to load, which the other commands need not wait for.
    from sbg_agents._playbook import words
    from sbg_agents._playbook.book import default_effort, write_book
    from sbg_agents._playbook.page import write_page

    check_out(out, "an .html")
    opened = open_task(task)
    usual_games, usual_positions = default_effort(opened)
    with progress_bar() as bar:
        line = bar.add_task("Loading", total=1)
        book = write_book(
            load_or_import(agent),
            opened,
            load_or_import(opponent),
            games or usual_games,
            parse_levels(levels),
            usual_positions if positions is None else positions,
            seed,
            lambda doing, share: bar.update(line, description=doing, completed=share),
        )
    if out is not None:
        write_atomically(out, write_page(book, agent, opened.spec.name, opponent))

    headings = Column("A game", justify="right"), "Worth of one use (95% interval)", "Finding"
    table = Table("Tactic", *headings, box=None, pad_edge=False)
    for tactic, chapter in book.chapters.items():
        often = f"{chapter.count / book.games:.2f}"
        table.add_row(tactic.name, often, words.worth(chapter), chapter.verdict)
    against = f" against {opponent}" if len(book.sides) == 2 else ""
    verbs = (f"{verb} {count / book.games:.2f}" for verb, count in book.verbs.most_common())
    report(
        as_json,
        book.to_data(),
        f"{agent}{against} on {task}: {book.score:.3f} in {book.games:,} games",
        table,
        f"Orders a game: {', '.join(verbs)}",
        *wrote(out),
    )
