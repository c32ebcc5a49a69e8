"""The playbook as one HTML file, with no script and no need of a network."""

import math
from collections.abc import Iterator
from typing import Any

from sbg_agents._playbook import diagrams, words
from sbg_agents._playbook.book import Book, Chapter
from sbg_agents._playbook.diagrams import Diagram
from sbg_env.toolkit.drawing import document, fill, swatches

_HEATS = {"moves": "Where its moves end", "charges": "Where it charges"}


def write_page(book: Book, agent: str, task: str, opponent: str) -> str:
    drawn: list[Diagram] = []
    chapters = [_chapter(book, chapter, drawn) for chapter in book.chapters.values()]
    heat_maps = list(_heat_maps(book, drawn))
    bounds = [abs(end) for c in book.chapters.values() if c.worth for end in c.worth.interval]
    clear = 1 - diagrams.BAND_OPACITY
    return fill(
        __package__,
        "book.html",
        book=book,
        agent=agent,
        task=task,
        opponent=opponent if len(book.sides) == 2 else None,
        chapters=chapters,
        widest=max(math.ceil(20 * max(bounds, default=0)), 1) / 20,
        heat_maps=heat_maps,
        bands=[(share, 1 - clear**layers) for layers, share in enumerate(diagrams.BANDS, 1)],
        heat=diagrams.HEAT,
        key=dict.fromkeys(entry for diagram in drawn for entry in swatches(diagram.setting)),
        words=words,
    )


def _chapter(book: Book, chapter: Chapter, drawn: list[Diagram]) -> dict[str, Any]:
    about = {"chapter": chapter, "id": chapter.tactic.name.replace(" ", "-"), "diagram": None}
    if not chapter.sample:
        return about
    use = diagrams.typical(chapter.sample)
    drawn.append(diagram := diagrams.draw_use(use))
    where = f"{diagram.setting.title}, turn {use.choice.before.turn}"
    return about | {"diagram": document(diagram.scene), "use": use, "where": where}


def _heat_maps(book: Book, drawn: list[Diagram]) -> Iterator[tuple[str, int, str]]:
    if len(book.tables) > 1:
        return
    (scenario,) = book.tables.values()
    for side in book.sides:
        for kind, caption in _HEATS.items():
            if spots := book.spots[side, kind]:
                title = f"{caption}, as {side.title()}"
                drawn.append(diagram := diagrams.draw_heat(scenario, title, spots))
                yield title, len(spots), document(diagram.scene)
