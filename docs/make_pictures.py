"""Makes the manual's pictures. Run it as `python docs/make_pictures.py`."""

import math
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import yaml
from PIL import Image

from sbg_agents import load, reach
from sbg_agents._league import schedule
from sbg_agents._league.chart import draw_standings
from sbg_agents._league.standings import Standings, standings_of
from sbg_agents._playbook.book import write_book
from sbg_agents._playbook.diagrams import draw_use, typical
from sbg_env import Game, load_scenario, scripted
from sbg_env._game.events import TESTS
from sbg_env._navigation.landmarks import LandmarkKind
from sbg_env._render.animation import animate
from sbg_env._render.composition import compose
from sbg_env._render.indexing import indexed, palette_for
from sbg_env._render.raster import paint
from sbg_env._render.shapes import Scene
from sbg_env._render.snapshots import Snapshot
from sbg_env._render.story import Story, read_story
from sbg_env._runtime.agents import SCRIPTS
from sbg_env._runtime.match import play_game
from sbg_env._scenario import library

PICTURES = Path(__file__).parent / "pictures"
PLAYER = "tactician"
DRILL_LEVELS = 100
TACTICS = ("trapping", "supporting", "bringing the banner")


def first_game(task: str) -> Story:
    """On level 0; but for a drill, on the first where it takes a test that it could avoid."""
    for level in range(DRILL_LEVELS):
        story = play(task, level)
        events = (event for beat in story.beats for event in beat.events)
        tested = any(event.kind in TESTS and event.dice for event in events)
        ways_round = load_scenario(task, level)._landmarks["kind"] != LandmarkKind.CORNER
        if len(story.setting.sides) == 2 or (tested and ways_round.any()):
            return story
    return play(task, 0)


def play(task: str, level: int) -> Story:
    agent = scripted(PLAYER)
    return read_story(play_game(load_scenario(task, level), agent, agent, seed=0).record())


def telling_moment(story: Story) -> Snapshot:
    """A drill's whole route, or a battle just before the fights of a turn when the armies meet."""
    if len(story.setting.sides) == 1:
        return replace(story.end, trail=tuple(e for beat in story.beats for e in beat.events))
    snapshots = [beat.snapshot for beat in story.beats if beat.kind == "order"]
    meeting = math.ceil(story.setting.spec.turns / 3)
    return [snapshot for snapshot in snapshots if snapshot.turn <= meeting][-1]


def reach_map() -> Scene:
    """The example in docs/playbook.md."""
    example = re.search(r"```yaml\n(.*?)```", (PICTURES.parent / "playbook.md").read_text(), re.S)
    return reach(Game(yaml.safe_load(example[1]), seed=0), "boromir").draw(to=(8.5, 9.2))._scene


def tactic_diagrams() -> list[Scene]:
    book = write_book(
        load("champion"), "clash-v1", scripted(PLAYER), 10, "test", positions=0, seed=0
    )
    shown = (chapter for tactic, chapter in book.chapters.items() if tactic.name in TACTICS)
    return [draw_use(typical(chapter.sample)).scene for chapter in shown]


def save(path: Path, *scenes: Scene) -> None:
    """Side by side."""
    image = Image.fromarray(np.hstack([paint(scene, zoom=2) for scene in scenes]))
    indexed(image, palette_for([image], 128)).save(path, optimize=True)


def default_league() -> Standings:
    games = {}
    for chunk in schedule.schedule(["skirmish"], list(SCRIPTS), 2000, "test", seed=0):
        games.setdefault(chunk.match, []).extend(schedule.play(chunk))
    return standings_of(games)


def make_pictures(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for task in filter(library.version_of, library.tasks()):
        story, name = first_game(task), task.removesuffix("-v1")
        save(folder / f"{name}.png", compose(story.setting, telling_moment(story)))
    save(folder / "reach.png", reach_map())
    save(folder / "playbook.png", *tactic_diagrams())
    (folder / "game.gif").write_bytes(animate(first_game("skirmish")))
    save(folder / "league.png", draw_standings(default_league()).scene)


if __name__ == "__main__":
    make_pictures(PICTURES)
