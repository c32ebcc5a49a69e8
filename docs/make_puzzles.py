"""Makes the sheet of puzzles in docs/tactics.md. Run it as `python docs/make_puzzles.py`."""

import math
import re
from pathlib import Path

from PIL import Image

from sbg_env import Game
from sbg_env._render.composition import compose_table
from sbg_env._render.indexing import indexed, palette_for
from sbg_env._render.palette import INK, PAPER
from sbg_env._render.raster import paint
from sbg_env._render.setting import setting_of
from sbg_env._render.shapes import Backdrop, Polygon, Scene, Text, View, box
from sbg_env._render.snapshots import Snapshot

DOCS = Path(__file__).parent
COLUMNS = 5
WIDTH, HEIGHT = 400, 380  # Of a cell, in pixels.
HEADING = 30


def cell(number: int, puzzle: str) -> Image.Image:
    game = Game(puzzle, seed=0)
    setting = setting_of(game.scenario)
    table = compose_table(setting, Snapshot.of(game))
    scale = min((WIDTH - 50) / setting.width, (HEIGHT - HEADING - 36) / setting.depth)
    view = View(-28 / scale, setting.depth + HEADING / scale, scale, WIDTH, HEIGHT)
    paper = Polygon(box(view.left, view.top - HEIGHT / scale, WIDTH / scale, view.top), PAPER)
    title = Text((0, view.top - 15 / scale), f"{number}. {puzzle}", 17 / scale, INK, "start", True)
    return paint(
        Scene(puzzle, Backdrop(view, (paper, *table.backdrop.shapes, title)), table.shapes)
    )


def make_sheet() -> None:
    """In the order of the tour."""
    puzzles = re.findall(r"^### .*`(puzzle_\w+)`", (DOCS / "tactics.md").read_text("utf-8"), re.M)
    sheet = Image.new("RGB", (COLUMNS * WIDTH, math.ceil(len(puzzles) / COLUMNS) * HEIGHT), PAPER)
    for index, puzzle in enumerate(puzzles):
        row, column = divmod(index, COLUMNS)
        sheet.paste(cell(index + 1, puzzle), (column * WIDTH, row * HEIGHT))
    indexed(sheet, palette_for([sheet], 128)).save(DOCS / "pictures" / "puzzles.png", optimize=True)


if __name__ == "__main__":
    make_sheet()
